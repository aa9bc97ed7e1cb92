"""Which tags, sections, branches or articles bring further page views."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

import numpy as np
import pandas as pd

from tagneo.analysis.recirculation import groups
from tagneo.analysis.recirculation.choices import Grouping
from tagneo.analysis.recirculation.estimates import SiteRates
from tagneo.analysis.recirculation.table import ENOUGH_VIEWS, measure, ranked
from tagneo.errors import TooLittleDataError
from tagneo.matrices import Mask, Tagging
from tagneo.messages import Command, Note, counted
from tagneo.progress import working
from tagneo.services.hierarchy import current_forest
from tagneo.services.lookup import choice_of
from tagneo.services.selection import Day, check_days, first_of_days, selection_of
from tagneo.store.articles import article_ids
from tagneo.store.graph import Detail, read_tagging
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import section_keys
from tagneo.store.visits.status import read_period
from tagneo.store.visits.traffic import Traffic, read_traffic

_DETAILS: dict[Grouping, tuple[Detail, ...]] = {
    Grouping.SECTION: ("section",),
    Grouping.ARTICLE: ("title", "url"),
}


@dataclass(frozen=True)
class Recirculation:
    """What `Portal.recirculation` found.

    Attributes:
        table: A row for each tag, section, branch or article that was viewed, with the most
            `extra_views` first. docs/recirculation.md describes the columns.
        site: The whole site's rates, or None if no reader was seen to go on.
        views: The whole site's views in the period.
        since: The first day counted.
        until: The last day counted.
        notes: Sentences on what limits the figures.
    """

    table: pd.DataFrame = field(repr=False)
    site: SiteRates | None
    views: int
    since: date
    until: date
    notes: list[Note]


def recirculation(
    store: PortalStore,
    by: Grouping | str = Grouping.TAG,
    *,
    since: Day | None = None,
    until: Day | None = None,
    days: int | None = None,
    section: str | None = None,
) -> Recirculation:
    """Measure how often readers go on to another article, from the views of a period.

    With a `section`, the rows count only the views of its articles.
    """
    by = choice_of(Grouping, by)
    first, last = _days_counted(store, since, until, days)
    # The totals of all time are quicker to read than a period's.
    bounds = (first, last) if since or until or days else (None, None)
    with working("Following the readers"):
        tagging, traffic, own = _read(store, *bounds, *_DETAILS.get(by, ()))
        if section is not None:
            in_section = article_ids(store, selection_of(store, section=section))
            own = tagging.details["id"].isin(in_section).to_numpy()
        if not traffic.views[own].any():
            raise TooLittleDataError(
                f"No article of {store.name} was viewed from {first} to {last}."
            )
        grouped, group_notes = _grouped(store, by, tagging)
        table, site = measure(grouped, traffic.views, traffic.traced, traffic.moves, own)
    table = table[table["views"] > 0]
    if table.empty:
        raise TooLittleDataError(f"None of the viewed articles of {store.name} has a {by}.")
    table = ranked(table, "extra_views").reset_index(drop=True)
    notes = [*group_notes, *traffic.notes, *_limits(table, traffic, own, site)]
    return Recirculation(table, site, int(traffic.views.sum()), first, last, notes)


def tag_estimates(store: PortalStore, figure: str) -> dict[str, float]:
    """One figure of `recirculation` over all days, by the tags' keys, from the highest."""
    tagging, traffic, own = _read(store, None, None)
    table, _ = measure(groups.by_tag(tagging), traffic.views, traffic.traced, traffic.moves, own)
    values = ranked(table, figure)[figure]
    return dict(zip(values.index, values, strict=True))


def _days_counted(
    store: PortalStore, since: Day | None, until: Day | None, days: int | None
) -> tuple[date, date]:
    """The part of the period that has views. `days` end with the last day that has any."""
    period = selection_of(store, since, until)
    if days is not None:
        check_days(days, since, until)
    if (viewed := store.read(lambda: read_period(store))) is None:
        raise TooLittleDataError(
            f"{store.name} has no visits, and recirculation is measured on them."
            " Add a log or an analytics export with ",
            Command("visits import"),
            ".",
        )
    first, last = viewed
    start = first_of_days(days, last) if days else period.since
    start, end = max(first, start or first), min(last, period.until or last)
    if start > end:
        raise TooLittleDataError(
            f"{store.name} has no views in that period. It has views from {first} to {last}."
        )
    return start, end


def _read(
    store: PortalStore, since: date | None, until: date | None, *details: Detail
) -> tuple[Tagging, Traffic, Mask]:
    """The whole site's articles and traffic, and which articles are the portal's own.

    The readers of a slice go on to articles outside it, so the whole site is read for a slice too.
    """
    site = store.root

    def read_site() -> tuple[Tagging, Traffic]:
        tagging = read_tagging(site, "id", *details)
        return tagging, read_traffic(site, tagging.details["id"], since, until)

    tagging, traffic = site.read(read_site)
    ids = tagging.details["id"]
    own = np.ones(len(ids), bool) if site is store else ids.isin(article_ids(store)).to_numpy()
    return tagging, traffic, own


def _grouped(
    store: PortalStore, by: Grouping, tagging: Tagging
) -> tuple[groups.Groups, Sequence[Note]]:
    """The articles in groups, with any notes on the hierarchy that the groups come from."""
    if by is Grouping.TAG:
        return groups.by_tag(tagging), ()
    if by is Grouping.ARTICLE:
        return groups.by_article(tagging.without(section_keys(store))), ()
    notes: Sequence[Note] = ()
    if by is Grouping.SECTION:
        grouped = groups.by_section(tagging.details["section"])
        lack = f"No article of {store.name} has a section. Import them with one, or go by tag."
    else:
        forest, notes = current_forest(store)
        grouped = groups.by_branch(tagging, forest)
        lack = f"The hierarchy of {store.name} puts no tag under another, so it has no branches."
    if grouped.labels.empty:
        raise TooLittleDataError(lack)
    return grouped, notes


def _limits(table: pd.DataFrame, traffic: Traffic, own: Mask, site: SiteRates | None) -> list[str]:
    """Notes on what the visits cannot show."""
    if site is None:
        return [
            "These visits show no reader going from one article to another, so only the views are"
            " known. Import a log, or an export of page, referrer and views."
        ]
    notes = []
    views, traced = int(traffic.views[own].sum()), int(traffic.traced[own].sum())
    if traced < views:
        notes.append(
            f"The shares rest on {traced:,} of {counted(views, 'view')}."
            " The others are totals, which do not say what was read next."
        )
    if (table["traced_views"] < ENOUGH_VIEWS).any():
        notes.append(f"Rows that rest on fewer than {ENOUGH_VIEWS} views come last.")
    if not own.all():
        notes.append("The rows count the views of this slice. Readers may go on to any article.")
    return notes
