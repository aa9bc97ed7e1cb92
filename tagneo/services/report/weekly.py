"""Computes what the weekly edition shows."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from tagneo.analysis.article_index.terms import words_of
from tagneo.analysis.periods import Days, Period
from tagneo.matrices import Ints, Mask, Tagging
from tagneo.messages import Note
from tagneo.names import key_of
from tagneo.progress import working
from tagneo.report.figures import clearly_above_site
from tagneo.report.weekly import Duplicate, Headline, Link, Retagging, WeeklyContent, WeeklyReaders
from tagneo.results import Table
from tagneo.services.duplicates import find_duplicates
from tagneo.services.hierarchy.building import ensure_built
from tagneo.services.lookup import spelled
from tagneo.services.marks.questions import portal_questions, unanswered
from tagneo.services.missing import missing
from tagneo.services.optional import if_possible
from tagneo.services.recirculation import Recirculation, recirculation
from tagneo.services.related import clear_links
from tagneo.services.report.subjects import not_subjects
from tagneo.services.selection import last_days
from tagneo.services.trends import trends
from tagneo.services.visits import has_visits
from tagneo.store.graph import read_tagging
from tagneo.store.portal import PortalStore
from tagneo.store.reuse import sharing_reads

EARLIER_PERIODS = 4  # one week alone has too few articles to tell a rise from chance
MOST_TAGS, MOST_LINKED, MOST_RETAGGED = 6, 4, 8
TAGS_PER_ARTICLE = 3
LINKS_PER_KIND = 2
MOST_TRIED = 40  # articles, in the search for those with clear links
# The confidence from which a missing tag is listed: if the headline names it, and if it does not.
SURE_IF_NAMED, SURE = 0.7, 0.95
SAME_STORY = 0.6  # the share of two tags' articles that have both, from which one is listed


def weekly_content(
    store: PortalStore, days: int, section: str | None
) -> tuple[WeeklyContent, tuple[Note, ...]]:
    """The edition's results, all of one revision even if an import runs meanwhile, and notes."""
    store = sharing_reads(store)
    last_days(store, days, section)  # refuses a wrong choice before anything is built
    notes = ensure_built(store)
    with working(f"Analysing {store.name}"):
        return store.read(lambda: _content(store, _Week.read(store, days, section))), notes


@dataclass(frozen=True, eq=False)
class _Week:
    """The whole archive, and which of its articles the edition is about."""

    tagging: Tagging
    period: Period
    section: str | None
    in_section: Mask
    not_subjects: frozenset[str]

    @classmethod
    def read(cls, store: PortalStore, days: int, section: str | None) -> _Week:
        newest = last_days(store, days).until or date.today()
        tagging = read_tagging(store, "id", "published", "section", "title", "url")
        # A day that is not over would shorten the count, and its rest would be in no edition.
        yesterday = date.today() - timedelta(1)
        if (_days_of(tagging) <= np.datetime64(yesterday)).any():
            newest = min(newest, yesterday)
        in_section, left_out = np.ones(len(tagging.details), dtype=bool), not_subjects(store)
        if section is not None:
            sections = tagging.details["section"]
            spellings = [s for s in sections.value_counts().index if key_of(s) == key_of(section)]
            section, in_section = spellings[0], sections.isin(spellings).to_numpy()
            left_out |= {spelled(section, tagging.names) or section}
        return cls(tagging, Period.ending(newest, days), section, in_section, left_out)

    @cached_property
    def days(self) -> Days:
        return _days_of(self.tagging)

    @cached_property
    def archive_start(self) -> date:
        return date.fromisoformat(str(np.nanmin(self.days)))

    @cached_property
    def rows(self) -> Ints:
        """The edition's articles, the newest first."""
        rows = np.flatnonzero(self.within(self.period))
        return rows[np.argsort(self.days[rows], kind="stable")[::-1]]

    def within(self, period: Period) -> Mask:
        return period.holds(self.days) & self.in_section

    def in_archive(self, period: Period) -> Period:
        """The period, without the days before the archive begins."""
        return Period(max(period.first, self.archive_start), period.last)

    def rows_with(self, tag: int) -> Ints:
        return self.rows[self.tagging.incidence[self.rows][:, [tag]].toarray().ravel() > 0]

    def rows_of(self, ids: Iterable[str]) -> Ints:
        return np.asarray(pd.Index(self.tagging.details["id"]).get_indexer(pd.Index(list(ids))))

    def most_typical(self, rows: Ints) -> int:
        """The one of these articles whose tags are most like those of all of them."""
        tags = self.tagging.incidence[rows].astype(float)
        return int(rows[np.argmax(tags @ tags.sum(axis=0) / np.sqrt(tags.sum(axis=1)))])

    def headline(self, row: int) -> Headline:
        return Headline(*self.tagging.details.iloc[row][list(Headline._fields)])


def _days_of(tagging: Tagging) -> Days:
    return tagging.details["published"].to_numpy(dtype="datetime64[D]")


def _content(store: PortalStore, week: _Week) -> WeeklyContent:
    previous = week.period.previous()
    earlier = week.in_archive(Period.ending(previous.last, EARLIER_PERIODS * previous.days))
    with ThreadPoolExecutor(2) as threads:  # while one part waits for the server, others compute
        duplicates = threads.submit(_new_duplicates, store, week)
        subjects = _subjects(week, earlier)
        rising = _rising(store, week, earlier, subjects)
        covered = _one_per_story(week, subjects, _much_the_same)
        readers = _readers(store, week)
        links = threads.submit(_links, store, week, _leading_rows(week, readers, rising, covered))
        lacking = _lacking(store, week)
    retag, retag_total = _retagging(week, lacking.to_frame())
    # A period with no article at all is more likely a gap in the archive than in publishing.
    has_previous = week.archive_start <= previous.first and previous.holds(week.days).any()
    return WeeklyContent(
        name=store.name,
        section=week.section,
        period=week.in_archive(week.period),
        articles=len(week.rows),
        previous_articles=int(week.within(previous).sum()) if has_previous else None,
        undated=int((np.isnat(week.days) & week.in_section).sum()),
        earlier=earlier if week.within(earlier).any() else None,
        covered=covered,
        rising=rising,
        has_visits=has_visits(store),
        readers=readers,
        links=links.result(),
        duplicates=duplicates.result(),
        retag=retag,
        retag_total=retag_total,
        questions=portal_questions(
            store,
            week.tagging,
            duplicates=_as_proposals(duplicates.result() or []),
            missing=lacking,
        ),
    )


def _subjects(week: _Week, earlier: Period) -> pd.DataFrame:
    """The period's subject tags, indexed by their numbers, the most used first."""
    now, before = week.tagging.where(week.rows), week.tagging.where(week.within(earlier))
    table = pd.DataFrame({"tag": now.names, "articles": now.articles})
    table["share"] = now.articles / max(len(now.details), 1)
    table["share_before"] = before.articles / max(len(before.details), 1)
    table = table[(table["articles"] > 0) & ~table["tag"].isin(week.not_subjects)]
    return table.sort_values("articles", ascending=False, kind="stable")


def _rising(
    store: PortalStore, week: _Week, earlier: Period, subjects: pd.DataFrame
) -> pd.DataFrame:
    """The subjects that `trends` finds rising or new, the clearest first."""
    found = None
    if week.within(earlier).any():
        found = if_possible(
            lambda: trends(
                store,
                since=week.period.first,
                until=week.period.last,
                earlier_since=earlier.first,
                section=week.section,
            )
        )
    scores = pd.Series(dtype=float)
    if found:
        scores = pd.concat([found.rising, found.new]).set_index("tag")["score"]
    # `trends` counts a batch of pages once, so its rise may not be one in the plain counts.
    risen = subjects[subjects["share"] > subjects["share_before"]]
    risen = risen.assign(score=risen["tag"].map(scores)).dropna(subset="score")
    risen = risen.sort_values("score", ascending=False, kind="stable")
    return _one_per_story(week, risen, lambda rows, others: week.most_typical(rows) in others)


def _one_per_story(
    week: _Week, subjects: pd.DataFrame, repeats: Callable[[Ints, Ints], bool]
) -> pd.DataFrame:
    """The first subjects, skipping any that, by their articles, `repeats` one before it.

    Each gets the `row` and the headline (`example`) of its most typical article.
    """
    chosen: dict[int, Ints] = {}
    for tag in subjects.index:
        if len(chosen) == MOST_TAGS:
            break
        rows = week.rows_with(tag)
        if not any(repeats(rows, others) for others in chosen.values()):
            chosen[tag] = rows
    typical = [week.most_typical(rows) for rows in chosen.values()]
    examples = pd.Series(map(week.headline, typical), index=list(chosen), dtype=object)
    return subjects.loc[list(chosen)].assign(row=typical, example=examples)


def _much_the_same(rows: Ints, others: Ints) -> bool:
    return len(np.intersect1d(rows, others)) >= SAME_STORY * len(np.union1d(rows, others))


def _readers(store: PortalStore, week: _Week) -> WeeklyReaders | None:
    def measured(by: str) -> Recirculation | None:
        first, last = week.period.first, week.period.last
        return if_possible(
            lambda: recirculation(store, by, since=first, until=last, section=week.section)
        )

    if not (articles := measured("article")):
        return None
    topics = pd.DataFrame()
    if articles.site and (tags := measured("tag")):
        topics = clearly_above_site(tags)
        topics = topics[~topics["tag"].isin(week.not_subjects)]
    most_read = articles.table.sort_values("views", ascending=False, kind="stable")
    kept = clearly_above_site(articles)
    return WeeklyReaders(
        articles.since, articles.until, articles.views, articles.site, topics, kept, most_read
    )


def _leading_rows(week: _Week, readers: WeeklyReaders | None, *subjects: pd.DataFrame) -> list[int]:
    """The edition's articles that most deserve links: the most read, else those on the subjects."""
    read = week.rows_of(readers.most_read["id"] if readers else [])
    ranked = [*read[np.isin(read, week.rows)], *(row for each in subjects for row in each["row"])]
    return list(dict.fromkeys([*ranked, *week.rows]))[:MOST_TRIED]


def _links(store: PortalStore, week: _Week, rows: list[int]) -> list[tuple[Headline, list[Link]]]:
    """The first of these articles that have clear links and are not linked to above."""
    articles = {article.id: article for article in map(week.headline, rows)}
    found, linked_to = [], set[str]()
    for id, table in clear_links(store, list(articles), LINKS_PER_KIND):
        if id not in linked_to:
            found.append((articles[id], [_link(row) for row in table.records()]))
            linked_to.update(table["id"])
        if len(found) == MOST_LINKED:
            break
    return found


def _link(row: dict[str, Any]) -> Link:
    article = Headline(row["id"], row["title"] or "", row["url"] or "")
    return Link(row["kind"], article, row["reason"])


def _new_duplicates(store: PortalStore, week: _Week) -> list[Duplicate] | None:
    """Tags of the edition's articles that no earlier article has, and that repeat one that does."""
    before = week.days < np.datetime64(week.period.first)
    if not before.any():
        return None
    tagging = week.tagging
    old = tagging.where(before | np.isnat(week.days)).articles > 0
    new = (tagging.where(week.rows).articles > 0) & ~old
    number = {name: tag for tag, name in enumerate(tagging.names)}
    found: dict[int, Duplicate] = {}
    groups = find_duplicates(store)
    for names, confidence in zip(groups["tags"], groups["confidence"], strict=True):
        tags = [number[name] for name in names]
        if olders := [tag for tag in tags if old[tag]]:
            older = tagging.names[olders[0]], int(tagging.articles[olders[0]])
            for tag in (tag for tag in tags if new[tag] and tag not in found):
                example = week.headline(week.rows_with(tag)[0])
                found[tag] = Duplicate(
                    tagging.names[tag], tagging.articles[tag], *older, example, confidence
                )
    return list(found.values())


def _as_proposals(duplicates: list[Duplicate]) -> Table:
    """Rows like those of `find_duplicates`, with a reason that needs no glossary."""
    rows = [([d.older, d.tag], d.confidence, f"“{d.tag}” is a new tag") for d in duplicates]
    return Table.of_rows(("tags", "confidence", "reason"), rows)


def _lacking(store: PortalStore, week: _Week) -> Table:
    """The surest rows of `missing` on the edition's articles and on subjects, if still open."""
    first, last = week.period.first, week.period.last
    found = missing(
        store, since=first, until=last, section=week.section, min_confidence=SURE_IF_NAMED
    )
    sure = found.where(
        row["tag"] not in week.not_subjects
        and (row["confidence"] >= SURE or _names(row["title"], row["tag"]))
        for row in found.records()
    )
    return unanswered(store, sure)


def _names(headline: str | None, tag: str) -> bool:
    """Whether the headline has every word of the tag, apart from a note in brackets."""
    words = set(words_of(tag.partition("(")[0].casefold()))
    return bool(words) and words <= set(words_of((headline or "").casefold()))


def _retagging(week: _Week, lacking: pd.DataFrame) -> tuple[list[Retagging], int]:
    """The first articles that need tags, untagged ones before the others, and how many do."""
    sizes = np.diff(week.tagging.incidence.indptr)
    suggested = week.rows_of(lacking["id"])
    rows = list(dict.fromkeys([*week.rows[sizes[week.rows] == 0], *suggested]))
    found = []
    for row in rows[:MOST_RETAGGED]:
        tags = lacking[suggested == row][:TAGS_PER_ARTICLE]
        article = week.headline(row)
        reasons = [
            (tag, "in the headline" if _names(article.title, tag) else evidence)
            for tag, evidence in zip(tags["tag"], tags["evidence"], strict=True)
        ]
        found.append(Retagging(article, not sizes[row], reasons))
    return found, len(rows)
