"""A portal as sparse matrices: what the store hands to the analyses.

Tags are numbered in the order of their keys, so no result depends on the order of rows.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import scipy
from numpy.typing import ArrayLike, NDArray

from tagneo.names import commonest, key_of, tidy

type Ints = NDArray[np.integer[Any]]  # of 64 bits, or of 32 in a sparse matrix
type Floats = NDArray[np.float64]
type Mask = NDArray[np.bool_]
type Texts = NDArray[np.object_]
type Matrix = scipy.sparse.csr_array[Any]


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The tags that a matrix's columns stand for."""

    keys: Texts
    names: Texts

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def position(self) -> dict[str, int]:
        """The number of the tag with each key."""
        return {key: number for number, key in enumerate(self.keys)}

    def outside(self, keys: Collection[str]) -> Mask:
        """Which tags have none of these keys."""
        kept = np.ones(len(self), dtype=bool)
        kept[[self.position[key] for key in keys if key in self.position]] = False
        return kept


@dataclass(frozen=True, eq=False)
class Network(Vocabulary):
    """Tags, the number of articles that each is on, and how many each pair shares."""

    articles: Ints
    weights: Matrix  # symmetric, with an empty diagonal

    @cached_property
    def degree(self) -> Ints:
        """The number of other tags that each tag shares an article with."""
        return np.diff(self.weights.indptr).astype(np.int64)

    @cached_property
    def strength(self) -> Ints:
        """The sum of the weights of each tag's pairs."""
        return np.asarray(self.weights.sum(axis=1), dtype=np.int64)

    def only(self, kept: Mask) -> Network:
        """The network of only some of the tags."""
        weights = self.weights[kept][:, kept]
        return Network(self.keys[kept], self.names[kept], self.articles[kept], weights)

    def without(self, keys: Collection[str]) -> Network:
        """The network without the tags that have these keys."""
        return self.only(self.outside(keys)) if keys else self


@dataclass(frozen=True, eq=False)
class Tagging(Vocabulary):
    """Which articles carry which tags.

    `details` has a row per article, with those of `id`, `published` (datetime64, or NaT),
    `section`, `title` and `url` (text, or empty) that were asked for.
    """

    incidence: Matrix  # articles × tags, of ones
    details: pd.DataFrame

    @classmethod
    def of(cls, tag_lists: Iterable[Iterable[str]], **details: Sequence[Any]) -> Tagging:
        """Build one from lists of names, such as `Tagging.of([["Art", "Paris"], ["Art"]])`."""
        written = [{tidy(name) for name in names} for names in tag_lists]
        uses = Counter(name for names in written for name in names)
        spellings: dict[str, dict[str, int]] = {}
        for name, count in uses.items():
            spellings.setdefault(key_of(name), {})[name] = count
        keys = sorted(spellings)
        position = {key: number for number, key in enumerate(keys)}
        rows = [{position[key_of(name)] for name in names} for names in written]
        return cls(
            texts(keys),
            texts([commonest(spellings[key]) for key in keys]),
            incidence_of([len(row) for row in rows], [t for row in rows for t in row], len(keys)),
            pd.DataFrame(details, index=pd.RangeIndex(len(rows))),
        )

    @cached_property
    def articles(self) -> Ints:
        """The number of articles that each tag is on."""
        return np.bincount(self.incidence.indices, minlength=len(self))

    @cached_property
    def network(self) -> Network:
        """The co-occurrence network of these articles."""
        weights = scipy.sparse.csr_array(self.incidence.T @ self.incidence)
        weights.setdiag(0)
        weights.eliminate_zeros()
        weights.sort_indices()
        return Network(self.keys, self.names, self.articles, weights)

    def only(self, kept: Mask) -> Tagging:
        """The same articles, with only some of the tags."""
        return Tagging(self.keys[kept], self.names[kept], self.incidence[:, kept], self.details)

    def without(self, keys: Collection[str]) -> Tagging:
        """The same articles, without the tags that have these keys."""
        return self.only(self.outside(keys)) if keys else self

    def where(self, rows: Mask | Ints) -> Tagging:
        """The same tags, on only some of the articles."""
        details = self.details.iloc[rows].reset_index(drop=True)
        return Tagging(self.keys, self.names, self.incidence[rows], details)


def texts(values: Sequence[str]) -> Texts:
    """An array of Python strings, which keeps each one whole."""
    return np.array(values, dtype=object)


def incidence_of(sizes: ArrayLike, members: ArrayLike, columns: int) -> Matrix:
    """A matrix of ones, whose rows take the next `sizes[i]` of `members` as their columns."""
    starts = np.concatenate([[0], np.cumsum(sizes)]).astype(np.int64)
    indices = np.asarray(members, dtype=np.int64)
    matrix = scipy.sparse.csr_array(
        (np.ones(len(indices), dtype=np.int64), indices, starts), shape=(len(starts) - 1, columns)
    )
    matrix.sort_indices()
    return matrix
