"""Small reshapings of results, for the templates' sentences and charts."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from tagneo.matrices import Tagging

ENOUGH_VIEWS = 30  # for a share of them to be worth showing
SMALLEST_GAP = 0.1  # between two shares, for a sentence to contrast them
CURVE_POINTS = 150
CURVE_NAMES = ("All tags", "Without section tags")


def rows(table: pd.DataFrame, *columns: str, top: int | None = None) -> list[list[Any]]:
    """The first rows of a table, as lists of some of their cells."""
    return [list(row) for row in table[list(columns)][:top].itertuples(index=False)]


def cells(matrix: pd.DataFrame) -> list[list[float | None]]:
    """A matrix as lists that JSON can hold, with None for a missing value."""
    return [
        [None if np.isnan(cell) else cell for cell in row] for row in matrix.to_numpy().tolist()
    ]


def most_used(tagging: Tagging) -> pd.DataFrame:
    """Tags by use, with the share of all taggings that they and those before them make."""
    table = pd.DataFrame({"key": tagging.keys, "tag": tagging.names, "articles": tagging.articles})
    table = table.sort_values("articles", ascending=False, kind="stable", ignore_index=True)
    return table.assign(share_so_far=table["articles"].cumsum() / table["articles"].sum())


def curves(distributions: list[pd.DataFrame]) -> list[dict[str, Any]]:
    """Cumulative distributions, thinned to what the eye can tell apart."""
    return [
        {"name": name, "points": _thinned(table)}
        for name, table in zip(CURVE_NAMES, distributions, strict=False)
        if len(table)
    ]


def _thinned(distribution: pd.DataFrame) -> list[list[float]]:
    """Points that are evenly spread by share, by value, and by the value's logarithm."""
    values, shares = distribution.iloc[:, 0].to_numpy(), distribution["share_at_least"].to_numpy()
    kept = np.zeros(len(values), dtype=bool)
    for scale in (shares, values, np.log1p(values)):
        steps = np.floor(scale / (scale.max() or 1) * CURVE_POINTS)
        kept[np.unique(steps, return_index=True)[1]] = True
    return [[*point] for point in np.column_stack([values, shares])[kept].round(4).tolist()]


def clearly_above_site(recirculation: Any) -> pd.DataFrame:
    """The rows whose whole range of extra views lies above the site's, on enough views."""
    table: pd.DataFrame = recirculation.table
    if not recirculation.site:
        return table[:0]
    above: pd.Series[bool] = table["extra_views_low"] > recirculation.site.extra_views
    return table[above & (table["traced_views"] >= ENOUGH_VIEWS)]


def leading(values: Iterable[float], most: int = 1) -> int:
    """How many of the falling values, up to `most`, are higher than all that follow them."""
    first = [*islice(values, most + 1), -np.inf]
    steps = [n for n in range(1, min(most + 1, len(first))) if first[n - 1] > first[n]]
    return max(steps, default=0)


def clearly_apart(high: Any, low: Any) -> bool:
    """Whether two rows of the endogeneity ranking differ by much, and by more than chance would.

    The bound for chance is two standard errors, for shares near a half.
    """
    chance = np.sqrt(1 / high.moves + 1 / low.moves) if high.basis == "visits" else 0
    return bool(high.endogeneity - low.endogeneity >= max(SMALLEST_GAP, chance))
