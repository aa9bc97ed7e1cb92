"""What the counts say about whether one tag is above another."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tagneo.analysis.hierarchy.pairs import CoOccurrences, cells
from tagneo.matrices import Floats, Ints

_ABOVE_CHANCE = 1.5  # tags cluster, so a share just above chance means nothing
_MOST_USUAL = 0.75  # or a tag on nearly every article could never be a parent
_DOUBT = 3  # articles counted against every share, since one or two are no evidence


@dataclass(frozen=True, eq=False)
class TagUsage:
    """Figures for each tag, from which those of any pair are quickly made."""

    pairs: CoOccurrences

    @cached_property
    def counts(self) -> Ints:
        """Each tag's number of articles, but at least 1, so that one can divide by it."""
        return np.maximum(self.pairs.network.articles, 1)

    @cached_property
    def usual(self) -> Floats:
        """The share of an unrelated tag's articles on which each tag can be expected."""
        return np.minimum(_ABOVE_CHANCE * self.counts / max(self.pairs.total, 1), _MOST_USUAL)

    @cached_property
    def breadth(self) -> Floats:
        """A tag is broad if it occurs reliably with many others, and more so if those are broad."""
        reliance = np.sqrt(self.pairs.shared / self.counts[self.pairs.tag])
        breadth = np.ones(len(self.counts))
        for _ in range(2):
            lent = reliance * np.sqrt(breadth)[self.pairs.tag]
            breadth = 1 + np.bincount(self.pairs.other, lent, len(breadth)).astype(float)
        return breadth

    @cached_property
    def pair_excess(self) -> Floats:
        """The `excess` of each of the co-occurring pairs."""
        return self._excess(self.pairs.shared, self.pairs.tag, self.pairs.other)

    @cached_property
    def best_excess(self) -> Floats:
        """Each tag's highest `excess` with any other."""
        best = np.zeros(len(self.counts))
        np.maximum.at(best, self.pairs.tag, self.pair_excess)
        return best

    def shared(self, tags: Ints, others: Ints) -> Floats:
        """The number of articles that each of `tags` shares with its partner in `others`."""
        return cells(self.pairs.network.weights, tags, others)

    def excess(self, tags: Ints, others: Ints) -> Floats:
        """From 0 to 1: how far the share of the tag's articles with the other exceeds the usual."""
        return self._excess(self.shared(tags, others), tags, others)

    def _excess(self, shared: Floats, tags: Ints, others: Ints) -> Floats:
        counts, usual = self.counts[tags], self.usual[others]
        doubt = min(_DOUBT, self.pairs.total / 10)
        return np.asarray(np.maximum(shared - counts * usual, 0) / ((counts + doubt) * (1 - usual)))
