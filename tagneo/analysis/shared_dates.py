"""The dates that two portals have in common."""

from datetime import date, timedelta

import pandas as pd

from tagneo.analysis.periods import Period


def span_of(published: pd.Series[pd.Timestamp]) -> Period | None:
    """The first and the last day, or None if there is no date. Future dates do not count."""
    days = published[published < pd.Timestamp(date.today() + timedelta(2))]
    return Period(days.min().date(), days.max().date()) if len(days) else None


def overlap(one: Period | None, other: Period | None) -> Period | None:
    """The days that are in both spans, if any."""
    if one is None or other is None:
        return None
    shared = Period(max(one.first, other.first), min(one.last, other.last))
    return shared if shared.first <= shared.last else None


def apart(first: str, one: Period, second: str, other: Period, how: str = "do not overlap") -> str:
    """The note for two portals whose dates do not overlap."""
    return (
        f"The dates of {first} ({one}) and {second} ({other}) {how}, so a difference"
        " may come from the news of the time, not from what they choose to cover."
    )
