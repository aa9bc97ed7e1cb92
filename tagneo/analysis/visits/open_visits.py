"""The visits at either end of a log, which the log before or after it may continue."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tagneo.analysis.visits.chains import (
    MINUTE,
    VIEW,
    Hashes,
    Records,
    fingerprints,
    is_listing_page,
)
from tagneo.analysis.visits.increments import keyed_hashes
from tagneo.analysis.visits.pages import UNKNOWN_ARTICLE


def open_visits(views: Records, files: list[tuple[int, int]], reach: int) -> Records:
    """Each visitor's first and last views that lie within `reach` of the files' starts and ends.

    `files` has each file's first and last time. Where one follows another at once, nothing is open.
    """
    times, rows = np.ascontiguousarray(views["time"]), [np.empty(0, np.int64)]
    for first, last in _joined(files):
        for low, high, at_end in ((first, first + reach, False), (last - reach, last, True)):
            near = np.flatnonzero((times >= low) & (times <= high))
            near = near[views["visitor"][near] != 0][:: -1 if at_end else 1]
            for some in (near, near[~is_listing_page(views[near])]):
                rows.append(some[np.unique(views["visitor"][some], return_index=True)[1]])
    found: Records = views[np.unique(np.concatenate(rows))]
    return found.compress(~found["earlier"])


def _joined(files: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The files' time ranges, with those that overlap or touch made into one."""
    joined: list[tuple[int, int]] = []
    for first, last in sorted(files):
        if joined and first <= joined[-1][1] + MINUTE:
            joined[-1] = joined[-1][0], max(joined[-1][1], last)
        else:
            joined.append((first, last))
    return joined


def pseudonymise(views: Records, articles: Hashes, key: bytes) -> Records:
    """The views as they may be stored: with keyed hashes in place of visitors and sessions."""
    hidden = views.copy()
    hidden["digest"] -= fingerprints(views, articles)  # leaves only the number of the repeat
    for field in ("visitor", "session"):
        hidden[field] = _keyed(views[field], key)
    return hidden


def unpack_visits(named: list[str], content: bytes, ids: pd.Index) -> Records:
    """Stored open visits as views, with their articles numbered by their place in `ids`."""
    views = np.frombuffer(content, VIEW).copy()
    places = ids.get_indexer(pd.Index(named, dtype=ids.dtype))
    places[places < 0] = UNKNOWN_ARTICLE
    for field in ("article", "referrer"):
        known = views[field] >= 0
        views[field][known] = places[views[field][known]]
    return views


def continued_views(hidden: Records, nearby: Records, articles: Hashes, key: bytes) -> Records:
    """The stored (`hidden`) views whose visitors also have views in `nearby`, without repeats."""
    hidden = hidden.copy()
    hidden["session"] = _reidentified(hidden["session"], nearby["session"], key)
    hidden["visitor"] = _reidentified(hidden["visitor"], nearby["visitor"], key)
    views = hidden[np.isin(hidden["visitor"], nearby["visitor"])]
    views["digest"] += fingerprints(views, articles)
    views["earlier"] = True
    return views[~np.isin(views["digest"], nearby["digest"])]


def _keyed(values: NDArray[Any], key: bytes) -> NDArray[Any]:
    return np.where(values == 0, values, keyed_hashes(values, key).astype(values.dtype))


def _reidentified(hidden: NDArray[Any], candidates: NDArray[Any], key: bytes) -> NDArray[Any]:
    """Replace each keyed hash by the candidate that has that hash, if there is one."""
    candidates = np.unique(candidates)
    hashes, firsts = np.unique(_keyed(candidates, key), return_index=True)
    places = np.minimum(np.searchsorted(hashes, hidden), len(hashes) - 1)
    return np.where(hashes[places] == hidden, candidates[firsts][places], hidden)
