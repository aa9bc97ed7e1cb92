"""Millions of times at once, as microseconds since 1970. A time without a zone is taken as UTC."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache

import numpy as np
import pandas as pd

from tagneo.matrices import Ints
from tagneo.readers.dates import moment_of
from tagneo.readers.options import DateOrder

UNREADABLE = np.iinfo(np.int64).min
SECOND, DAY = 10**6, 86_400 * 10**6
LOG_TIME = r"\d\d/\w\w\w/\d\d\d\d:\d\d:[0-5]\d:[0-6]\d [+-]\d\d\d\d"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LOG_TIME = re.compile(LOG_TIME, re.ASCII)
_UNIX_SECONDS = re.compile(r"1\d{9}(?:\.\d+)?", re.ASCII)
_UNIX_FRACTIONS = re.compile(r"1\d{9}(?:\d{3}){1,3}", re.ASCII)
_DATE_AND_HOUR = re.compile(r"20\d\d[01]\d[0-3]\d[0-2]\d(?:[0-5]\d)?")  # GA4's 2024013114


def instants_of(texts: list[str], order: DateOrder | None = None) -> Ints:
    """The times as microseconds since 1970, with `UNREADABLE` for each text that is not a time."""
    codes, distinct = pd.factorize(np.array(texts, dtype=object))
    instants = _in_bulk(distinct.tolist())
    for place in np.flatnonzero(instants == UNREADABLE):
        instants[place] = instant_of(distinct[place], order)
    return instants[codes]


def _in_bulk(texts: list[str]) -> Ints:
    """Parse the usual forms all at once: Unix time, ISO 8601 and that of access logs."""
    if all(map(_UNIX_SECONDS.fullmatch, texts)):
        return np.array([round(float(text) * SECOND) for text in texts], dtype=np.int64)
    if all(map(_UNIX_FRACTIONS.fullmatch, texts)):
        return np.array([text[:16].ljust(16, "0") for text in texts], dtype=np.int64)
    if all(map(_LOG_TIME.fullmatch, texts)):
        return log_instants(texts)
    dated = [text.removesuffix(" UTC") if text[4:8:3] == "--" else "" for text in texts]
    moments = pd.to_datetime(dated, format="ISO8601", utc=True, errors="coerce")
    return np.array(moments.tz_localize(None).as_unit("us"), dtype=np.int64)


def log_instants(texts: Sequence[str]) -> Ints:
    """The times of texts that all match `LOG_TIME`, such as 31/Jan/2026:10:00:05 +0100."""
    letters = np.frombuffer("".join(texts).encode(), np.uint8).reshape(len(texts), -1)
    digits = letters[:, [12, 13, 15, 16, 18, 19]].astype(np.int64) - ord("0")
    seconds = digits @ [36_000, 3_600, 600, 60, 10, 1]
    # The day and the zone seldom change, so they are read once for each run of lines.
    days = np.delete(letters, slice(12, 20), axis=1)
    starts = np.flatnonzero(np.r_[True, (days[1:] != days[:-1]).any(axis=1)])
    firsts = [_midnight(texts[row][:11], texts[row][21:]) for row in starts.tolist()]
    midnights = np.repeat(firsts, np.diff(starts, append=len(texts)))
    unreadable = (midnights == UNREADABLE) | (seconds * SECOND > DAY)
    return np.asarray(np.where(unreadable, UNREADABLE, midnights + seconds * SECOND))


@lru_cache(maxsize=2**12)
def _midnight(day: str, zone: str) -> int:
    return instant_of(f"{day}:00:00:00 {zone}")


def instant_of(text: str, order: DateOrder | None = None, *, as_written: bool = False) -> int:
    """One time in microseconds. `as_written` ignores the zone, so a date stays the day it names."""
    if _DATE_AND_HOUR.fullmatch(text):
        text = text.ljust(14, "0")
    try:
        moment = moment_of(text, order)
    except ValueError:
        return UNREADABLE
    if moment is None:
        return UNREADABLE
    if as_written or not moment.tzinfo:
        moment = moment.replace(tzinfo=UTC)
    return (moment - _EPOCH) // timedelta(microseconds=1)
