"""The chosen model, applied to one set of tags or to every tag in turn."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from tagneo.analysis.transitions.choices import Model, Order
from tagneo.analysis.transitions.models import Forecast, endogenous, exogenous
from tagneo.analysis.transitions.sums import Sums, blocks

if TYPE_CHECKING:
    from tagneo.analysis.transitions.blend import Blend
    from tagneo.analysis.transitions.observed import Observed
    from tagneo.matrices import Floats, Ints, Network


def forecast_for_set(
    model: Model, sums: Sums, *, literal: bool, blend: Blend | None, counts: Floats | None
) -> Forecast:
    """One row of forecast for all the sources of `sums` together. None of them is a target.

    The blended model needs `blend`, and the `counts` of transitions from each source.
    """
    excluded = np.zeros(len(sums.articles), bool)
    excluded[sums.sources] = True
    if model is Model.EXOGENOUS and not literal:  # a target is two hops from the whole set
        excluded |= sums.one_hop.any(axis=0)
    return _forecast(model, sums, blend, counts, literal).pooled(excluded)


def top_targets(
    model: Model,
    network: Network,
    order: Order,
    top: int,
    sources: Ints,
    blend: Blend | None = None,
    observed: Observed | None = None,
) -> Iterator[tuple[str, str, float]]:
    """Source, target and probability, for the `top` targets of each of the `sources`."""
    for block in blocks(sources, len(network)):
        counts = observed.counts(block) if observed else None
        columns, names = None, network.names
        if model is Model.ENDOGENOUS:  # it reaches only neighbours, and most tags have few
            columns = np.union1d(block, network.weights[block].indices)
            names = names[columns]
        sums = Sums.of_pairs(network.weights, network.articles, block, columns)
        forecast = _forecast(model, sums, blend, counts)
        for row, source in enumerate(network.names[block]):
            for target in forecast.ranked(row, order, top):
                yield source, names[target], forecast.probability[row, target]


def _forecast(
    model: Model, sums: Sums, blend: Blend | None, counts: Floats | None, literal: bool = False
) -> Forecast:
    if blend and counts is not None:
        return blend.forecast(sums, counts)
    return exogenous(sums, literal=literal) if model is Model.EXOGENOUS else endogenous(sums)
