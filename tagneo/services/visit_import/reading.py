"""Reads every file into memory, with pages matched to articles and visitors reduced to numbers."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
import pandas as pd

from tagneo.analysis.visits import chains, pages
from tagneo.analysis.visits.chains import DAY, Records
from tagneo.errors import InputError
from tagneo.matrices import Ints
from tagneo.messages import Message, Option
from tagneo.progress import working
from tagneo.readers.visits import Requests, ViewFile
from tagneo.readers.visits.records import TABLE
from tagneo.services.visit_import.summary import FileRead, Miss, VisitSummary

MISSES_NAMED = 10
MISSES_TRACKED = 200_000
MOST_SEGMENTS = 20  # an export with more is not about one group of readers
MOST_VIEWS_AT_ONCE = 1000  # by one visitor, of one page, at one instant
_PRODUCTS = {"ga4": "GA4", "matomo": "Matomo", "plausible": "Plausible", "parsely": "Parse.ly"}


class Export(NamedTuple):
    """One file's totals. `rows` has `article, referrer, day, days, count`, by the last day."""

    file: str
    source: str
    traced: bool
    segments: frozenset[str]
    rows: pd.DataFrame


@dataclass
class FileContents:
    """`logs` has, for each source, the single views of each of its files."""

    logs: dict[str, list[Records]] = field(default_factory=dict)
    exports: list[Export] = field(default_factory=list)
    summary: VisitSummary = field(default_factory=VisitSummary)
    misses: Counter[str] = field(default_factory=Counter)


def read_files(
    files: Iterable[ViewFile], articles: pd.DataFrame, portal: str, source: str | None
) -> FileContents:
    """Read all the files, matching their pages to `articles`, which has `id` and `url`."""
    ids = articles["id"].tolist()
    matcher, hashes = pages.PageMatcher(ids, articles["url"].tolist()), chains.hash_texts(ids)
    read, left_out = FileContents(), Counter[str]()
    summary = read.summary
    for file in files:
        with working(f"Reading {file.source}"):
            _read_file(file, source or _source_of(file), matcher, hashes, read)
        left_out += file.left_out
        summary.rejections += file.rejected
        summary.files.append(FileRead(file.source, file.format, file.understood))
        if not (summary.matched or matcher.has_urls) and any("/" in miss for miss in read.misses):
            raise InputError(
                Message(
                    f"its pages are URLs, and no article of {portal} has one. Import the articles"
                    " again with their URLs, or name a column of article ids with ",
                    Option("page_column"),
                    ".",
                ),
                file.source,
            )
    summary.matched_share = summary.matched / max(summary.requests, 1)
    summary.left_out, summary.rejected = dict(sorted(left_out.items())), len(summary.rejections)
    commonest = sorted(read.misses.items(), key=lambda miss: (-miss[1], miss[0]))
    summary.misses = [Miss(*miss) for miss in commonest[:MISSES_NAMED]]
    return read


def _source_of(file: ViewFile) -> str:
    """What measured the views. If a table's columns do not show that, its name may."""
    named = re.search("|".join(_PRODUCTS), PurePath(file.source).name.casefold())
    return _PRODUCTS[named[0]] if named and file.kind == TABLE else file.kind


def _read_file(
    file: ViewFile,
    source: str,
    matcher: pages.PageMatcher,
    hashes: chains.Hashes,
    read: FileContents,
) -> None:
    views, totals, segments, traced = [], [], set[str](), False
    for requests in file.chunks:
        if not requests.pages:
            continue
        articles = matcher.find_all(requests.pages)
        _count_matches(requests, articles, file, read)
        referrers = np.full(len(articles), pages.NO_REFERRER)
        if requests.referrers is not None:
            referrers, traced = matcher.find_referrers(requests.referrers), True
        if _are_totals(requests):
            totals.append(_totals(requests, articles, referrers))
            segments.update(filter(None, requests.segments or ()))
        else:
            views.append(_views(requests, articles, referrers, file))
    if views:
        whole = np.concatenate(views)
        views.clear()
        if len(whole):
            read.logs.setdefault(source, []).append(chains.with_digests(whole, hashes))
    if totals:
        # Totals split in another way describe the same readers, so they are another source.
        split = {pair.partition("=")[0] for segment in segments for pair in segment.split(";")}
        by = " and ".join(sorted(split) + ["referrer"] * traced)
        name = f"{source} totals by {by}" if by else f"{source} totals"
        few = frozenset(segments if len(segments) <= MOST_SEGMENTS else ())
        read.exports.append(Export(file.source, name, traced, few, pd.concat(totals)))


def _are_totals(requests: Requests) -> bool:
    """Whether rows are totals. A visitor's counts by day are too, since they show no order."""
    if requests.views is None:
        return False
    return requests.visitors is None or not (requests.times % DAY).any()


def _totals(requests: Requests, articles: Ints, referrers: Ints) -> pd.DataFrame:
    days = 1 if requests.days is None else requests.days
    cell = {
        "article": articles,
        "referrer": np.where((referrers < 0) | (referrers == articles), chains.NOBODY, referrers),
        "day": requests.times // DAY + days - 1,
        "days": days,
    }
    rows = pd.DataFrame(cell | {"count": requests.views})[articles >= 0]
    return rows.groupby(list(cell))["count"].sum().reset_index()


def _views(requests: Requests, articles: Ints, referrers: Ints, file: ViewFile) -> Records:
    views = np.zeros(len(articles), chains.VIEW)
    views["time"], views["article"], views["referrer"] = requests.times, articles, referrers
    if requests.visitors is not None:
        views["visitor"] = chains.hash_texts(requests.visitors)
    if requests.sessions is not None:
        views["session"] = chains.hash_texts(requests.sessions).astype(np.uint32)
    views["traced"] = (views["visitor"] != 0) | (requests.referrers is not None)
    if requests.views is not None:
        if (most := requests.views.max()) > MOST_VIEWS_AT_ONCE:
            raise InputError(
                Message(
                    f"one row gives a visitor {most:,} views at one instant."
                    " If the rows are totals, add ",
                    Option("visitor_column", ""),
                    ". If that column is not views, add ",
                    Option("views_column", ""),
                    ".",
                ),
                file.source,
            )
        views = views.repeat(requests.views)
    return views.compress(views["article"] != pages.ASSET)


def _count_matches(requests: Requests, articles: Ints, file: ViewFile, read: FileContents) -> None:
    weights = np.ones(len(articles), np.int64) if requests.views is None else requests.views
    is_page = articles != pages.ASSET
    file.left_out["assets"] += int(weights[~is_page].sum())
    read.summary.requests += int(weights[is_page].sum())
    read.summary.matched += int(weights[articles >= 0].sum())
    missed = np.flatnonzero(is_page & (articles < 0))
    for row, weight in zip(missed.tolist(), weights[missed].tolist(), strict=True):
        # Without the query, which may say who asked.
        read.misses[requests.pages[row].partition("?")[0][:200]] += weight
    if len(read.misses) > MISSES_TRACKED:
        read.misses = Counter(dict(read.misses.most_common(MISSES_TRACKED // 2)))
