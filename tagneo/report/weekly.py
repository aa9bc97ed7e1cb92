"""The weekly edition: what it is made from, and its page."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import pandas as pd

from tagneo.report.content import Span
from tagneo.report.questions import Questions
from tagneo.report.templating import environment


class Headline(NamedTuple):
    """An article as the edition lists it. A detail that it lacks is empty."""

    id: str
    title: str
    url: str


class Link(NamedTuple):
    """An article to link to. `kind` is "same" or "onward", as `related` has it."""

    kind: str
    article: Headline
    reason: str


class Duplicate(NamedTuple):
    """A tag that was first used in the period, and the older tag that it probably repeats."""

    tag: str
    articles: int
    older: str
    older_articles: int
    example: Headline
    confidence: float


class Retagging(NamedTuple):
    """An article, and the tags that it probably lacks, each with its evidence."""

    article: Headline
    untagged: bool
    tags: list[tuple[str, str]]


@dataclass(frozen=True, eq=False)
class WeeklyReaders:
    """What readers did on the days from `first` to `last`, which are those that have visits.

    Attributes:
        views: The views of all the site's articles.
        site: The whole site's rates, or None if the visits show nobody going on.
        topics, articles: The rows of `recirculation` that are clearly above the site.
        most_read: The rows of all articles that were read, by their views.
    """

    first: date
    last: date
    views: int
    site: object | None
    topics: pd.DataFrame
    articles: pd.DataFrame
    most_read: pd.DataFrame


@dataclass(frozen=True, eq=False)
class WeeklyContent:
    """The last days of a portal or of one of its sections.

    Attributes:
        articles: The number of articles in the period.
        previous_articles: That of as many days before, or None if the archive may lack some.
        undated: The number of articles that are left out for having no date.
        earlier: The period that rises are measured against, or None if it has no articles.
        covered, rising: Subject tags, with `tag, articles, share, share_before, example`.
        readers: None if nothing was viewed in the period.
        links: Some of the period's articles, each with what to link from it.
        duplicates: None if the archive has nothing older than the period.
        retag: The first of the `retag_total` articles that need tags.
        questions: Those on all of the duplicates and missing tags.
    """

    name: str
    section: str | None
    period: Span
    articles: int
    previous_articles: int | None
    undated: int
    earlier: Span | None
    covered: pd.DataFrame
    rising: pd.DataFrame
    has_visits: bool
    readers: WeeklyReaders | None
    links: list[tuple[Headline, list[Link]]]
    duplicates: list[Duplicate] | None
    retag: list[Retagging]
    retag_total: int
    questions: Questions


def render_weekly(week: WeeklyContent) -> str:
    """The whole page. Only its questions need a script, so the rest reads in a mail's preview."""
    return environment().get_template("weekly.html").render(week=week, today=date.today())
