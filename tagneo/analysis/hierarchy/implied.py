"""The tags that articles imply without carrying them.

Editors leave out what goes without saying: Sport on a story in the sport section, Music beside Folk
music. The default method puts such tags back, for its own sums only.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import scipy

from tagneo.analysis.hierarchy.pairs import cells
from tagneo.matrices import Ints, Mask, Tagging


@dataclass(frozen=True, eq=False)
class BroaderLinks:
    """Pairs of a tag and a broader one."""

    tags: Ints
    others: Ints

    @classmethod
    def of(cls, pairs: Iterable[tuple[int, int]]) -> BroaderLinks:
        return cls(*np.array([*pairs], dtype=np.int64).reshape(-1, 2).T)

    def __or__(self, more: BroaderLinks) -> BroaderLinks:
        return BroaderLinks(np.append(self.tags, more.tags), np.append(self.others, more.others))

    def only(self, kept: Mask) -> BroaderLinks:
        return BroaderLinks(self.tags[kept], self.others[kept])

    def contains(self, tags: Ints, others: Ints) -> Mask:
        """Which of the pairs (tags[i], others[i]) are among these links."""
        asked, held = pd.Index(tags << 32 | others), self.tags << 32 | self.others
        return np.asarray(asked.isin(held))

    def co_occurring(self, tagging: Tagging, lift: float = 0) -> BroaderLinks:
        """The links whose tags share more than `lift` times the articles expected by chance."""
        counts, total = tagging.articles, max(len(tagging.details), 1)
        chance = counts[self.tags] * counts[self.others] / total
        return self.only(cells(tagging.network.weights, self.tags, self.others) > lift * chance)


def with_broader(tagging: Tagging, links: BroaderLinks) -> Tagging:
    """Each article with every tag that the links lead to from its own."""
    ones = np.ones(len(links.tags), dtype=np.int64)
    step = scipy.sparse.csr_array((ones, (links.tags, links.others)), shape=(len(tagging),) * 2)
    incidence = tagging.incidence
    while (wider := (incidence + incidence @ step).sign()).nnz > incidence.nnz:
        incidence = wider
    return replace(tagging, incidence=incidence)
