"""How far each pair of tags co-occurs beyond chance."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from tagneo.matrices import Floats, Ints, Mask, Matrix, Network

SIGNIFICANT_Z = 10


@dataclass(frozen=True, eq=False)
class CoOccurrences:
    """Every co-occurring (tag, other), in both directions, among `total` articles."""

    network: Network
    total: int

    @cached_property
    def tag(self) -> Ints:
        """The first tag of each pair."""
        return np.repeat(np.arange(len(self.network)), self.network.degree)

    @cached_property
    def other(self) -> Ints:
        """The second tag of each pair."""
        return self.network.weights.indices.astype(np.int64)

    @cached_property
    def shared(self) -> Floats:
        """The number of articles that each pair shares."""
        return np.asarray(self.network.weights.data, dtype=np.float64)

    @cached_property
    def expected(self) -> Floats:
        """The articles that the two would share if tags fell at random: Q_i Q_j / Q."""
        counts = self.network.articles
        return np.asarray(counts[self.tag] * counts[self.other] / max(self.total, 1))

    @cached_property
    def z(self) -> Floats:
        """Standard deviations above `expected`, hypergeometric; 0 where there is no variance."""
        absent = self.total - self.network.articles
        spread = absent[self.tag] * absent[self.other] / max(self.total * (self.total - 1), 1)
        deviation = np.sqrt(self.expected * spread)
        excess = self.shared - self.expected
        return np.divide(excess, deviation, out=np.zeros_like(excess), where=deviation > 0)

    @cached_property
    def supports(self) -> Mask:
        """Whether `tag` supports `other`: significantly often, or on most of its articles."""
        return (self.z >= SIGNIFICANT_Z) | (2 * self.shared > self.network.articles[self.tag])

    @cached_property
    def significant(self) -> Mask:
        """Whether either of the two supports the other."""
        return self.supports | (2 * self.shared > self.network.articles[self.other])

    @cached_property
    def breadth(self) -> Floats:
        """Σ_b Q_tb / Q_b for each tag t: how many tags' worth of articles it is found on."""
        shares = self.shared / self.network.articles[self.other]
        return np.bincount(self.tag, shares, len(self.network)).astype(np.float64)

    def matrix(self, values: Floats, kept: Mask) -> Matrix:
        """The kept pairs' values at [tag, other]."""
        cells = values[kept], (self.tag[kept], self.other[kept])
        return scipy.sparse.csr_array(cells, shape=self.network.weights.shape)


def ranks(importance: Floats) -> Ints:
    """Each tag's rank by falling importance, from 0. Ties, to rounding error, go by key."""
    order = np.argsort(-importance.astype(np.float32), kind="stable")
    return np.argsort(order)


def rows(matrix: Matrix) -> list[dict[int, float]]:
    """Each row as {column: value}: far quicker than slicing, in a loop over tags."""
    columns, values, ends = matrix.indices.tolist(), matrix.data.tolist(), matrix.indptr.tolist()
    spans = map(slice, ends[:-1], ends[1:], strict=True)
    return [dict(zip(columns[span], values[span], strict=True)) for span in spans]


def cells(matrix: Matrix, tags: Ints, others: Ints) -> Floats:
    """The values at [tags[i], others[i]]."""
    return np.asarray(matrix[tags, others] if len(tags) else [], dtype=np.float64)
