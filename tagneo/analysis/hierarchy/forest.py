"""A hierarchy in which each tag has at most one parent."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from tagneo.matrices import Ints, Mask, Matrix, Tagging, Vocabulary
from tagneo.names import key_of

ROOT = -1


@dataclass(frozen=True, eq=False)
class Forest(Vocabulary):
    """Tags in the order of their keys, and the number of each one's parent, or `ROOT`."""

    parents: Ints

    @classmethod
    def of(cls, links: Iterable[tuple[str, str]], alone: Iterable[str] = ()) -> Forest:
        """Build one from (parent, child) names, such as `Forest.of([("Sport", "Golf")])`."""
        links = list(links)
        tags = Tagging.of([*links, alone])
        parents = np.full(len(tags), ROOT)
        for parent, child in links:
            parents[tags.position[key_of(child)]] = tags.position[key_of(parent)]
        return cls(tags.keys, tags.names, parents)

    def links(self) -> set[tuple[str, str]]:
        """The names of each (parent, child)."""
        linked = self.parents != ROOT
        return set(zip(self.names[self.parents[linked]], self.names[linked], strict=True))

    @cached_property
    def roots(self) -> Ints:
        """The tags that have no parent."""
        return np.flatnonzero(self.parents == ROOT)

    @property
    def trees(self) -> int:
        """The number of roots that have children."""
        return int((self.size[self.roots] > 1).sum())

    @cached_property
    def children(self) -> list[list[int]]:
        """For each tag, the tags directly under it."""
        children: list[list[int]] = [[] for _ in range(len(self))]
        for tag, parent in enumerate(self.parents.tolist()):
            if parent != ROOT:
                children[parent].append(tag)
        return children

    @cached_property
    def ancestry(self) -> Matrix:
        """Ones at [ancestor, descendant]: a row lists the tags below one tag."""
        ancestors, descendants = ancestor_pairs(self.parents)
        ones = np.ones(len(ancestors), dtype=np.int64)
        return scipy.sparse.csr_array((ones, (ancestors, descendants)), shape=(len(self),) * 2)

    @cached_property
    def depth(self) -> Ints:
        """The number of ancestors of each tag."""
        return np.bincount(self.ancestry.indices, minlength=len(self))

    @cached_property
    def size(self) -> Ints:
        """The number of tags in each tag's branch, itself included."""
        return np.diff(self.ancestry.indptr).astype(np.int64) + 1

    def ancestors(self, tag: int) -> list[int]:
        """A tag's ancestors, from its parent up to its root."""
        return [int(above) for above in path_to_root(tag, self.parents)][1:]

    def descendants(self, tag: int) -> Ints:
        """All the tags below a tag."""
        start, end = self.ancestry.indptr[tag : tag + 2]
        return self.ancestry.indices[start:end].astype(np.int64)

    def only(self, kept: Mask) -> Forest:
        """A forest of only some of the tags, each under its nearest ancestor among them."""
        parents = self.parents.copy()
        while (skipping := (parents != ROOT) & ~kept[parents]).any():
            parents[skipping] = parents[parents[skipping]]
        renumbered = np.where(parents == ROOT, ROOT, np.cumsum(kept)[parents] - 1)
        return Forest(self.keys[kept], self.names[kept], renumbered[kept])


def path_to_root(tag: int, parents: Ints | list[int]) -> Iterator[int]:
    """The tag, its parent, and so on up to its root."""
    while tag != ROOT:
        yield tag
        tag = parents[tag]


def ancestor_pairs(parents: Ints) -> tuple[Ints, Ints]:
    """Every (ancestor, descendant) of a parent array, as two arrays."""
    below = np.flatnonzero(parents != ROOT)
    ancestors, descendants = [parents[below]], [below]
    while len(below):
        above = parents[ancestors[-1]]
        below = below[above != ROOT]
        ancestors.append(above[above != ROOT])
        descendants.append(below)
    return np.concatenate(ancestors), np.concatenate(descendants)
