"""The two periods that trends compare."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
from numpy.typing import NDArray

from tagneo.matrices import Mask

type Days = NDArray[np.datetime64]

SHORTEST = 28  # days: whole weeks, since each weekday has its own subjects
ENOUGH = 500  # articles in a period
STRAY_GAP = np.timedelta64(365, "D")
STRAY_SHARE = 0.01


@dataclass(frozen=True)
class Period:
    """A range of days, which includes the first and the last."""

    first: date
    last: date

    @classmethod
    def ending(cls, last: date, days: int) -> Period:
        """The period of so many days that ends on `last`."""
        return cls(last - timedelta(min(days, last.toordinal()) - 1), last)

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def previous(self) -> Period:
        """The period of the same length that ends just before this one."""
        return Period.ending(date.fromordinal(max(self.first.toordinal() - 1, 1)), self.days)

    def holds(self, days: Days) -> Mask:
        """Which of the days are in the period."""
        return (days >= np.datetime64(self.first)) & (days <= np.datetime64(self.last))

    def __str__(self) -> str:
        return f"{self.first} to {self.last}"


def span_of(days: Days) -> Period | None:
    """The period that these days cover, or None if there are none.

    A few mistyped or placeholder dates that lie a year or more from the rest are left out.
    """
    days = np.sort(days[~np.isnat(days)])
    if not len(days):
        return None
    starts = np.flatnonzero(np.diff(days) > STRAY_GAP) + 1
    few = max(STRAY_SHARE * len(days), len(days) > 10)
    first = starts[starts <= few].max(initial=0)
    end = starts[len(days) - starts <= few].min(initial=len(days))
    return Period(days[first].item(), days[end - 1].item())


def latest_period(days: Days, span: Period) -> Period:
    """The default recent period for trends: the last four weeks of `span`, or more.

    Its length is doubled until it and the period before have enough of `days`, up to half of
    `span`.
    """
    longest, length = max(span.days // 2, 1), SHORTEST
    while length < longest:
        period = Period.ending(span.last, length)
        if min(period.holds(days).sum(), period.previous().holds(days).sum()) >= ENOUGH:
            return period
        length *= 2
    return Period.ending(span.last, longest)
