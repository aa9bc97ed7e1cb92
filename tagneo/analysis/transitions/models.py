"""The paper's two models (Ribeiro, Morla and Correia 2013), and our order for editors."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from tagneo.analysis.transitions.choices import Order
from tagneo.analysis.transitions.sums import Sums, normalised
from tagneo.analysis.transitions.tuning import ADDED_ARTICLES

if TYPE_CHECKING:
    from tagneo.matrices import Floats, Ints, Mask


@dataclass(frozen=True, eq=False)
class Forecast:
    """For each source, how likely every tag is to come next, and how particular to that source."""

    probability: Floats
    distinctiveness: Floats

    @classmethod
    def of(cls, probability: Floats, affinity: Floats, sizes: Floats | Ints) -> Forecast:
        """A forecast whose distinctiveness is `affinity` over the root of each tag's size."""
        return cls(probability, affinity / np.sqrt(sizes + ADDED_ARTICLES))

    def pooled(self, excluded: Mask) -> Forecast:
        """The mean of the rows that have any target, without the `excluded` targets."""
        probability, distinctiveness = (
            normalised(normalised(rows * ~excluded).sum(axis=0, keepdims=True))
            for rows in (self.probability, self.distinctiveness)
        )
        return Forecast(probability, distinctiveness)

    def count_targets(self, row: int) -> int:
        """How many tags can come next."""
        return int(np.count_nonzero(self.probability[row]))

    def of_targets(self, row: int, targets: Ints) -> dict[str, Floats]:
        """The `probability` and `distinctiveness` of some tags."""
        return {name: rows[row, targets] for name, rows in vars(self).items()}

    def ranked(self, row: int, order: Order, top: int | None = None) -> Ints:
        """The possible targets, best first. Ties go by column, which is by key."""
        scores = (self.probability if order is Order.PROBABILITY else self.distinctiveness)[row]
        targets = np.flatnonzero(scores > 0)
        # Sums of fractions differ in their last bits with the order in which they were added.
        rounded = scores[targets].astype(float if order is Order.PROBABILITY else np.float32)
        if top and top < len(targets):
            contends = rounded >= np.partition(rounded, -top)[-top]
            targets, rounded = targets[contends], rounded[contends]
        best_first: Ints = np.argsort(-rounded, kind="stable")
        return targets[best_first[:top]]


def endogenous(sums: Sums) -> Forecast:
    """p(a → b) = w_ab / Σ_i w_ai: the next tag is one that shares articles with this one."""
    probability = sums.shares(sums.one_hop)
    return Forecast.of(probability, probability, sums.articles)


def exogenous(sums: Sums, *, literal: bool = False) -> Forecast:
    """p(a → b) ∝ Σ_c w_ac · w_cb, over the tags exactly two hops from a.

    That is the paper's prose. Its equation 2, taken `literal`ly, lets b be a neighbour too.
    """
    probability, affinity = (
        sums.shares(paths if literal else beyond_neighbours(sums, paths))
        for paths in (sums.two_hops, sums.affinity)
    )
    return Forecast.of(probability, affinity, sums.articles)


def beyond_neighbours(sums: Sums, paths: Floats) -> Floats:
    """The sums of the paths that end at a tag which shares no article with the source."""
    return np.where(sums.one_hop == 0, paths, 0)
