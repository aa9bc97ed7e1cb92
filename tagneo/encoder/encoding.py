"""Turns texts into unit vectors, which lie close together when the texts mean much the same."""

from __future__ import annotations

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from tagneo.encoder.models import DIMENSIONS, ModelUnavailableError, SentenceModel, turned_off
from tagneo.encoder.networks import NumpyNetwork, OnnxNetwork, Vectors

if TYPE_CHECKING:
    from tokenizers import CompiledTokenizer

_MOST_TOKENS = 128
_TOKENS_PER_BATCH = 512
_TEXTS_PER_QUERY = 900
_SEPARATORS = re.compile(r"[-_\s]+")


class Encoder:
    """A model, with its vectors cached in a folder. The model is loaded only for a new text."""

    def __init__(self, model: SentenceModel, cache_folder: Path) -> None:
        self.model = model
        self._folder = cache_folder

    def encode(self, texts: Iterable[str]) -> Vectors:
        """Return a row for each text, or raise `ModelUnavailableError`."""
        if turned_off():
            raise ModelUnavailableError("Sentence models are turned off by TAGNEO_MODELS.")
        texts = list(texts)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            path = self._folder / f"vectors-{self.model.weights.sha256[:12]}.sqlite"
            found = self._through_cache(texts, path)
        except OSError, sqlite3.Error:  # a full disk or a damaged cache only costs time
            found = self._through_cache(texts, ":memory:")
        stored = np.frombuffer(b"".join(found[text] for text in texts), "<f2")
        return stored.reshape(len(texts), DIMENSIONS).astype(np.float32)

    def encode_names(self, names: Iterable[str]) -> Vectors:
        """Encode tags or labels, so that "Land-Reform" and "land reform" have the same vector."""
        return self.encode(_SEPARATORS.sub(" ", name).strip().lower() for name in names)

    def _through_cache(self, texts: list[str], path: Path | str) -> dict[str, bytes]:
        with closing(sqlite3.connect(path, timeout=60)) as cache:
            cache.execute("PRAGMA synchronous = NORMAL")
            cache.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB)")
            found = dict(_cached(cache, texts))
            new = sorted(set(texts) - found.keys())
            # They are kept as the work goes on, so an interrupted run loses little.
            for start in range(0, len(new), _TEXTS_PER_QUERY):
                computed = dict(self._compute(new[start : start + _TEXTS_PER_QUERY]))
                with cache:
                    cache.executemany(
                        "INSERT OR IGNORE INTO vectors VALUES (?, ?)", computed.items()
                    )
                found |= computed
        return found

    def _compute(self, texts: Sequence[str]) -> Iterator[tuple[str, bytes]]:
        """Yield each text with its vector: the mean over the tokens, in half precision."""
        by_length: dict[int, list[tuple[str, list[int]]]] = defaultdict(list)
        for text in texts:
            tokens = self._tokenizer.encode(text, padding=None).ids[:_MOST_TOKENS]
            by_length[len(tokens)].append((text, tokens))
        for length, group in by_length.items():
            size = _TOKENS_PER_BATCH // length
            for start in range(0, len(group), size):
                batch = dict(group[start : start + size])
                means = self._network(np.array([*batch.values()], dtype=np.int64)).mean(axis=1)
                vectors = (means / np.linalg.norm(means, axis=1, keepdims=True)).astype("<f2")
                yield from zip(batch, (row.tobytes() for row in vectors), strict=True)

    @cached_property
    def _tokenizer(self) -> CompiledTokenizer:
        from tokenizers import Tokenizer

        return Tokenizer.from_file(self.model.fetch(self.model.tokenizer, self._folder)).compile()

    @cached_property
    def _network(self) -> OnnxNetwork | NumpyNetwork:
        path = self.model.fetch(self.model.weights, self._folder)
        return (
            OnnxNetwork(path) if self.model.weights.name.endswith(".onnx") else NumpyNetwork(path)
        )


def _cached(cache: sqlite3.Connection, texts: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    for start in range(0, len(texts), _TEXTS_PER_QUERY):
        some = texts[start : start + _TEXTS_PER_QUERY]
        marks = ",".join("?" * len(some))
        yield from cache.execute(f"SELECT text, vector FROM vectors WHERE text IN ({marks})", some)
