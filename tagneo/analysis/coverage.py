"""How much of each of two portals is about each standard topic."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd
import scipy

from tagneo.analysis.comparing.word_index import WordIndex
from tagneo.analysis.hierarchy.naming import stem_name
from tagneo.analysis.meaning.article_topics import SURE, article_topics
from tagneo.analysis.meaning.vocabulary import NO_TOPIC, TopicVocabulary
from tagneo.analysis.periods import Period
from tagneo.analysis.shared_dates import apart, overlap, span_of
from tagneo.errors import TooLittleDataError
from tagneo.matrices import Floats, Ints, Mask, Matrix, Tagging
from tagneo.messages import Note

_CLEAR = 3.0  # standard deviations
_CLEAR_RATIO = 1.3
_SAME_STORIES = 0.6  # the rate in the other's headlines of the words that are typical of a topic
_MAPPED_ELSEWHERE = 0.25  # of a gap may be articles of the other's whose tags are named alike
_WELL_MAPPED = 0.7  # the confidence that the tags behind a gap need on average
_FEWEST_IN_SHARED_DATES = 30  # articles, or else half of the portal's
_FEWEST_IN_SUBTOPIC, _SMALLEST_SUBTOPIC = 5, 0.005  # articles and their share, in either portal
_NEARLY_ALL = 0.8
_UNEVENLY_MAPPED = 0.1
_EXAMPLES, _EXAMPLES_CONSIDERED = 2, 12
_LEADING_TAGS = 3


@dataclass(frozen=True, eq=False)
class Coverage:
    """Two portals by topic.

    Attributes:
        first, second: The names of the portals.
        since, until: The days that were compared, or None if the portals have none in common.
        articles, other_articles: How many articles of each were compared.
        mapped, other_mapped: The share of those that have a topic.
        topics: A row for each topic, the clearest gaps first. docs/coverage.md has the columns.
    """

    first: str
    second: str
    since: date | None
    until: date | None
    articles: int
    other_articles: int
    mapped: float
    other_mapped: float
    topics: pd.DataFrame = field(repr=False)
    notes: tuple[Note, ...] = field(default=(), repr=False)


@dataclass(frozen=True, eq=False)
class MappedPortal:
    """A portal's articles, with `published` and `title`, and each tag's topic and confidence."""

    name: str
    tagging: Tagging
    topic: Ints
    confidence: Floats
    vocabulary: TopicVocabulary

    @property
    def size(self) -> int:
        return len(self.tagging.details)

    @cached_property
    def by_topic(self) -> Matrix:
        """Articles by topics."""
        return article_topics(self.tagging, self.topic, self.confidence, self.vocabulary)

    @cached_property
    def counts(self) -> Ints:
        """The number of articles in each topic."""
        return np.asarray(self.by_topic.sum(axis=0))

    @property
    def mapped(self) -> float:
        """The share of the articles that have any topic."""
        return np.count_nonzero(np.diff(self.by_topic.indptr)) / max(self.size, 1)

    def during(self, span: Period) -> MappedPortal:
        """The same portal, with only the articles of a period."""
        days = self.tagging.details["published"].dt.normalize()
        inside = days.between(pd.Timestamp(span.first), pd.Timestamp(span.last))
        return replace(self, tagging=self.tagging.where(inside.to_numpy()))

    def exposure(self) -> Floats:
        """For each topic, how many chances the portal's tagging gave it to be counted.

        That is the number of top-level topics given to its articles. For a subtopic it is less if
        many articles stop at a broader topic: tagging only "Sport" says nothing about golf.
        """
        parents, lineage = self.vocabulary.parents, self.vocabulary.lineage
        below = np.flatnonzero(parents != NO_TOPIC)
        to_parent = scipy.sparse.csr_array(
            (np.ones(len(below)), (below, parents[below])), shape=(len(parents),) * 2
        )
        detailed = (self.by_topic @ to_parent > 0).sum(axis=0)
        passed_on = (detailed + 0.5) / (self.counts + 0.5)
        reached = np.exp(lineage @ np.log(passed_on)) / passed_on
        return np.asarray(self.counts[self.vocabulary.tops].sum() * reached)

    @cached_property
    def headlines(self) -> WordIndex:
        return WordIndex(self.tagging.details["title"].tolist())

    @cached_property
    def tag_names(self) -> WordIndex:
        return WordIndex(self.tagging.names)

    @cached_property
    def _articles_by_topic(self) -> Matrix:
        return self.by_topic.T.tocsr()

    @cached_property
    def _articles_by_tag(self) -> Matrix:
        return self.tagging.incidence.T.tocsr()

    def articles_in(self, topic: int) -> Mask:
        """Which articles are in the topic."""
        return np.asarray(self._articles_by_topic[[topic]].toarray().ravel() > 0)

    def tags_in(self, topic: int) -> Ints:
        """The tags that bring articles to the topic, the most used first."""
        inside = (self.topic != NO_TOPIC) & (self.vocabulary.lineage[self.topic, topic] > 0)
        tags = np.flatnonzero(inside & (self.confidence >= SURE) & (self.tagging.articles > 0))
        return tags[np.argsort(-self.tagging.articles[tags], kind="stable")]

    def share_elsewhere(self, topic: int, name: str) -> float:
        """The share of articles outside the topic that have a tag with all the name's words."""
        named = self.tag_names.containing([stem_name(name).words]).astype(np.int64)
        return float(np.mean((self.tagging.incidence @ named > 0) & ~self.articles_in(topic)))

    def examples(self, topic: int, words: Iterable[str], shown: set[str]) -> list[str]:
        """Headlines whose tags and `words` are most plainly about the topic, new ones first."""
        tags, incidence = self.tags_in(topic), self.tagging.incidence
        support = self.confidence[tags] ** 2 @ self._articles_by_tag[tags]
        rows = np.flatnonzero(support)
        focus = support[rows] ** 2 / np.diff(incidence.indptr)[rows]
        focus *= 1 + np.minimum(self.headlines.count(words)[rows], 2)
        best = rows[np.argsort(-focus, kind="stable")[:_EXAMPLES_CONSIDERED]]
        titles = filter(None, dict.fromkeys(self.tagging.details["title"].iloc[best]))
        return sorted(titles, key=shown.__contains__)[:_EXAMPLES]


def coverage_of(first: MappedPortal, second: MappedPortal) -> Coverage:
    """Compare two portals over the dates that they share, or else whole."""
    first, second, span, notes = _on_shared_dates(first, second)
    for portal in (first, second):
        if not portal.mapped:
            when = f" from {span}" if span else ""
            raise TooLittleDataError(
                f"No article of {portal.name}{when} has a tag with a standard topic."
            )
    topics, doubtful = _topic_table(first, second)
    since, until = (span.first, span.last) if span else (None, None)
    return Coverage(
        first.name,
        second.name,
        since,
        until,
        first.size,
        second.size,
        first.mapped,
        second.mapped,
        topics,
        (*notes, *_on_mapping(first, second, doubtful)),
    )


def _topic_table(first: MappedPortal, second: MappedPortal) -> tuple[pd.DataFrame, list[str]]:
    """The rows of a `Coverage`, and the top-level topics whose gap may lie in the tagging alone."""
    vocabulary, listed = first.vocabulary, np.flatnonzero(_worth_listing(first, second)).tolist()
    lead = first.counts / first.size - second.counts / second.size
    plain = _gap(first.counts, second.counts, np.float64(first.size), np.float64(second.size))
    fair = _gap(first.counts, second.counts, first.exposure(), second.exposure())
    gap = np.minimum(abs(plain), abs(fair)) * (plain * fair > 0)
    ahead, words, leading = {}, {}, {}
    for topic in listed:
        more, less = (first, second) if lead[topic] >= 0 else (second, first)
        ahead[topic], words[topic] = more, more.headlines.typical(more.articles_in(topic))
        leading[topic] = more.tagging.names[more.tags_in(topic)[:_LEADING_TAGS]].tolist()
        # The other portal may run the same stories, and tag them in another way.
        same_stories = more.headlines.rate_in(less.headlines, words[topic]) >= _SAME_STORIES
        if gap[topic] < _CLEAR or same_stories or _comes_from_mapping(more, less, topic):
            gap[topic] = 0
    listed.sort(key=lambda topic: (-gap[topic], -abs(lead[topic])))
    shown: set[str] = set()
    examples = []
    for topic in listed:
        examples.append(ahead[topic].examples(topic, words[topic], shown))
        shown.update(examples[-1])
    tops = vocabulary.tops[vocabulary.top_of[listed]]
    table = pd.DataFrame(
        {
            "topic": vocabulary.names[listed],
            "code": vocabulary.codes[listed],
            "broader": np.where(tops == listed, "", vocabulary.names[tops]),
            "share": first.counts[listed] / first.size,
            "other_share": second.counts[listed] / second.size,
            "articles": first.counts[listed],
            "other_articles": second.counts[listed],
            "more_in": [ahead[topic].name if gap[topic] else "" for topic in listed],
            "examples": examples,
            "leading_tags": [leading[topic] for topic in listed],
        }
    )
    doubtful = (tops == listed) & (abs(plain[listed]) >= _CLEAR) & (gap[listed] == 0)
    return table, table["topic"][doubtful].tolist()


def _comes_from_mapping(more: MappedPortal, less: MappedPortal, topic: int) -> bool:
    """Whether a gap rests on doubtful tags, or the other portal's like tags have another topic."""
    tags = more.tags_in(topic)
    if np.average(more.confidence[tags], weights=more.tagging.articles[tags]) < _WELL_MAPPED:
        return True
    lead = more.counts[topic] / more.size - less.counts[topic] / less.size
    names = more.vocabulary.names[topic], more.tagging.names[tags[0]]
    return any(less.share_elsewhere(topic, name) >= _MAPPED_ELSEWHERE * lead for name in names)


def _on_shared_dates(
    first: MappedPortal, second: MappedPortal
) -> tuple[MappedPortal, MappedPortal, Period | None, list[Note]]:
    """Both portals cut to the days that they share. If those are too few, both whole, and why."""
    ours, theirs = (span_of(portal.tagging.details["published"]) for portal in (first, second))
    if ours is None or theirs is None:
        undated = first.name if ours is None else second.name
        problem = f"The articles of {undated} have no dates, so the periods may differ."
    elif (span := overlap(ours, theirs)) is None:
        problem = apart(first.name, ours, second.name, theirs)
    else:
        cut = first.during(span), second.during(span)
        needed = (min(_FEWEST_IN_SHARED_DATES, whole.size / 2) for whole in (first, second))
        if all(part.size >= fewest for part, fewest in zip(cut, needed, strict=True)):
            return *cut, span, []
        problem = apart(first.name, ours, second.name, theirs, "hardly overlap")
    return first, second, None, [problem]


def _gap(
    ours: Ints, theirs: Ints, exposure: Floats | np.float64, other_exposure: Floats | np.float64
) -> Floats:
    """How far our count is above theirs, in standard deviations, or 0 if the rates are close.

    It is the signed root of the likelihood-ratio statistic for two Poisson rates.
    """
    expected = (ours + theirs) * exposure / (exposure + other_exposure)
    other_expected = (ours + theirs) * other_exposure / (exposure + other_exposure)
    deviance = scipy.special.kl_div(ours, expected) + scipy.special.kl_div(theirs, other_expected)
    rates = ours / exposure, theirs / other_exposure
    large = np.maximum(*rates) >= _CLEAR_RATIO * np.minimum(*rates)
    return np.asarray(np.sign(ours - expected) * np.sqrt(2 * deviance.clip(0)) * large)


def _worth_listing(first: MappedPortal, second: MappedPortal) -> Mask:
    """Top-level topics with articles, and subtopics that are large and repeat no other row."""
    parents = first.vocabulary.parents
    below = np.flatnonzero(parents != NO_TOPIC)
    pooled = first.counts / first.size + second.counts / second.size
    listed = np.zeros(len(parents), dtype=bool)
    for portal in (first, second):
        listed |= portal.counts >= max(_FEWEST_IN_SUBTOPIC, _SMALLEST_SUBTOPIC * portal.size)
    listed &= ~first.vocabulary.containers
    # Of a subtopic and a parent with much the same articles, the narrower name says more.
    same = below[listed[below] & (pooled[below] >= _NEARLY_ALL * pooled[parents[below]])]
    listed[parents[same]] = False
    listed[first.vocabulary.tops] = pooled[first.vocabulary.tops] > 0
    return listed


def _on_mapping(first: MappedPortal, second: MappedPortal, doubtful: list[str]) -> list[Note]:
    """Notes on differences that come from the tagging or its mapping, not from the articles."""
    notes: list[Note] = []
    if abs(first.mapped - second.mapped) >= _UNEVENLY_MAPPED:
        notes.append(
            f"{first.mapped:.0%} of the articles of {first.name} could be mapped to a topic, and"
            f" {second.mapped:.0%} of those of {second.name}. That lowers all the shares of"
            f" {(first if first.mapped < second.mapped else second).name}."
        )
    if doubtful:
        notes.append(
            "These topics do not count as gaps, because the portals may only tag them differently:"
            f" {'; '.join(doubtful)}."
        )
    return notes
