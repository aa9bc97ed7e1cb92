"""The weights of the paths that leave some tags: all that the paper's models need.

Cypher gives them for the few tags of a question, and sparse products for many tags.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from tagneo.matrices import Floats, Ints, Matrix, Network

# For each source: the `key` of each of its targets, and amounts in lists of the same length.
type Targets = Sequence[Mapping[str, Sequence[Any]]]

BLOCK_CELLS = 2_000_000  # of a dense block of rows


@dataclass(frozen=True, eq=False)
class Sums:
    """A row for each source tag a and a column for each tag b. Binary sums take every w as 1."""

    sources: Ints  # the column of each row's own tag
    articles: Ints  # of each column's tag
    one_hop: Floats  # w_ab
    # These two are costly, so they are worked out only for a model that needs them.
    _two_hops: Callable[[], Floats]
    _affinity: Callable[[], Floats]

    @cached_property
    def two_hops(self) -> Floats:
        """Σ_c w_ac · w_cb"""
        return self._two_hops()

    @cached_property
    def affinity(self) -> Floats:
        """Σ_c w_ac · w_cb / articles_c, so that a path through a hub says little."""
        return self._affinity()

    @classmethod
    def of(cls, network: Network, sources: Ints, *, binary: bool = False) -> Sums:
        """The sums from some tags of a network."""
        weights = network.weights.sign() if binary else network.weights
        return cls.of_pairs(weights, network.articles, sources)

    @classmethod
    def of_pairs(
        cls, weights: Matrix, articles: Ints, sources: Ints, columns: Ints | None = None
    ) -> Sums:
        """The same, from the weights of all pairs of tags and each tag's number of articles.

        `columns` limits the targets to some tags, in ascending order and with the sources.
        """
        first = weights[sources].astype(float)

        def dense(sums: Matrix) -> Floats:
            return np.asarray((sums if columns is None else sums[:, columns]).toarray())

        return cls(
            sources if columns is None else np.searchsorted(columns, sources),
            articles if columns is None else articles[columns],
            dense(first),
            lambda: dense(first @ weights),
            lambda: dense(first.multiply(1 / np.maximum(articles, 1)).tocsr() @ weights),
        )

    @classmethod
    def of_paths(
        cls,
        sources: list[str],
        keys: list[str],
        articles: list[int],
        one_hop: Targets,
        two_hops: Targets,
    ) -> Sums:
        """From the sums that Cypher gives for each source. `keys` name the columns."""
        return cls(
            np.array([keys.index(source) for source in sources]),
            np.array(articles),
            dense_rows(one_hop, "one_hop", keys),
            lambda: dense_rows(two_hops, "two_hops", keys),
            lambda: dense_rows(two_hops, "affinity", keys),
        )

    def shares(self, amounts: Floats | Ints, total: float = 1) -> Floats:
        """Rows (or one row for all) scaled to sum to `total` without the source, or left at 0."""
        own = np.arange(len(self.sources)), self.sources
        others = amounts.sum(axis=-1) - np.broadcast_to(amounts, self.one_hop.shape)[own]
        rows: Floats = amounts.astype(float, copy=False) / (_divisors(others) / total)[:, None]
        rows[own] = 0
        return rows


def dense_rows(targets: Targets, amount: str, keys: Sequence[str]) -> Floats:
    """One of the amounts as a dense block, with a row for each source and a column for each key."""
    column = {key: number for number, key in enumerate(keys)}
    block = np.zeros((len(targets), len(keys)))
    for row, lists in zip(block, targets, strict=True):
        row[[column[key] for key in lists["key"]]] = lists[amount]
    return block


def normalised(amounts: Floats) -> Floats:
    """Each row divided by its sum. A row of zeros stays as it is."""
    return np.divide(amounts, _divisors(amounts.sum(axis=-1, keepdims=True)))


def _divisors(totals: Floats) -> Floats:
    return np.where(totals > 0, totals, 1)


def blocks(sources: Ints, columns: int) -> Iterator[Ints]:
    """Split the sources into blocks whose rows fit in memory as dense arrays."""
    size = max(1, BLOCK_CELLS // max(columns, 1))
    return (sources[start : start + size] for start in range(0, len(sources), size))
