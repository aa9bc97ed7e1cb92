"""The counts as analyses use them, with all sources combined. Read them inside `store.read`."""

from datetime import date
from typing import NamedTuple

import numpy as np
import pandas as pd

from tagneo.matrices import Ints
from tagneo.messages import Note
from tagneo.store.portal import PortalStore
from tagneo.store.visits.combining import combined
from tagneo.store.visits.counts import Ids, VisitCounts
from tagneo.store.visits.register import read_register
from tagneo.store.visits.status import EPOCH, old_rule_notes


class Traffic(NamedTuple):
    """The counts of a period. An article is named by its place in the ids that were asked for.

    `views` and `traced` have one number for each article. Traced views are those whose next step
    could have been seen. `moves` has `first, second, count`, with -1 for an article outside the
    ids. `notes` say what limits the counts.
    """

    views: Ints
    traced: Ints
    moves: pd.DataFrame
    notes: list[Note]


def read_traffic(
    store: PortalStore, ids: Ids, since: date | None = None, until: date | None = None
) -> Traffic:
    """The views and moves from `since` to `until`, both days included."""
    counts = VisitCounts(store, ids)
    series, stored = read_register(counts.store).series, _own_views(counts)
    period = ((since or date.min) - EPOCH).days, ((until or date.max) - EPOCH).days

    def per_article(views: pd.DataFrame) -> Ints:
        days = combined(views, series, ["article"])
        days = days[days["day"].between(*period)]
        return np.bincount(days["article"], days["count"], len(counts.ids)).astype(np.int64)

    traced = stored[stored["series"].isin([n for n, one in enumerate(series) if one.traced])]
    notes: list[Note] = [*old_rule_notes(store)]
    if since or until:
        moves = _moves_between(counts, *period)
        if any(series[n].days > 1 for n in stored["series"].unique()):
            notes.append("A total for several days counts on the last of them.")
    else:
        moves = pd.concat(counts.every("move_totals"))
    moves = moves.groupby(["first", "second"])["count"].sum().reset_index()
    return Traffic(per_article(stored), per_article(traced), moves, notes)


def read_daily_views(store: PortalStore, ids: Ids) -> pd.DataFrame:
    """`id, day, views`, for each of the articles and each day that has any."""
    counts = VisitCounts(store, ids)
    views = combined(_own_views(counts), read_register(counts.store).series, ["article"])
    views = views.sort_values(["article", "day"], ignore_index=True)
    days = views["day"].to_numpy().astype("datetime64[D]")
    return pd.DataFrame({"id": counts.ids[views["article"]], "day": days, "views": views["count"]})


def no_views() -> pd.DataFrame:
    """What `read_daily_views` would give for a portal without visits, with nothing read."""
    none = np.zeros(0, np.int64)
    ids, days = pd.Series([], dtype=str), none.astype("datetime64[D]")
    return pd.DataFrame({"id": ids, "day": days, "views": none})


def read_moves(store: PortalStore, ids: Ids) -> pd.DataFrame:
    """The moves of all time, as `Traffic` has them."""
    return pd.concat(VisitCounts(store, ids).every("move_totals"))


def _own_views(counts: VisitCounts) -> pd.DataFrame:
    views = pd.concat(counts.every("views"))
    return views[views["article"] >= 0]


def _moves_between(counts: VisitCounts, first: int, last: int) -> pd.DataFrame:
    # Sources are combined while each article is still itself, before outsiders all become -1.
    everything, series = VisitCounts(counts.store), read_register(counts.store).series
    pages = (combined(page, series, ["first", "second"]) for page in everything.every("moves"))
    moves = pd.concat(page[page["day"].between(first, last)] for page in pages)
    places = counts.ids.get_indexer(everything.ids)
    return moves.assign(first=places[moves["first"]], second=places[moves["second"]])
