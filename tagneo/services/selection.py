"""Choosing articles by period and section.

`selection_of` checks the user's choice, and the store applies it: `store.articles.article_ids`,
or `store.graph.read_tagging` and `read_network` with `selection=`.
"""

from datetime import date, datetime, timedelta

from tagneo.errors import NotFoundError, TooLittleDataError, UsageError
from tagneo.messages import Option
from tagneo.model import Selection
from tagneo.names import suggestion
from tagneo.services.lookup import spelled
from tagneo.store.articles import read_sections
from tagneo.store.portal import PortalStore
from tagneo.store.tags import read_newest_day

type Day = date | str

EVERYTHING = Selection()
MOST_DAYS = 36_500


def selection_of(
    store: PortalStore,
    since: Day | None = None,
    until: Day | None = None,
    section: str | None = None,
    days: int | None = None,
) -> Selection:
    """The user's choice of articles, checked.

    `days` is for slices, where it counts back from today. Everything else uses `last_days`.
    """
    first, last = day_of(since), day_of(until)
    if first and last and first > last:
        raise UsageError(f"The period ends ({last}) before it begins ({first}). Swap the days.")
    if days is not None:
        check_days(days, first, last)
    if section is not None and not spelled(section, sections := read_sections(store)):
        hint = suggestion(section, dict.fromkeys(sections, 0))
        known = f" It has {', '.join(sections[:20])}." if sections else ""
        raise NotFoundError(f"{store.name} has no section “{section}”.{hint or known}")
    return Selection(first, last, days, section)


def last_days(store: PortalStore, days: int, section: str | None = None) -> Selection:
    """The articles of the `days` days that end with the portal's newest article.

    So an old archive has recent days too. An article dated in the future does not set the end.
    """
    check_days(days)
    if not (newest := read_newest_day(store, latest=date.today() + timedelta(1))):
        raise TooLittleDataError(
            f"No article of {store.name} has a date. Import them again with one (",
            Option("date_column"),
            ").",
        )
    return selection_of(store, first_of_days(days, newest), newest, section)


def first_of_days(days: int, last: date) -> date:
    """The first of the `days` days that end with `last`."""
    return date.fromordinal(max(last.toordinal() - days + 1, 1))


def check_days(days: int, since: Day | None = None, until: Day | None = None) -> None:
    """Refuse a number of days that is out of range, or that comes with a first or last day."""
    if not 0 < days <= MOST_DAYS:
        raise UsageError(Option("days"), f" takes 1 to {MOST_DAYS}.")
    if since or until:
        raise UsageError(
            Option("days"), " goes without ", Option("since"), " and ", Option("until"), "."
        )


def day_of(day: Day | None) -> date | None:
    """A date, from a date, a datetime or text such as 2026-01-31."""
    if not isinstance(day, str):
        return day.date() if isinstance(day, datetime) else day
    try:
        return date.fromisoformat(day)
    except ValueError:
        raise UsageError(f"“{day}” is not a day. Write it as 2026-01-31.") from None
