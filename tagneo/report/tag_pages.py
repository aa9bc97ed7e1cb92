"""What each tag's page shows, for as many tags as there is room for."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import scipy

from tagneo.matrices import Floats, Ints, Matrix
from tagneo.report.content import PortalContent
from tagneo.report.embedding import size_in_page
from tagneo.report.figures import ENOUGH_VIEWS
from tagneo.report.periods import OUTSIDE, Periods

MOST_PAGES = 12_000  # and their ancestors
NEIGHBOURS = 10
RECENT_ARTICLES = 5
TAGS_SHARE = 0.85  # of the room, at most; headlines get the rest
LONGEST_TITLE = 140
WEB_ADDRESS = re.compile(r"https?://\S{1,500}", re.IGNORECASE)  # no javascript: links
NO_PARENT = -1
# Bytes that a page's parts take, rounded up.
PAGE_BYTES, NEIGHBOUR_BYTES, PERIOD_BYTES, REFERENCE_BYTES = 30, 8, 6, 6


@dataclass(frozen=True)
class TagPages:
    """`columns` has a list for each field of a page, and tags refer to each other by position."""

    columns: dict[str, list[Any]]
    articles: list[list[str]]  # day, title and address
    merged: list[tuple[str, int]]  # a name that was merged, and the tag that absorbed it
    periods: Periods | None
    fewest_articles: int  # a tag with more than this has a page
    tags_with_articles: int

    def __len__(self) -> int:
        return len(self.columns["name"])

    def for_script(self) -> dict[str, Any]:
        """The pages as the page's scripts read them."""
        return {
            "tags": self.columns,
            "articles": self.articles,
            "merged": self.merged,
            "periods": self.periods and self.periods.for_script(),
        }


def tag_pages(portal: PortalContent, room: int, first: Collection[str] = ()) -> TagPages:
    """Pages within about `room` bytes: of the tags named in `first`, and then of the most used.

    A tag's ancestors get theirs with it.
    """
    tagging = portal.tagging
    periods = Periods.spanning(portal.span) if portal.span else None
    history = _history(portal, periods)
    parents, confidence = _parents(portal)
    tags = _with_room(portal, history, parents, room * TAGS_SHARE, first)
    position = pd.Series(np.arange(len(tags)), index=tagging.names[tags])
    renumbered = pd.Index(tags).get_indexer(pd.Index(parents[tags]))
    columns = {
        "name": tagging.names[tags].tolist(),
        "articles": tagging.articles[tags].tolist(),
        "degree": tagging.network.degree[tags].tolist(),
        "parent": renumbered.tolist(),
        "confidence": _rounded(confidence[tags]),
        "neighbours": _heaviest(tagging.network.weights[tags][:, tags]),
        "history": _cells_by_row(history[tags]),
        "next": _next(portal.next_tags, position),
    }
    if portal.visits:
        columns |= _audience(portal.visits.audience.reindex(tagging.keys[tags]))
        observed = _next(portal.visits.next_tags, position)
        columns["observed"] = [int(bool(targets)) for targets in observed]
        columns["next"] = [a or b for a, b in zip(observed, columns["next"], strict=True)]
    of_key = {key: number for number, key in enumerate(tagging.keys[tags])}
    merged = [(name, of_key[key]) for name, key in portal.merged.items() if key in of_key]
    columns["recent"], articles = _recent(portal, tags, room - size_in_page([columns, merged]))
    fewest = int(np.delete(tagging.articles, tags).max(initial=0))
    return TagPages(columns, articles, merged, periods, fewest, sum(map(bool, columns["recent"])))


def _with_room(
    portal: PortalContent, history: Matrix, parents: Ints, room: float, first: Collection[str]
) -> Ints:
    """The tags that get a page, the most used first."""
    tagging = portal.tagging
    sizes = PAGE_BYTES + PERIOD_BYTES * np.diff(history.indptr)
    sizes += 2 * NEIGHBOUR_BYTES * np.minimum(tagging.network.degree, NEIGHBOURS)  # and next tags
    most_used = np.argsort(-tagging.articles, kind="stable")
    chosen = np.zeros(len(tagging), dtype=bool)
    named = most_used[pd.Index(tagging.names[most_used]).isin(first)]
    for tag in [*named, *most_used[:MOST_PAGES]]:
        if room <= 0:
            break
        while tag != NO_PARENT and not chosen[tag]:
            chosen[tag] = True
            room -= sizes[tag] + size_in_page(tagging.names[tag])
            tag = parents[tag]
    return most_used[chosen[most_used]]


def _history(portal: PortalContent, periods: Periods | None) -> Matrix:
    """The number of articles of each tag (rows) in each period (columns)."""
    if periods is None:
        return scipy.sparse.csr_array((len(portal.tagging), 1), dtype=np.int64)
    numbers = periods.numbers(portal.tagging.details["published"])
    dated = np.flatnonzero(numbers != OUTSIDE)
    in_period = scipy.sparse.csr_array(
        (np.ones_like(dated), (dated, numbers[dated])), shape=(len(numbers), len(periods))
    )
    return scipy.sparse.csr_array(portal.tagging.incidence.T @ in_period)


def _parents(portal: PortalContent) -> tuple[Ints, Floats]:
    """Each tag's parent, and the confidence in it as a percentage, if the method gives one."""
    names = pd.Index(portal.tagging.names)
    parents, confidence = np.full(len(names), NO_PARENT), np.full(len(names), np.nan)
    if portal.hierarchy:
        links = portal.hierarchy.links
        children = names.get_indexer(pd.Index(links["child"]))
        parents[children] = names.get_indexer(pd.Index(links["parent"]))
        confidence[children] = links["confidence"] * 100
    return parents, confidence


def _audience(tags: pd.DataFrame) -> dict[str, list[Any]]:
    """Each tag's views, and the percentage of them that led on."""
    views, share = (tags[column].to_numpy(float) for column in ("views", "share_followed"))
    return {
        "views": _rounded(views),
        "followed": _rounded(np.where(views >= ENOUGH_VIEWS, share * 100, np.nan)),
    }


def _rounded(values: Floats) -> list[int | None]:
    return [None if np.isnan(value) else round(value) for value in values.tolist()]


def _cells_by_row(matrix: Matrix) -> list[list[int]]:
    """For each row: a column, its value, the next column and so on."""
    matrix.sort_indices()
    cells = np.column_stack([matrix.indices, matrix.data]).ravel().tolist()
    return [cells[2 * start : 2 * end] for start, end in pairwise(matrix.indptr.tolist())]


def _heaviest(weights: Matrix) -> list[list[int]]:
    """For each tag: its commonest neighbour, the articles that they share, the next and so on."""
    pairs = weights.tocoo()
    order = np.lexsort((pairs.col, -pairs.data, pairs.row))
    cells = np.column_stack([pairs.col, pairs.data])[order].ravel()
    return [
        cells[2 * start : 2 * min(end, start + NEIGHBOURS)].tolist()
        for start, end in pairwise(weights.indptr.tolist())
    ]


def _next(steps: pd.DataFrame | None, position: pd.Series[int]) -> list[list[int]]:
    """For each tag: a target, its chance in thousandths, the next target and so on."""
    targets: list[list[int]] = [[] for _ in position]
    if steps is not None:
        steps = steps.assign(source=steps["source"].map(position), tag=steps["tag"].map(position))
        for source, tag, chance in (
            steps[["source", "tag", "probability"]].dropna().to_numpy().tolist()
        ):
            targets[int(source)] += [int(tag), round(chance * 1000)]
    return targets


def _recent(
    portal: PortalContent, tags: Ints, room: int
) -> tuple[list[list[int]], list[list[str]]]:
    """Each tag's newest articles, as positions in a list of articles, and that list.

    If room is short, a tag's second article counts for less than the first of one nearly as used.
    """
    if room <= 0:
        return [[] for _ in tags], []
    details = portal.tagging.details
    newest = details["published"].sort_values(ascending=False, kind="stable").index.to_numpy()
    by_tag = scipy.sparse.csr_array(portal.tagging.incidence[newest][:, tags].T)
    by_tag.sort_indices()
    articles = newest[by_tag.indices]
    wanted = sorted(
        ((start - end) / 4**rank, tag, article)
        for tag, (start, end) in enumerate(pairwise(by_tag.indptr.tolist()))
        for rank, article in enumerate(articles[start:end][:RECENT_ARTICLES].tolist())
    )
    days = details["published"].to_numpy().astype("datetime64[D]")
    ids, titles, urls = (details[column].to_numpy() for column in ("id", "title", "url"))
    recent: list[list[int]] = [[] for _ in tags]
    listed: dict[int, int] = {}
    entries: list[list[str]] = []
    for _, tag, article in wanted:
        if room <= 0:
            break
        if article not in listed:
            listed[article] = len(entries)
            entries.append(
                article_entry(days[article], titles[article], urls[article], ids[article])
            )
            room -= size_in_page(entries[-1]) + 1
        recent[tag].append(listed[article])
        room -= REFERENCE_BYTES
    return recent, entries


def article_entry(day: np.datetime64, title: str, url: str, identifier: str) -> list[str]:
    """An article as the scripts list it: its day, its title and its web address."""
    title = title or identifier
    if len(title) > LONGEST_TITLE:
        title = title[: LONGEST_TITLE - 1] + "…"
    address = next(filter(WEB_ADDRESS.fullmatch, (url, identifier)), "")
    return ["" if np.isnat(day) else str(day), title, address]
