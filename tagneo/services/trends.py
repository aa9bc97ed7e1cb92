"""Tags that rise, fade or are new between two periods."""

from tagneo.analysis.bursts import find_bursts
from tagneo.analysis.periods import Days, Period, latest_period, span_of
from tagneo.analysis.trends import Amounts, Events, PeriodComparison, Trends
from tagneo.errors import TooLittleDataError, UsageError
from tagneo.messages import Command, Message, Option
from tagneo.model import Selection
from tagneo.services.selection import Day, selection_of
from tagneo.services.visits import views
from tagneo.store.graph import read_tagging
from tagneo.store.portal import PortalStore

# The beginning of the column names for the measure that is shown but does not rank the rows.
_COLUMN_PREFIX = {"articles": "output", "views": "views"}


def trends(
    store: PortalStore,
    *,
    since: Day | None = None,
    until: Day | None = None,
    days: int | None = None,
    earlier_since: Day | None = None,
    earlier_until: Day | None = None,
    section: str | None = None,
    by: str = "articles",
) -> Trends:
    """Compare the tags of a recent period with those of an earlier one. See `Portal.trends`."""
    if by not in _COLUMN_PREFIX:
        raise UsageError(f"Trends go by articles or views, not by “{by}”.")
    chosen = selection_of(store, since, until, section)
    in_section = Selection(section=section)  # on all days, since new tags are told by their past
    tagging, daily_views = store.read(
        lambda: (read_tagging(store, "id", "published", selection=in_section), views(store))
    )
    bursts = find_bursts(tagging)
    events = {
        "articles": Events.of_articles(tagging, bursts.counted),
        "views": Events.of_views(tagging, daily_views.to_frame()),
    }
    if not (span := span_of(events[by].days)):
        remedy = Message("some with ", Command("visits import")) if by == "views" else "dates"
        raise TooLittleDataError(f"{store.name} has no dated {by}. Import ", remedy, ".")
    recent = _recent_period(events[by].days, span, chosen, days)
    earlier = _earlier_period(recent, selection_of(store, earlier_since, earlier_until, None))
    size = len(tagging.details)
    amounts = {name: Amounts.of(*events[name], size, earlier, recent) for name in events}
    for period, amount in (recent, amounts[by].after), (earlier, amounts[by].before):
        if not amount.any():
            raise TooLittleDataError(
                f"{store.name} has no {by} from {period}, and trends need some in two periods."
                f" It covers {span}: choose within that, with ",
                *(Option("since"), " and ", Option("earlier_since"), "."),
            )
    also_shown = {_COLUMN_PREFIX[n]: amounts[n] for n in events if n != by and len(events[n].days)}
    return PeriodComparison(tagging, bursts.first, amounts[by], also_shown).trends(earlier, recent)


def _recent_period(days: Days, span: Period, chosen: Selection, length: int | None) -> Period:
    last = chosen.until or span.last
    if length is not None:
        if length < 1 or chosen.since:
            raise UsageError(
                Option("days"), " takes 1 or more, and goes without ", Option("since"), "."
            )
        return Period.ending(last, length)
    if chosen.since:
        return Period(chosen.since, max(last, chosen.since))
    return latest_period(days, Period(span.first, last))


def _earlier_period(recent: Period, chosen: Selection) -> Period:
    last = chosen.until or recent.previous().last
    earlier = Period(chosen.since, last) if chosen.since else Period.ending(last, recent.days)
    if not earlier.first <= earlier.last < recent.first:
        raise UsageError(f"The earlier period must end before the recent one, which is {recent}.")
    return earlier
