"""Large topics of one portal on which the other has hardly any articles.

A tag without a match proves little, because the other portal may file the same stories under a
section, under narrower tags, or under none. So its articles are searched in all of those ways.
"""

from functools import cached_property

import numpy as np
import pandas as pd

from tagneo.analysis.comparing.compared_hierarchy import ComparedHierarchy
from tagneo.analysis.comparing.tag_vectors import TagVectors
from tagneo.analysis.comparing.word_index import WordIndex
from tagneo.analysis.hierarchy.naming import stem_name
from tagneo.matrices import Ints, Mask, Tagging

COLUMNS = [
    "portal",
    "topic",
    "lacking_in",
    "tags",
    "share_of_tags",
    "share_of_articles",
    "share_in_other",
]

_LARGE = 0.005  # of a portal's articles, or of a taxonomy's tags
_MATCHED_USE = 0.1  # of a topic's use may be of tags that have a match
_HARDLY = 0.1  # of the topic's share in its own portal
_COVERED = 0.01  # a topic on this share of the other's articles is never lacking there
_NEAR = 0.6  # the cosine between a topic's name and a tag that may stand for it
_MOST_ARTICLES = 20_000  # are searched, evenly spread
_SAME_STORIES = 0.2  # the rate in the other's headlines of the words that are typical of a topic
_TELLING = 0.5  # a word stands for a topic that has this share of its uses


class Archive:
    """A hierarchy, with its tags' names, sections and headlines ready to be searched."""

    def __init__(self, side: ComparedHierarchy, vectors: TagVectors | None) -> None:
        self.side, self.vectors = side, vectors

    @cached_property
    def sample(self) -> Tagging | None:
        """Evenly spaced articles, few enough to search quickly. A taxonomy has none."""
        if (tagging := self.side.tagging) is None:
            return None
        articles = len(tagging.details)
        return tagging.where(np.arange(0, articles, articles // _MOST_ARTICLES + 1))

    @cached_property
    def names(self) -> WordIndex:
        return WordIndex(self.side.network.names)

    @cached_property
    def sections(self) -> WordIndex:
        return self._index("section")

    @cached_property
    def headlines(self) -> WordIndex:
        return self._index("title")

    def _index(self, detail: str) -> WordIndex:
        details = pd.DataFrame() if self.sample is None else self.sample.details
        return WordIndex(details.get(detail, [""] * len(details)))

    def carrying(self, tags: Mask) -> Mask:
        """Which articles of the sample have one of these tags, or a tag below one."""
        assert self.sample is not None
        side, wanted = self.side, tags.astype(np.int64)
        wanted[side.in_network] += wanted[side.in_network] @ side.members
        return np.asarray(self.sample.incidence @ wanted > 0)


def lacking(ours: Archive, theirs: Archive, firsts: Ints, seconds: Ints) -> pd.DataFrame:
    """The large branches of `ours` that `theirs` hardly covers, the largest first.

    `firsts[i]` and `seconds[i]` are the tags of an accepted or a proposed match.
    """
    side = ours.side
    share = side.share_of_tags if side.tagging is None else side.share_of_articles
    use, unmatched = np.maximum(side.articles, 1), ~np.isin(side.in_network, firsts)
    mostly = side.members @ (use * ~unmatched) <= _MATCHED_USE * (side.members @ use)
    absent = unmatched & mostly & (share >= _LARGE) & side.forest.outside(side.formats)
    in_other = np.full(len(share), np.nan)
    for head in np.flatnonzero(absent):
        tag, branch = side.in_network[head], side.in_network[side.members[[head]].indices]
        typical, matches = _typical_words(ours, tag), seconds[np.isin(firsts, branch)]
        in_other[head] = _share_covered(ours, theirs, tag, matches, typical)
        absent[head] = in_other[head] < min(_COVERED, _HARDLY * share[head])
        absent[head] &= ours.headlines.rate_in(theirs.headlines, typical) < _SAME_STORIES
    heads = np.flatnonzero(absent & (absent.astype(np.int64) @ side.forest.ancestry == 0))
    heads = heads[np.argsort(-share[heads], kind="stable")]
    columns = [
        side.name,
        side.forest.names[heads],
        theirs.side.name,
        side.forest.size[heads],
        side.share_of_tags[heads],
        side.share_of_articles[heads],
        np.nan if theirs.sample is None else in_other[heads],
    ]
    return pd.DataFrame(dict(zip(COLUMNS, columns, strict=True)))


def _typical_words(ours: Archive, tag: int) -> dict[str, float]:
    """The typical words of the headlines in a tag's branch, as `WordIndex.typical` gives them."""
    if ours.sample is None:
        return {}
    return ours.headlines.typical(ours.carrying(np.arange(len(ours.side.network)) == tag))


def _share_covered(
    ours: Archive, theirs: Archive, tag: int, matches: Ints, typical: dict[str, float]
) -> float:
    """The share of their articles that a tag, a section or a headline puts under our tag's topic.

    A taxonomy has no articles, and covers a topic wholly if it has any tag for it.
    """
    phrases = stem_name(ours.side.network.names[tag]).parts
    tags = theirs.names.containing(phrases)
    if ours.vectors and theirs.vectors:
        tags |= theirs.vectors.names @ ours.vectors.names[tag] >= _NEAR
    if theirs.sample is None:
        return float(tags.any())
    tags[matches] = True
    telling = [(word,) for word, share in typical.items() if share >= _TELLING]
    found = theirs.carrying(tags) | theirs.sections.containing(phrases)
    return float((found | theirs.headlines.containing([*phrases, *telling])).mean())
