"""The blended model: a tag's own observed transitions, over a prior that is fitted on visits."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from tagneo.analysis.transitions.models import Forecast, beyond_neighbours
from tagneo.analysis.transitions.sums import Sums, blocks, normalised
from tagneo.analysis.transitions.tuning import PRIOR_WEIGHT

if TYPE_CHECKING:
    from tagneo.analysis.transitions.observed import Observed
    from tagneo.matrices import Floats, Ints

PARTS = ("endogenous", "exogenous", "popularity", "arrivals")
FOLDS = 5
FITTING_CELLS = 8_000_000
FITTING_PAIRS = 200_000


@dataclass(frozen=True, eq=False)
class Blend:
    """p(a → b) ∝ observed(a → b) + Σ_k weight_k · part_k(a → b).

    The parts are the paper's two models, tags' shares of the taggings, and their shares of where
    readers went from anywhere. A weight is thus the number of transitions that its part is worth.
    """

    weights: Floats
    arrivals: Ints

    def forecast(self, sums: Sums, counts: Floats) -> Forecast:
        """The forecast for the sources of `sums`, given their observed transitions."""
        amounts = counts.astype(float)
        for weight, part in zip(self.weights, [*_network_parts(sums), self.arrivals], strict=True):
            amounts += sums.shares(part, weight)
        probability = sums.shares(amounts)
        # A tag on few articles that everyone reads is a hub too.
        read = normalised(self.arrivals.astype(float)) * sums.articles.sum()
        return Forecast.of(probability, probability, np.maximum(sums.articles, read))

    @classmethod
    def fit(cls, observed: Observed, *, binary: bool = False) -> Blend:
        """The weights under which each fifth of the moves is likeliest, given the other fifths."""
        from scipy.optimize import minimize  # here, so that a fitted model loads quickly

        trials = _trials(observed, binary)
        found, amounts, totals = np.split(trials, [1, len(PARTS) + 2], axis=1)
        usual = np.full(len(PARTS), np.log(PRIOR_WEIGHT))

        def cost(logs: Floats) -> tuple[float, Floats]:
            weights = np.r_[1, np.exp(logs)]
            amount, total = amounts @ weights, totals @ weights
            value = found[:, 0] @ np.log(total / amount) + (logs - usual) @ (logs - usual) / 2
            slope = ((found[:, 0] / total) @ totals - (found[:, 0] / amount) @ amounts) * weights
            return value, slope[1:] + logs - usual

        bounds = [(-10, 20)] * len(PARTS)
        best = minimize(cost, usual, jac=True, method="L-BFGS-B", bounds=bounds)
        return cls(np.exp(best.x), observed.arrivals)


def _network_parts(sums: Sums) -> list[Floats | Ints]:
    """The first three of `PARTS`, before they are scaled to shares."""
    return [sums.one_hop, beyond_neighbours(sums, sums.two_hops), sums.articles]


def _trials(observed: Observed, binary: bool) -> Floats:
    """The data for cross-validation, with a row for each pair of tags that was seen in a fold.

    The columns are how often it was seen; what the other folds' counts and each part give that
    pair; and what each of those gives all the pairs of its source.
    """
    folds = observed.split([1 / FOLDS] * FOLDS)
    sources, scale = observed.sample(FITTING_CELLS)
    pairs = np.minimum(observed.transitions[sources], FOLDS * len(observed.tagging)).sum()
    stride = 1 + pairs // FITTING_PAIRS
    trials = [np.empty((0, 2 * len(PARTS) + 3))]
    for block in blocks(sources, len(observed.tagging)):
        sums = Sums.of(observed.tagging.network, block, binary=binary)
        everything = observed.counts(block)
        shared = [sums.shares(part) for part in _network_parts(sums)]
        shared_totals = [part.sum(axis=1) for part in shared]
        for fold in folds:
            found = fold.counts(block)
            rows, columns = (axis[::stride] for axis in found.nonzero())
            seen, elsewhere = found[rows, columns], sums.shares(observed.arrivals - fold.arrivals)
            others = (observed.transitions - fold.transitions)[block]
            amounts = [part[rows, columns] for part in (*shared, elsewhere)]
            totals = [total[rows] for total in (others, *shared_totals, elsewhere.sum(axis=1))]
            weight = seen * scale[block[rows]] * stride
            trials.append(
                np.column_stack([weight, everything[rows, columns] - seen, *amounts, *totals])
            )
    return np.vstack(trials)
