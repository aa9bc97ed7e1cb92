"""Two hierarchies cut down to the tags that they share."""

from dataclasses import dataclass

import numpy as np

from tagneo.analysis.hierarchy.forest import ROOT, Forest
from tagneo.matrices import Ints, Mask


@dataclass(frozen=True, eq=False)
class ReducedHierarchy:
    """One of two hierarchies, cut down to the matched tags and the tags that connect them.

    The tags of both are numbered together, from 0 to `union`: first the matched pairs, then the
    connecting tags of the first hierarchy, then those of the second.
    """

    forest: Forest
    in_whole: Ints  # each tag's number before the reduction
    in_union: Ints
    matched: Mask
    union: int

    @property
    def parents(self) -> Ints:
        """The hierarchy over the whole union."""
        parents, linked = np.full(self.union, ROOT), self.forest.parents != ROOT
        parents[self.in_union[linked]] = self.in_union[self.forest.parents[linked]]
        return parents

    @property
    def from_union(self) -> Ints:
        """The number here of each tag of the union, or `ROOT` for the other's connecting tags."""
        numbers = np.full(self.union, ROOT)
        numbers[self.in_union] = np.arange(len(self.forest))
        return numbers


def reduce_both(
    first: Forest, second: Forest, firsts: Ints, seconds: Ints
) -> tuple[ReducedHierarchy, ReducedHierarchy]:
    """Keep the tags matched as `firsts[i]` with `seconds[i]`, and those that hold them together."""
    ours, theirs = _connecting(first, firsts), _connecting(second, seconds)
    shared, union = len(firsts), len(firsts) + len(ours) + len(theirs)

    def reduced(forest: Forest, matched: Ints, connecting: Ints, start: int) -> ReducedHierarchy:
        numbers = np.full(len(forest), ROOT)
        numbers[matched] = np.arange(shared)
        numbers[connecting] = start + np.arange(len(connecting))
        kept = numbers != ROOT
        in_union = numbers[kept]
        return ReducedHierarchy(
            forest.only(kept), np.flatnonzero(kept), in_union, in_union < shared, union
        )

    return (
        reduced(first, firsts, ours, shared),
        reduced(second, seconds, theirs, shared + len(ours)),
    )


def _connecting(forest: Forest, matched: Ints) -> Ints:
    """Unmatched tags that have matched ones in the branches of two or more of their children."""
    is_matched = np.isin(np.arange(len(forest)), matched)
    bearing = is_matched | (forest.ancestry @ is_matched.astype(np.int64) > 0)
    limbs = np.bincount(forest.parents[bearing & (forest.parents != ROOT)], minlength=len(forest))
    return np.flatnonzero(~is_matched & (limbs > 1))
