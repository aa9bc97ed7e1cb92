"""The figures of each group of articles as a table, and its order."""

import numpy as np
import pandas as pd

from tagneo.analysis.recirculation.chain import Chain
from tagneo.analysis.recirculation.estimates import SiteRates, estimate
from tagneo.analysis.recirculation.groups import Groups
from tagneo.matrices import Ints, Mask

ENOUGH_VIEWS = 30  # traced views, for a row to be ranked among the others


def measure(
    groups: Groups, views: Ints, traced: Ints, moves: pd.DataFrame, counted: Mask
) -> tuple[pd.DataFrame, SiteRates | None]:
    """A row for each group, indexed as its label is, and the site's rates if any reader went on.

    Only the views of `counted` articles are a group's. Unknown figures are NaN.
    """
    chain = Chain.of(traced, moves)
    figures, site = estimate(chain, groups, counted)
    if not chain.followed.any():
        figures = figures.iloc[:0]
    totals = groups.members.T @ (views * counted)
    figures = figures.reindex(range(len(totals))).set_axis(groups.labels.index)
    table = groups.labels.assign(views=totals.astype(np.int64), **figures)
    table["traced_views"] = (groups.members.T @ (traced * counted)).astype(np.int64)
    return table, site if chain.followed.any() else None


def ranked(table: pd.DataFrame, figure: str) -> pd.DataFrame:
    """The rows with the highest `figure` first, but those with few views after all others."""
    keys = table[[figure, "views"]].assign(enough=table["traced_views"] >= ENOUGH_VIEWS)
    return table.loc[keys.sort_values(["enough", figure, "views"], ascending=False).index]
