"""From the cells of a log or table to `Requests`."""

import re
from collections.abc import Sequence
from itertools import compress

import numpy as np

from tagneo.matrices import Ints, Mask
from tagneo.readers.visits.records import Cells, Requests, ViewFile
from tagneo.readers.visits.request_filter import page_views_in
from tagneo.readers.visits.times import UNREADABLE

_WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[,.'’\s]\d{3}){1,3}|\d{1,12})(?:[.,]0{1,2})?", re.ASCII)
_WITH_EXPONENT = re.compile(r"\d(?:\.\d{1,12})?e\+?0?\d", re.IGNORECASE)  # R writes 100000 as 1e+05


def requests_of(
    lines: Sequence[int], cells: Cells, times: Ints, file: ViewFile, days: Ints | None = None
) -> Requests:
    """The page views by people among these rows. The others are left out or rejected in `file`."""
    kept = page_views_in(cells, file.left_out)
    views = _numbers(cells["views"]) if "views" in cells else None
    for key, values, expected in (
        ("time", times, "a date or a time"),
        ("views", views, "a number of views"),
    ):
        if values is not None:
            for row in np.flatnonzero(kept & (values == UNREADABLE)).tolist():
                file.reject(lines[row], f"“{cells[key][row][:40]}” is not {expected}")
                kept[row] = False

    def column(key: str) -> list[str] | None:
        return _kept(cells[key], kept) if key in cells else None

    pages, visitors = _kept(cells["page"], kept), column("visitor")
    return Requests(
        pages,
        times[kept],
        [""] * len(pages) if visitors is None and views is None else visitors,
        None if views is None else views[kept],
        column("referrer"),
        column("session"),
        None if days is None else days[kept],
        column("segment"),
    )


def _kept(texts: list[str], kept: Mask) -> list[str]:
    return texts if kept.all() else list(compress(texts, kept.tolist()))


def _numbers(texts: list[str]) -> Ints:
    numbers = {text: _number(text) for text in set(texts)}
    return np.fromiter(map(numbers.__getitem__, texts), np.int64, len(texts))


def _number(text: str) -> int:
    if _WITH_EXPONENT.fullmatch(text):
        return round(float(text))
    found = _WHOLE_NUMBER.fullmatch(" ".join(text.split()) or "0")
    return int(re.sub(r"\D", "", found[1])) if found else UNREADABLE
