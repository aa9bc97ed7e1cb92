"""Evidence from how two tags are used on whether they are the same tag."""

import numpy as np
import pandas as pd

from tagneo.analysis.name_similarity import tuning
from tagneo.matrices import Floats, Ints, Matrix, Tagging

_FEWEST_REPLACED = 3  # articles on each side; fewer follow one another by chance


def neighbour_odds(weights: Matrix, tags: Ints, others: Ints) -> Floats:
    """For each pair of rows, the log-odds that the first tag has the neighbours of the second.

    It is the mean, over the first tag's neighbours, of the log of how much likelier each is
    beside the second tag than beside any tag. So sharing a hub counts for little, and a tag
    with no neighbours gives 0. The gain is capped, since sister topics share neighbours too.
    """
    if not len(tags) or not weights.nnz:
        return np.zeros(len(tags))
    strength = np.maximum(weights.sum(axis=1), 1e-9)
    popularity = weights.sum(axis=0) / weights.sum()
    own = weights[tags].tocoo()
    pair, neighbour, weight = own.row, own.col, own.data
    if not len(pair):
        return np.zeros(len(tags))
    other = others[pair]
    lift = weights[other, neighbour] / strength[other] / popularity[neighbour]
    # Good and Turing: the more neighbours were met only once, the likelier the next is a new one.
    met_once = np.bincount(weights.tocoo().row[weights.data == 1], minlength=len(strength))
    repeated = strength - tuning.NEIGHBOUR_DISCOUNT * met_once
    trust = (tuning.NEIGHBOUR_TRUST * repeated / (strength + tuning.NEIGHBOUR_PRIOR))[other]
    total = np.bincount(pair, weight * np.log(1 - trust + trust * lift), len(tags))
    seen = np.maximum(np.bincount(pair, weight, len(tags)), 1)
    scale = np.minimum(np.sqrt(seen), tuning.NEIGHBOUR_MAX_SCALE)
    return np.asarray(np.clip(total / seen * scale, *tuning.NEIGHBOUR_RANGE))


def neighbour_reason(odds: float) -> str:
    """What a result's reason says about these `neighbour_odds`: nothing, unless they are high."""
    return "same neighbours" if odds >= tuning.SAME_NEIGHBOURS else ""


class Lifetimes:
    """The first and last day of each tag."""

    def __init__(self, tagging: Tagging) -> None:
        uses = tagging.incidence.tocoo()
        days = pd.Series(tagging.details["published"].to_numpy("datetime64[s]")[uses.row])
        spans = days.groupby(uses.col).agg(["min", "max", "count"]).reindex(range(len(tagging)))
        self._first, self._last = spans["min"].to_numpy(), spans["max"].to_numpy()
        self._dated = spans["count"].to_numpy()
        self._names = tagging.names

    def successor(self, one: int, other: int) -> int | None:
        """The one of two tags that came into use after the other had fallen out of it, if any."""
        if min(self._dated[one], self._dated[other]) >= _FEWEST_REPLACED:
            for old, new in ((one, other), (other, one)):
                if self._last[old] < self._first[new]:
                    return new
        return None

    def describe_succession(self, one: int, other: int) -> str:
        """A phrase such as "“X” took over in 2023-07", or "" if neither tag replaced the other."""
        if (new := self.successor(one, other)) is None:
            return ""
        return f"“{self._names[new]}” took over in {np.datetime_as_string(self._first[new], 'M')}"
