"""Keeps dataclasses of arrays in files of the cache folder. Any of them may be deleted."""

import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import scipy

from tagneo.analysis.article_index.postings import Postings
from tagneo.errors import TagneoError
from tagneo.files import atomic_write
from tagneo.progress import note
from tagneo.server.jars import cache_folder

FORMAT = 1  # raise it when the arrays change, or how a text is split into terms
UNUSED_DAYS = 30  # after which a file is deleted, since its portal may be gone


def load[T](kind: type[T], name: str) -> tuple[T, str] | None:
    """What was saved under a name, with its stamp; None if it is absent or damaged."""
    path = _path(name)
    with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile), path.open("rb") as file:
        arrays = np.load(file)
        found = _assemble(kind, "", arrays), str(arrays["stamp"])
        with suppress(OSError):
            os.utime(path)
        return found
    return None


def save(value: Any, name: str, stamp: str) -> None:
    """Save a value with a stamp that says what it is true of. A failure only costs time later."""
    path = _path(name)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with atomic_write(path, private=True) as scratch, scratch.open("wb") as file:
            np.savez(file, stamp=stamp, **dict(_arrays("", value)))
    except OSError, TagneoError:
        note(
            f"The index cannot be saved in {path.parent}, so each command has to build it again."
            " Make room there, or set TAGNEO_CACHE to a folder that you can write to."
        )
    with suppress(OSError):
        for other in path.parent.iterdir():
            if other.stat().st_mtime < time.time() - UNUSED_DAYS * 86_400:
                other.unlink()


def delete(uid: str) -> None:
    """Delete what was saved for a portal, which includes its headlines."""
    with suppress(OSError):
        for path in _path(uid).parent.glob(f"{uid}.*"):
            path.unlink()


def _path(name: str) -> Path:
    return cache_folder() / "indexes" / f"{name}.{FORMAT}.npz"


def _arrays(prefix: str, value: Any) -> Iterator[tuple[str, Any]]:
    if is_dataclass(value):
        for field in fields(value):
            yield from _arrays(f"{prefix}/{field.name}", getattr(value, field.name))
    elif isinstance(value, list):
        yield f"{prefix}.json", np.frombuffer(json.dumps(value).encode(), np.uint8)
    elif isinstance(value, np.ndarray):
        yield prefix, value
    else:
        for part in ("indices", "indptr", "shape"):
            yield f"{prefix}.{part}", getattr(value, part)
        if (value.data != 1).any():
            yield f"{prefix}.data", value.data


def _assemble(kind: Any, prefix: str, arrays: Mapping[str, Any]) -> Any:
    if prefix in arrays:
        return arrays[prefix]
    if f"{prefix}.json" in arrays:
        return json.loads(arrays[f"{prefix}.json"].tobytes())
    if f"{prefix}.shape" not in arrays:
        return kind(*(_assemble(Postings, f"{prefix}/{one.name}", arrays) for one in fields(kind)))
    indices, starts, shape = (arrays[f"{prefix}.{part}"] for part in ("indices", "indptr", "shape"))
    has_values = f"{prefix}.data" in arrays
    values = arrays[f"{prefix}.data"] if has_values else np.ones(len(indices), np.float32)
    return scipy.sparse.csr_array((values, indices, starts), shape=tuple(shape))
