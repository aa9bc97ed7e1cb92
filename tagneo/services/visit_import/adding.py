"""Adds a batch of one source's counts, and notes how they meet those of other sources."""

import pandas as pd

from tagneo.analysis.visits.increments import in_cells
from tagneo.services.visit_import.summary import AddedCounts
from tagneo.store.visits.counts import VisitCounts
from tagneo.store.visits.register import Register
from tagneo.store.visits.series import OLD_VIEWS


def add_views(
    counts: VisitCounts, register: Register, views: pd.DataFrame, outcome: AddedCounts
) -> None:
    """Add views, and drop the moves under the old rule that their own moves are to replace."""
    gain = counts.add_views(views, register.series)
    outcome.views += gain
    if gain == views["count"].sum():
        return
    stored = counts.read("views", views["article"])
    lengths = pd.Series([series.days for series in register.series])
    first = (views["day"] - views["series"].map(lengths)).min()
    meeting = (stored["day"] > first) & (
        stored["day"] - stored["series"].map(lengths) < views["day"].max()
    )
    sources = {register.series[number].source for number in stored["series"][meeting].unique()}
    if len(sources) > 1:
        outcome.overlapping |= sources
    else:
        outcome.notes.append(
            "Some totals are for periods that overlap. Views that they may share count once."
        )
    if OLD_VIEWS.source in sources:
        _drop_old_moves(counts, register, stored, outcome)


def _drop_old_moves(
    counts: VisitCounts, register: Register, views: pd.DataFrame, outcome: AddedCounts
) -> None:
    """Drop those that arrive at an article on a day for which most views have been imported again.

    Not all need be: more robots are left out than before.
    """
    old = register.place_of(OLD_VIEWS)
    traced = [n for n, one in enumerate(register.series) if one.traced and one.days == 1]
    views = views[views["series"].isin(traced)]
    before, again = (
        views[chosen].groupby(["article", "day"])["count"].sum()
        for chosen in (views["series"] == old, views["series"] != old)
    )
    replaced = before.index[2 * again.reindex(before.index, fill_value=0) >= before]
    moves = counts.read("moves", replaced.get_level_values("article").to_numpy())
    moves = in_cells(moves[moves["series"] == old], replaced)
    counts.add_moves(moves.assign(count=-moves["count"]), register.series)
    outcome.replaced_moves += int(moves["count"].sum())
