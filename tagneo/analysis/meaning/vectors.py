"""Vectors of names, and those that stand in for a sentence model's where none can be had."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

type Vectors = NDArray[np.float32]
type Encode = Callable[[Iterable[str]], Vectors]
"""Gives each name a row of length 1. Rows lie close together if their names mean much the same."""

NO_MODEL = "none"
_DIMENSIONS = 384


def word_vectors(names: Sequence[Sequence[str]]) -> Vectors:
    """Give each word a fixed random vector, so that a cosine measures the words two names share."""
    of_word = {word: _random_vector(word) for word in set().union(*names)}
    sums = np.zeros((len(names), _DIMENSIONS), dtype=np.float32)
    for row, words in zip(sums, names, strict=True):
        for word in words:
            row += of_word[word]
    return np.asarray(sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1))


@lru_cache(maxsize=2**14)
def _random_vector(word: str) -> Vectors:
    return np.random.default_rng(zlib.crc32(word.encode())).standard_normal(_DIMENSIONS, np.float32)
