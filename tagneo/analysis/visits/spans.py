"""The minutes that logs cover. Once receipts have expired, these keep a log from counting twice.

A span is a row of `first minute, last minute, page views`, and lies within one day.
"""

import numpy as np
import pandas as pd

from tagneo.analysis.visits.chains import MINUTE, MINUTES_A_DAY
from tagneo.matrices import Ints


def spans_of(times: Ints) -> Ints:
    """A span for each day of one file."""
    minutes = pd.Series(times // MINUTE)
    return minutes.groupby(minutes // MINUTES_A_DAY).agg(["min", "max", "size"]).to_numpy()


def highest_covering(spans: Ints, values: Ints, minutes: Ints) -> Ints:
    """For each minute, the highest of the `values` of the spans that cover it, or 0."""
    distinct, places = np.unique(minutes, return_inverse=True)
    starts = np.searchsorted(distinct, spans[:, 0])
    ends = np.searchsorted(distinct, spans[:, 1], "right")
    highest = np.zeros(len(distinct), np.int64)
    for row in np.flatnonzero(ends > starts):
        covered = highest[starts[row] : ends[row]]
        np.maximum(covered, values[row], out=covered)
    return highest[places]
