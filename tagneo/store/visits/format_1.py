"""Migrates the counts of format 1, without its receipts and its buckets of visitors."""

import numpy as np
import pandas as pd

from tagneo.store.portal import PortalStore
from tagneo.store.visits.counts import VisitCounts
from tagneo.store.visits.register import Register, editing_register
from tagneo.store.visits.series import OLD_TOTALS, OLD_VIEWS
from tagneo.store.visits.status import read_stamp


def migrate_visits(store: PortalStore) -> None:
    """Convert a portal's visits, a page at a time. If it is cut short, it can be run again."""
    if store.connection.retried(store.lock).parent:
        return
    with store.locked():
        store.rows("visits/format_1_receipts")
        if not read_stamp(store):
            return
        counts = VisitCounts(store)
    for articles in counts.pages():
        with editing_register(store) as register:
            add_old_views(counts, register, counts.read("format_1_take_views", articles))
            add_old_moves(counts, register, counts.read("format_1_take_moves", articles))


def add_old_views(counts: VisitCounts, register: Register, views: pd.DataFrame) -> None:
    """Add views that have `article, day, logged, reported`."""
    both = [
        views[["article", "day"]].assign(series=register.place_of(series), count=views[column])
        for series, column in ((OLD_VIEWS, "logged"), (OLD_TOTALS, "reported"))
    ]
    counts.add_views(pd.concat(both), register.series)


def add_old_moves(counts: VisitCounts, register: Register, moves: pd.DataFrame) -> None:
    """Add moves that have `first, second, count`, once their articles' views have been added.

    They have no day, so they are shared out over the days on which their second article was read.
    """
    series = register.place_of(OLD_VIEWS)
    views = counts.read("views", moves["second"])
    views = views[views["series"] == series].sort_values(["article", "day"])
    reached = np.r_[0, views["count"].cumsum()]
    moves = moves.groupby(["second", "first"])["count"].sum().reset_index()
    single = moves.loc[moves.index.repeat(moves["count"]), ["first", "second"]]
    low, high = (
        reached[np.searchsorted(views["article"], single["second"], side)]
        for side in ("left", "right")
    )
    share = np.random.default_rng(0).random(len(single))
    rows = np.searchsorted(reached, low + share * (high - low), "right") - 1
    single["day"] = np.append(views["day"], 0)[rows]
    counts.add_moves(single.assign(series=series, count=1), register.series)
