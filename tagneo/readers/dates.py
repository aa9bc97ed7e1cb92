"""Dates and times as exports write them. What cannot be read raises ValueError."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache, lru_cache

from tagneo.errors import InputError
from tagneo.messages import Message, Option
from tagneo.readers.options import DateOrder

_NO_DATE = re.compile(r"|0|-|#?n/?a|nat|nan|null|none|\\n|0000-00-00.*", re.IGNORECASE)
_NUMBER = re.compile(r"\d+(\.\d+)?")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(\d\d?) ?[-/.] ?(\d\d?) ?[-/.] ?(\d{4}|\d\d)\b")
_CLOCK = re.compile(
    r"(?:^|[\sT:,])(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"(?:\s*(?P<half>[ap])\.?m\b\.?)?(?:\s*(?P<zone>Z|UTC?|GMT|[ECMP][SD]T|CES?T|BST)\b)?"
    r"(?:\s*(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?\b)?",
    re.IGNORECASE,
)
_ZONE_HOURS = {"BST": 1, "CET": 1, "CEST": 2, "EDT": -4, "EST": -5, "CDT": -5, "CST": -6}
_ZONE_HOURS |= {"MDT": -6, "MST": -7, "PDT": -7, "PST": -8}
_ENGLISH = "january february march april may june july august september october november december"
_LANGUAGES = ("en", "de", "fr", "es", "pt", "it", "nl", "sv", "da", "nb", "pl", "hu", "ru")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_DOUBT = "could have the day or the month first"


class DateOrderError(InputError):
    """No date in a column shows whether the day or the month comes first."""


class _DoubtfulError(Exception):
    pass


def order_of(texts: Iterable[str], source: str, usual: DateOrder | None = None) -> DateOrder | None:
    """Whether a column's dates put the day or the month first; `usual` if they do not show it."""
    votes = dict.fromkeys(DateOrder, 0)
    doubtful = ""
    for found in filter(None, map(_YEAR_LAST.match, texts)):
        first, second = int(found[1]), int(found[2])
        if first > 12 >= second:
            votes[DateOrder.DAY_FIRST] += 1
        elif second > 12 >= first:
            votes[DateOrder.MONTH_FIRST] += 1
        elif first != second and first <= 12:
            doubtful = doubtful or found[0]
    if len(set(votes.values())) > 1:
        return max(votes, key=votes.__getitem__)
    if doubtful and not usual:
        raise DateOrderError(
            Message(
                f"dates such as {doubtful} {_DOUBT}: give ",
                Option("date_order", "dmy"),
                " or ",
                Option("date_order", "mdy"),
                ".",
            ),
            source,
        )
    return usual


def day_of(text: str, order: DateOrder | None = None) -> str:
    """The day as YYYY-MM-DD, in the time zone that it is written in; empty for no date."""
    moment = moment_of(text, order)
    return moment.date().isoformat() if moment else ""


def moment_of(text: str, order: DateOrder | None = None) -> datetime | None:
    """The date and time, with its zone if it names one; None for an empty cell or a placeholder."""
    text = text.strip()
    try:
        moment = _parse(text, order)
    except _DoubtfulError:
        raise ValueError(f"the date {text} {_DOUBT}: give the date order, dmy or mdy") from None
    except ValueError, OverflowError:
        if _NO_DATE.fullmatch(text):
            return None
        raise ValueError(f"“{text[:40]}” is not a date") from None
    # Year 1 is how .NET and Go write "never".
    return moment if moment.year > 1 else None


def _parse(text: str, order: DateOrder | None) -> datetime:
    if text[4:5] == "-" and text[10:11] in ("", "T", " "):
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            pass
    if len(text) > 100:
        raise ValueError
    if _NUMBER.fullmatch(text):
        return _from_number(text)
    if text[8:9] == "T" and text[:8].isdigit():
        return datetime.fromisoformat(text)
    if clock := _CLOCK.search(text):
        rest = f"{text[: clock.start()]} {text[clock.end() :]}"
        return datetime.combine(_date(rest.strip(), order), _time(clock))
    return datetime.combine(_date(text, order), time())


def _from_number(text: str) -> datetime:
    number, digits = float(text), len(text.partition(".")[0])
    if digits == 5:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if digits in (8, 14) and text.startswith(("18", "19", "20")):
        return datetime.strptime(text[:digits].ljust(14, "0"), "%Y%m%d%H%M%S")
    if digits not in (9, 10, 12, 13, 16, 19):
        raise ValueError
    while number >= 1e11:  # milli-, micro- or nanoseconds
        number /= 1000
    return _EPOCH + timedelta(seconds=number)


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + 12 * (clock["half"].lower() == "p")
    zone = None
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        zone = timezone(offset if clock["sign"] == "+" else -offset)
    elif clock["zone"]:
        zone = timezone(timedelta(hours=_ZONE_HOURS.get(clock["zone"].upper(), 0)))
    return time(hour, int(clock["minute"]), int(clock["second"] or 0), tzinfo=zone)


@lru_cache(maxsize=2**15)
def _date(text: str, order: DateOrder | None) -> date:
    if found := _YEAR_FIRST.match(text):
        return date(*map(int, found.groups()))
    if found := _YEAR_LAST.match(text):
        day, month = int(found[1]), int(found[2])
        if order is None and day != month and max(day, month) <= 12:
            raise _DoubtfulError
        if order == DateOrder.MONTH_FIRST or (order is None and month > 12):
            day, month = month, day
        return date(_year(found[3]), month, day)
    day_text, year_text = sorted(re.findall(r"\d+", text), key=len)
    return date(_year(year_text), _month(re.findall(r"[^\W\d]{3,}", text.lower())), int(day_text))


def _year(text: str) -> int:
    if len(text) not in (2, 4):
        raise ValueError
    return int(text) if len(text) == 4 else datetime.strptime(text, "%y").year


def _month(words: list[str]) -> int:
    # From the end, since a weekday comes first, and "mar." is Tuesday in French.
    for word in reversed(words):
        for language in _LANGUAGES:
            months = [n for n, name in _month_names(language).items() if name.startswith(word)]
            if len(months) == 1:
                return months[0]
    raise ValueError


@cache
def _month_names(language: str) -> dict[int, str]:
    if language == "en":
        return dict(enumerate(_ENGLISH.split(), 1))
    from babel.dates import get_month_names

    return {n: name.lower() for n, name in get_month_names(locale=language).items()}
