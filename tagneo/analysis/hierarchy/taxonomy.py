"""A known hierarchy, in which a tag may have several parents."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from tagneo.analysis.hierarchy.forest import ROOT, Forest
from tagneo.matrices import Matrix, Tagging, Vocabulary
from tagneo.names import key_of


@dataclass(frozen=True, eq=False)
class Taxonomy(Vocabulary):
    """Tags in the order of their keys, with ones in `links` at [parent, child]."""

    links: Matrix

    @classmethod
    def of(cls, links: Iterable[tuple[str, str]]) -> Taxonomy:
        """Build one from (parent, child) names. An empty parent names a tag and links nothing."""
        links = list(links)
        tags = Tagging.of([name for name in link if name] for link in links)
        ends = {tuple(tags.position[key_of(name)] for name in link) for link in links if all(link)}
        parents, children = np.array([*ends], dtype=np.int64).reshape(-1, 2).T
        ones = (parents != children).astype(np.int64)
        matrix = scipy.sparse.csr_array((ones, (parents, children)), shape=(len(tags),) * 2)
        matrix.eliminate_zeros()
        return cls(tags.keys, tags.names, matrix)

    @cached_property
    def ancestry(self) -> Matrix:
        """Ones at [ancestor, descendant]. Real thesauri have cycles, so these are allowed."""
        known = newest = self.links
        while newest.nnz:
            newest = ((newest @ self.links).sign() > known).astype(np.int64)
            known = known + newest
        return scipy.sparse.csr_array(
            scipy.sparse.triu(known, 1) + scipy.sparse.tril(known, -1), dtype=np.int64
        )

    @cached_property
    def forest(self) -> Forest:
        """One parent for each tag: the one with the most ancestors, which keeps the most pairs."""
        above = np.bincount(self.ancestry.indices, minlength=len(self))
        links = self.links.tocoo()
        parents = np.full(len(self), ROOT)
        for link in np.lexsort((-links.row, above[links.row])):
            if above[links.row[link]] < above[links.col[link]]:  # equal only within a cycle
                parents[links.col[link]] = links.row[link]
        return Forest(self.keys, self.names, parents)
