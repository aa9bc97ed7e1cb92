"""The days that a total covers: from a cell, the file's name or comments, or an option."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from tagneo.errors import UsageError
from tagneo.readers.dates import day_of

_YEAR_OR_MONTH = re.compile(r"(20\d\d|19\d\d)(?:[-/]?(0[1-9]|1[0-2]))?")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DAY = re.compile(
    rf"(?<![\d])(?:20\d\d-\d\d-\d\d|20\d{{6}}|{_MONTH}[- ]\d\d?,?[- ]20\d\d)(?!\d)", re.IGNORECASE
)
# Matomo names its files "Export _ Page URLs _ March 1 – 14, 2026.csv".
_MATOMO_NAME = re.compile(r"Export _ .+ _ (?:week )?(.+?)(?: ?\(\d+\))?\.[a-z.]+")
_MATOMO_RANGE = re.compile(
    rf"({_MONTH}) (\d\d?) ?[–-] ?({_MONTH} )?(\d\d?), (\d{{4}})", re.IGNORECASE
)
_NAMED_MONTH = re.compile(rf"({_MONTH}) (\d{{4}})", re.IGNORECASE)


class ReportPeriod(NamedTuple):
    """The days that an analytics export covers, both ends included."""

    first: date
    last: date

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def __str__(self) -> str:
        return str(self.first) if self.days == 1 else f"{self.first} to {self.last}"


def period_option(text: str) -> ReportPeriod:
    """The period that the user gave: a day, a month, a year, or two of those around two dots."""
    ends = [_calendar_unit(end.strip()) or _day(end) for end in text.split("..")]
    if len(ends) <= 2 and ends[0] and ends[-1] and ends[0].first <= ends[-1].last:
        return ReportPeriod(ends[0].first, ends[-1].last)
    if period := period_between_dates(text):
        return period
    raise UsageError(
        f"“{text}” is not a period. Write a day, a month, or the first and the last day:"
        " 2026-03-14, 2026-03 or 2026-03-01..2026-03-14."
    )


def period_of_cell(text: str) -> ReportPeriod | None:
    """The year, month or range that a cell names, if it names more than a day."""
    return _calendar_unit(text) or period_between_dates(text)


def period_in_name(name: str) -> ReportPeriod | None:
    """The period in a file's name. A single date gives none, as it may be the day of the export."""
    if (period := period_between_dates(name)) or not (matomo := _MATOMO_NAME.fullmatch(name)):
        return period
    if found := _MATOMO_RANGE.fullmatch(matomo[1]):
        month, first, last_month, last, year = found.groups()
        return period_between_dates(
            f"{month} {first} {year} {last_month or month + ' '}{last} {year}"
        )
    return _calendar_unit(matomo[1]) or _day(matomo[1])


def period_between_dates(text: str) -> ReportPeriod | None:
    """From the last but one date in the text to the last, if it has two and they are in order."""
    ends = [day for day in map(_day, _DAY.findall(text)) if day][-2:]
    return (
        ReportPeriod(ends[0].first, ends[1].last) if len(ends) == 2 and ends[0] <= ends[1] else None
    )


def _calendar_unit(text: str) -> ReportPeriod | None:
    if (named := _NAMED_MONTH.fullmatch(text)) and (day := _day(f"1 {named[0]}")):
        text = f"{day.first:%Y-%m}"
    if not (found := _YEAR_OR_MONTH.fullmatch(text)):
        return None
    year, first, last = int(found[1]), int(found[2] or 1), int(found[2] or 12)
    return ReportPeriod(date(year, first, 1), date(year, last, monthrange(year, last)[1]))


def _day(text: str) -> ReportPeriod | None:
    with suppress(ValueError):
        day = date.fromisoformat(day_of(text))
        return ReportPeriod(day, day)
    return None
