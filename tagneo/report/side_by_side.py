"""Two reduced hierarchies, cut to what can be read and ordered so that few links cross."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from statistics import fmean
from typing import Any

import pandas as pd

from tagneo.matrices import Tagging

MOST_ROWS = 34
MOST_BRANCHES = 8
FEWEST_IN_BRANCH = 4
TOP = ""  # the parent of a root


class ComparedTree:
    """One portal's rows of a comparison's `trees` and `branches`."""

    def __init__(self, table: pd.DataFrame, branches: pd.DataFrame, tagging: Tagging) -> None:
        self.parent, self.match = _by_tag(table, "parent"), _by_tag(table, "match")
        self.overlap = dict(zip(branches["branch"], branches["overlap"].round(4), strict=True))
        articles = dict(zip(tagging.names, tagging.articles.tolist(), strict=True))
        self.weight: dict[str, int] = defaultdict(int)  # the taggings of a tag's branch
        for tag in self.parent:
            for above in self.path_to_root(tag):
                self.weight[above] += articles.get(tag, 0)

    def path_to_root(self, tag: str) -> list[str]:
        """The tag, then its ancestors."""
        return [tag, *_ancestors(tag, self.parent)]

    def outline(self, tags: Iterable[str], order: Callable[[str], float]) -> list[str]:
        """Each tag followed by those under it."""
        ranked = {tag: (order(tag), tag) for tag in tags}
        return sorted(
            ranked, key=lambda tag: [ranked[above] for above in self.path_to_root(tag)[::-1]]
        )

    def facing(self, tags: Iterable[str], opposite: list[str]) -> list[str]:
        """An outline in which each branch lies near the matches of its tags."""
        row = {tag: number for number, tag in enumerate(opposite)}
        heights = defaultdict(list)
        for tag in tags:
            if self.match[tag] in row:
                for above in self.path_to_root(tag):
                    heights[above].append(row[self.match[tag]])
        return self.outline(tags, lambda tag: fmean(heights[tag] or [len(row)]))

    def rows(self, outline: list[str]) -> list[dict[str, Any]]:
        return [
            {
                "tag": tag,
                "depth": len(self.path_to_root(tag)) - 1,
                "match": self.match[tag],
                "similarity": self.overlap.get(tag),
            }
            for tag in outline
        ]


def side_by_side(
    trees: pd.DataFrame, overlaps: pd.DataFrame, taggings: dict[str, Tagging]
) -> list[dict[str, Any]]:
    """A view of the largest shared subjects, then one of each large branch of the first portal."""
    left, right = (
        ComparedTree(trees[trees["portal"] == name], overlaps[overlaps["portal"] == name], each)
        for name, each in taggings.items()
    )
    matched = sorted(
        (tag for tag, match in left.match.items() if match),
        key=lambda tag: (-left.weight[tag] * right.weight[left.match[tag]], tag),
    )
    branches = defaultdict(list)
    for tag in matched:
        branches[left.path_to_root(tag)[-1]].append(tag)
    large = [
        root for root, tags in branches.items() if FEWEST_IN_BRANCH <= len(tags) < len(matched)
    ]
    large.sort(key=lambda root: -len(branches[root]))
    views = [(TOP, matched), *((root, branches[root]) for root in large[:MOST_BRANCHES])]
    return [{"branch": root, "sides": _view(left, right, tags)} for root, tags in views]


def under_common_tag(trees: pd.DataFrame, first: str) -> int:
    """How many matched tags have an ancestor in one tree whose match is one in the other."""
    ours, theirs = trees[trees["portal"] == first], trees[trees["portal"] != first]
    match = _by_tag(ours, "match")
    parent, other_parent = _by_tag(ours, "parent"), _by_tag(theirs, "parent")
    return sum(
        any(match[above] in _ancestors(other, other_parent) for above in _ancestors(tag, parent))
        for tag, other in match.items()
        if other
    )


def _ancestors(tag: str, parent: dict[str, str]) -> list[str]:
    found = []
    while (tag := parent[tag]) != TOP:
        found.append(tag)
    return found


def _by_tag(table: pd.DataFrame, column: str) -> dict[str, str]:
    return dict(zip(table["tag"], table[column], strict=True))


def _view(
    left: ComparedTree, right: ComparedTree, matched: list[str]
) -> list[list[dict[str, Any]]]:
    lefts: set[str] = set()
    rights: set[str] = set()
    for tag in matched:
        if max(len(lefts), len(rights)) >= MOST_ROWS:
            break
        lefts.update(left.path_to_root(tag))
        rights.update(right.path_to_root(left.match[tag]))
    first = left.outline(lefts, lambda tag: -left.weight[tag])
    second = right.facing(rights, first)
    first = left.facing(lefts, second)
    return [left.rows(first), right.rows(right.facing(rights, first))]
