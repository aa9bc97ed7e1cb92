"""How alike two hierarchies are (Tibély, Sousa-Rodrigues, Pollner and Palla 2016).

A hierarchy is here an array of each tag's parent. Two that are compared number their tags alike,
and a tag that one of them lacks is a root without children there.
"""

import random
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tagneo.analysis.hierarchy.forest import ROOT, ancestor_pairs
from tagneo.matrices import Floats, Ints

_STEPS = 20  # shares of rewired links at which the curve is measured
_REWIRINGS = 60_000  # in all, so a small hierarchy gets more trials
_TRIALS = 10, 100
_RESAMPLES = 200


class LmiEstimate(NamedTuple):
    """A simulated value, and the 95% interval that the simulation's chance leaves for it."""

    value: float
    low: float
    high: float


class Ancestry:
    """The (ancestor, descendant) pairs of one hierarchy, and how many tags are `below` each."""

    def __init__(self, parents: Ints) -> None:
        self.tags = len(parents)
        self.ancestors, self.descendants = ancestor_pairs(parents)
        self.below = np.bincount(self.ancestors, minlength=self.tags)
        self._codes = self.ancestors * self.tags + self.descendants

    def below_in_both(self, other: Ancestry) -> Ints:
        """For each tag, the number that descend from it in both hierarchies."""
        shared = np.intersect1d(self._codes, other._codes, assume_unique=True)
        return np.bincount(shared // self.tags, minlength=self.tags)

    def nmi(self, other: Ancestry) -> float:
        """The normalised mutual information of equation 1, over every tag's descendants.

        It is 1 for identical hierarchies, two stars included, for which the formula is 0/0.
        """
        ours, theirs, both = self.below, other.below, self.below_in_both(other)
        if both.sum() == ours.sum() == theirs.sum():
            return 1.0
        others = self.tags - 1
        entropy = (weighted_log(ours, ours / others) + weighted_log(theirs, theirs / others)).sum()
        mutual = weighted_log(both, both * others / np.maximum(ours * theirs, 1)).sum()
        return float(-2 * mutual / entropy) if entropy else 0.0


def weighted_log(weights: Ints, values: Floats | Ints) -> Floats:
    """w · ln(v), and 0 where w is 0."""
    return np.asarray(weights * np.log(np.where(weights > 0, values, 1)))


def lmi(parents: Ints, nmi: float, seed: int = 0) -> LmiEstimate:
    """The linearised mutual information: 1 − f, where rewiring a share f of the hierarchy's links
    at random brings its mean NMI with itself down to `nmi`."""
    linked = np.flatnonzero(parents != ROOT).tolist()
    if nmi >= 1 or nmi <= 0 or not linked:
        return LmiEstimate(*[float(nmi >= 1)] * 3)
    counts = np.unique(np.linspace(0, len(linked), _STEPS + 1).round().astype(np.int64))
    chance, original = random.Random(seed), Ancestry(parents)
    trials = int(np.clip(_REWIRINGS // len(linked), *_TRIALS))
    curves = np.array([_decay(parents, original, linked, counts, chance) for _ in range(trials)])

    def unchanged(sample: Floats) -> float:
        falling = np.minimum.accumulate(sample.mean(axis=0))
        return 1 - float(np.interp(-nmi, -falling, counts)) / len(linked)

    resamples = np.random.default_rng(seed).integers(trials, size=(_RESAMPLES, trials))
    low, high = np.percentile([unchanged(curves[chosen]) for chosen in resamples], [2.5, 97.5])
    return LmiEstimate(unchanged(curves), float(low), float(high))


def _decay(
    parents: Ints, original: Ancestry, linked: list[int], counts: Ints, chance: random.Random
) -> list[float]:
    """The NMI with the original after each count of rewirings, in one random order."""
    rewired, order = parents.tolist(), chance.sample(linked, len(linked))
    curve = [1.0]
    for start, end in pairwise(counts.tolist()):
        for tag in order[start:end]:
            rewire(rewired, tag, chance)
        curve.append(original.nmi(Ancestry(np.array(rewired))))
    return curve


def rewire(parents: list[int], tag: int, chance: random.Random) -> None:
    """Move a tag that has a parent, with its branch, under any tag outside that branch."""
    while True:
        above = target = int(chance.random() * len(parents))
        while above not in (ROOT, tag):
            above = parents[above]
        if above == ROOT:
            parents[tag] = target
            return
