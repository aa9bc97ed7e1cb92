"""One of the two hierarchies in a comparison: a portal's, or a known taxonomy."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from tagneo.analysis.hierarchy.forest import Forest
from tagneo.analysis.hierarchy.taxonomy import Taxonomy
from tagneo.matrices import Floats, Ints, Matrix, Network, Tagging


@dataclass(frozen=True, eq=False)
class ComparedHierarchy:
    """A hierarchy with the use of its tags.

    `network` may have tags that are newer than `forest`. A taxonomy has no `tagging`.
    `formats` has the keys of the tags that name a format or a step of the workflow, not a topic.
    """

    name: str
    forest: Forest
    network: Network
    tagging: Tagging | None = None
    formats: Collection[str] = ()

    @classmethod
    def of_portal(
        cls, name: str, forest: Forest, tagging: Tagging, formats: Collection[str] = ()
    ) -> ComparedHierarchy:
        """A portal's hierarchy, without any tags that have gone since it was built."""
        current = ~forest.outside(tagging.position)
        return cls(name, forest.only(current), tagging.network, tagging, formats)

    @classmethod
    def of_taxonomy(cls, name: str, taxonomy: Taxonomy) -> ComparedHierarchy:
        """A taxonomy's hierarchy. A tag's neighbours are its parents and children."""
        links = scipy.sparse.csr_array(taxonomy.links + taxonomy.links.T)
        unused = np.zeros(len(taxonomy), dtype=np.int64)
        return cls(name, taxonomy.forest, Network(taxonomy.keys, taxonomy.names, unused, links))

    @cached_property
    def in_network(self) -> Ints:
        """The number in `network` of each tag of the forest."""
        return np.array([self.network.position[key] for key in self.forest.keys], dtype=np.int64)

    @cached_property
    def articles(self) -> Ints:
        """The number of articles of each tag in the hierarchy."""
        return self.network.articles[self.in_network]

    @cached_property
    def members(self) -> Matrix:
        """Ones at [head, tag] for each tag of a branch, the head too."""
        own = scipy.sparse.eye_array(len(self.forest), dtype=np.int64)
        return scipy.sparse.csr_array(self.forest.ancestry + own)

    @cached_property
    def share_of_tags(self) -> Floats:
        """For each tag, the share of all tags that are in its branch."""
        return self.forest.size / len(self.network)

    @cached_property
    def share_of_articles(self) -> Floats:
        """For each tag, the share of all articles that have a tag of its branch."""
        if self.tagging is None:
            return np.full(len(self.forest), np.nan)
        incidence = self.tagging.incidence
        reached = incidence[:, self.in_network] @ self.members.T
        return np.bincount(reached.indices, minlength=len(self.forest)) / incidence.shape[0]
