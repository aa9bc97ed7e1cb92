"""Which views are moves: each visitor's views in order of time, linked to the article before."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tagneo.analysis.visits.pages import NO_REFERRER, OTHER_PAGE, OTHER_SITE
from tagneo.matrices import Mask

type Records = NDArray[np.void]
type Hashes = NDArray[np.uint64]

NOBODY = -1  # in place of an article
SECOND = 10**6  # times are microseconds since 1970, in UTC
MINUTE, DAY = 60 * SECOND, 86_400 * SECOND
MINUTES_A_DAY = DAY // MINUTE
USUAL_TIMEOUT = 30 * 60  # seconds

# `traced` says that the view's next step could be seen. An `earlier` view comes from another import
# and is only here to complete its visit.
_FLAGS = [("traced", "?"), ("earlier", "?")]
# A `visitor` or `session` of 0 is unknown. An `article` or `referrer` below 0 is a code of `pages`.
VIEW = np.dtype(
    [
        *[("visitor", "<u8"), ("session", "<u4"), ("time", "<i8"), ("digest", "<u8")],
        *[("article", "<i4"), ("referrer", "<i4"), *_FLAGS],
    ]
)
# `before` is the article that the visitor came from. The rest says how well that is known: `gap` is
# the seconds since the visitor's previous instant, and `crowd` weighs the views at both instants.
RECEIPT = np.dtype([("digest", "<u8"), ("before", "<i4"), ("gap", "<f4"), ("crowd", "<u2")])
LINK = np.dtype([("receipt", RECEIPT), ("minute", "i8"), ("article", "i4"), *_FLAGS])


def hash_texts(texts: Sequence[str] | NDArray[Any]) -> Hashes:
    """A number for each text, and 0 for an empty one. It has no key: never store it as it is."""
    codes, distinct = pd.factorize(np.asarray(texts, dtype=object))
    hashes = pd.util.hash_array(distinct, categorize=False)
    return np.where(distinct == "", np.uint64(0), hashes)[codes]


def rehash(values: Hashes) -> Hashes:
    """Scramble the bits of each number, so that hashes can be combined with XOR."""
    return pd.util.hash_array(values)


def fingerprints(views: Records, articles: Hashes) -> Hashes:
    """The same number for one visitor, article and second, since many exports drop fractions."""
    codes = views["article"]
    subject = np.where(codes >= 0, articles[np.maximum(codes, 0)], codes == OTHER_PAGE)
    seconds = (views["time"] // SECOND).astype(np.uint64)
    return rehash(rehash(views["visitor"] ^ rehash(seconds)) ^ subject)


def with_digests(views: Records, articles: Hashes) -> Records:
    """One file's views, each given the same digest in any file that holds it.

    Repeats within the file are numbered, so that they all count, and count once.
    """
    digests = fingerprints(views, articles)
    order = np.argsort(digests, kind="stable")
    ordered, places = digests[order], np.arange(len(order))
    places -= np.maximum.accumulate(places * (ordered != np.roll(ordered, 1)))
    digests[order] += places.astype(np.uint64)
    views["digest"] = digests
    return views


def merge_files(files: list[Records]) -> Records:
    """Each view once, by visitor and time. Empties `files`, to save memory.

    Views at one instant keep their order.
    """
    files.sort(key=lambda views: views["time"].min(initial=np.iinfo(np.int64).max))
    several = len(files) > 1
    views = np.concatenate(files) if several else files[0]
    files.clear()
    if several:
        views = views[np.sort(np.unique(views["digest"], return_index=True)[1])]
    return views[np.lexsort((views["time"], views["visitor"]))]


def is_listing_page(views: Records) -> Mask:
    """The views of home and section pages, reached within the site. They do not break a chain."""
    passed: Mask = (views["article"] == OTHER_PAGE) & (views["referrer"] != OTHER_SITE)
    return passed


def link_views(views: Records, timeout: float | None = None) -> Records:
    """Each view of a known article, linked to the article before. `views` are from `merge_files`.

    The referrer decides if it is known, else the session, else a pause of 30 minutes. A `timeout`
    in seconds takes the place of the last two, and a longer pause is never a move.
    """
    kept = ~is_listing_page(views)
    visit, timed_out = (column[kept] for column in _visits(views, timeout))
    article, referrer = views["article"][kept], views["referrer"][kept]
    previous = np.where(_repeats(visit), np.roll(article, 1), NOBODY)
    before = np.where(np.isin(referrer, (NO_REFERRER, OTHER_PAGE)), previous, referrer)
    # A browser sends the same referrer again when a page is reloaded.
    before[(before < 0) | (before == article) | (previous == article) | timed_out] = NOBODY

    links = np.empty(len(article), LINK)
    links["article"], links["minute"] = article, views["time"][kept] // MINUTE
    links["traced"], links["earlier"] = views["traced"][kept], views["earlier"][kept]
    receipts = links["receipt"]
    receipts["digest"], receipts["before"] = views["digest"][kept], before
    # A known article weighs more, so that a receipt is revised when a missing one has arrived.
    weights = np.int8(1) + (article >= 0) + (referrer >= 0)
    del visit, previous, before, referrer
    _set_gaps_and_crowds(receipts, _pauses(views["visitor"][kept], views["time"][kept]), weights)
    return links if (known := article >= 0).all() else links[known]


def _repeats(values: NDArray[Any]) -> Mask:
    """Which values equal the one before."""
    same: Mask = values == np.roll(values, 1)
    same[:1] = False
    return same


def _pauses(visitors: Hashes, times: NDArray[np.int64]) -> NDArray[np.float32]:
    """Whole seconds since the visitor's previous view, or infinity if there is none."""
    pauses = np.diff(times // SECOND, prepend=0).astype(np.float32)
    pauses[~_repeats(visitors) | (visitors == 0)] = np.inf
    return pauses


def _visits(views: Records, timeout: float | None) -> tuple[NDArray[np.int32], Mask]:
    """The number of each view's visit, and which views follow a pause longer than `timeout`."""
    pauses, session = _pauses(views["visitor"], views["time"]), views["session"]
    goes_on = pauses <= (timeout or USUAL_TIMEOUT)
    if timeout is None:
        goes_on = np.where((session != 0) & (np.roll(session, 1) != 0), _repeats(session), goes_on)
    seen_before = np.isfinite(pauses)
    timed_out = seen_before & ~goes_on & (timeout is not None)
    return np.cumsum(~(goes_on & seen_before), dtype=np.int32), timed_out


def _set_gaps_and_crowds(
    receipts: Records, pauses: NDArray[np.float32], weights: NDArray[Any]
) -> None:
    """Fill in the two fields of each receipt that say how well its move is known."""
    instant = np.cumsum(pauses > 0, dtype=np.int32) - 1
    gaps = pauses[pauses > 0]
    crowds = np.bincount(instant, weights).astype(np.float32)
    crowds += np.roll(crowds, 1) * np.isfinite(gaps)
    receipts["gap"], receipts["crowd"] = gaps[instant], np.minimum(crowds, 2**16 - 1)[instant]


def batches(links: Records, articles: Hashes, size: int) -> Iterator[Records]:
    """Split views into batches of about `size`, by article, so that few articles are in two.

    An article's views of one day are never split.
    """
    rank = np.argsort(np.argsort(articles))
    cells = (rank[links["article"]] << 32) + links["minute"] // MINUTES_A_DAY
    order = np.argsort(cells, kind="stable")
    cells = cells[order]
    cuts = np.unique(np.searchsorted(cells, cells[::size]))[1:]
    return (links[rows] for rows in np.split(order, cuts) if len(rows))
