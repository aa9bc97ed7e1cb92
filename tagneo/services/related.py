"""The articles to link to from an article or a draft, and from all recent articles."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np
import scipy

from tagneo.analysis.article_index.index import UNDATED, ArticleIndex, IndexedArticle, days_of
from tagneo.analysis.article_index.terms import needs_no_spaces
from tagneo.analysis.related.onward import OnwardRanker, ReaderMoves
from tagneo.analysis.related.same import same_story
from tagneo.analysis.suggest.suggestions import suggest_tags
from tagneo.errors import NotFoundError, TooLittleDataError, UsageError
from tagneo.messages import Command, Note, Option
from tagneo.progress import working
from tagneo.results import Table
from tagneo.services import transitions
from tagneo.services.article_index import files
from tagneo.services.article_index.current import CurrentIndex, current_index
from tagneo.services.drafts import check_draft, check_top, draft_tags
from tagneo.services.selection import Day, day_of, last_days, selection_of
from tagneo.store.articles import article_ids
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import section_keys
from tagneo.store.visits.status import read_stamp

if TYPE_CHECKING:
    from tagneo.matrices import Mask

TOP_ARTICLES = 5
COLUMNS = ("kind", "id", "title", "published", "url", "reason")
RECENT_COLUMNS = ("article_id", *COLUMNS)
GUESSED_TAGS, GUESS_CONFIDENCE = 3, 0.2  # for an article or a draft without tags

_rankers: WeakKeyDictionary[CurrentIndex, tuple[str, OnwardRanker]] = WeakKeyDictionary()


def related(
    store: PortalStore,
    article: str | int,
    tags: str | Iterable[str] = (),
    *,
    since: Day | None = None,
    section: str | None = None,
    top: int = TOP_ARTICLES,
) -> Table:
    """Both lists for an id, a URL, or a draft's headline and tags. See `Portal.related`."""
    headline, names = check_draft(str(article), tags)
    check_top(top)
    ranker = _ranker(store)
    index, notes = ranker.index, list[Note]()
    allowed = _candidates(store, index, since, section)
    if (row := _find(store, index, str(article))) is not None:
        if names:
            raise UsageError(Option("tag"), " goes with a draft's headline, not with an article.")
        source = index.article(row)
    elif _looks_like_id(headline) and not (names and headline.isalpha()):
        raise NotFoundError(
            f"{store.name} has no article with the id or URL “{headline}”. ",
            Command("articles", "TAG"),
            " lists ids. For a draft, give its whole headline.",
        )
    else:
        given = draft_tags(store, index, names)
        source, notes = IndexedArticle(title=headline, tags=given.keys), given.notes
        if not names:
            notes.append("No article has that id or URL, so it was read as a draft's headline.")
    if guessed := _guessed_tags(index, source):
        shown = ", ".join(f"“{index.tag_names[tag]}”" for tag in index.tags.find(guessed))
        notes.append(f"It has no tags, so these were assumed from the headline: {shown}.")
    rows = _lists(ranker, source._replace(tags=source.tags or guessed), allowed, top)
    kinds = [kind for kind, *_ in rows]
    if rows and min(kinds.count("same"), kinds.count("onward")) < top:
        notes.append("A list is short where no more articles are linked to this one.")
    return Table.of_rows(COLUMNS, rows).with_notes(*notes)


def related_for_recent(
    store: PortalStore,
    days: int = 7,
    *,
    since: Day | None = None,
    section: str | None = None,
    top: int = TOP_ARTICLES,
) -> Table:
    """The lists of every article of the last days, newest first, under its `article_id`."""
    check_top(top)
    recent = store.read(lambda: article_ids(store, last_days(store, days)))
    ranker = _ranker(store)
    index, allowed = ranker.index, _candidates(store, ranker.index, since, section)
    rows = []
    with working("Linking articles", len(recent)) as advance:
        for row in sorted(
            (row for row in index.rows_of(recent).tolist() if row >= 0), reverse=True
        ):
            source = index.article(row)
            source = source._replace(tags=source.tags or _guessed_tags(index, source))
            rows += [(source.id, *link) for link in _lists(ranker, source, allowed, top)]
            advance(1)
    return Table.of_rows(RECENT_COLUMNS, rows)


def clear_links(store: PortalStore, ids: list[str], top: int) -> Iterator[tuple[str, Table]]:
    """Each of these articles that has close matches, or whose readers were seen going on, with
    those links. There are none by the models alone, which an editor often finds far-fetched.
    """
    ranker = _ranker(store)
    allowed = np.ones(len(ranker.index), dtype=bool)
    for id, row in zip(ids, ranker.index.rows_of(ids).tolist(), strict=True):
        if row >= 0:
            rows = _lists(ranker, ranker.index.article(row), allowed, top, only_clear=True)
            if rows:
                yield id, Table.of_rows(COLUMNS, rows)


def _lists(
    ranker: OnwardRanker, source: IndexedArticle, allowed: Mask, top: int, only_clear: bool = False
) -> list[tuple[str | None, ...]]:
    index = ranker.index
    same = same_story(index, source, allowed, top, only_clear)
    onward = ranker.rank(source, allowed, same, top, only_observed=only_clear)
    return [
        (kind, found.id, found.title or None, found.published or None, found.url or None, reason)
        for kind, links in (("same", same), ("onward", onward))
        for row, reason in links
        for found in [index.article(row)]
    ]


def _find(store: PortalStore, index: ArticleIndex, text: str) -> int | None:
    """The row of the article with this id, or else at this address."""
    for row in index.rows_of([text, text.strip()]).tolist():
        if row >= 0:
            return int(row)
    rows = index.rows_at(text.strip()) if "/" in text else []
    exact = [row for row in rows if index.article(row).url == text.strip()]
    if len(rows) > 1 and not exact:
        ids = ", ".join(index.article(row).id for row in rows[:5])
        raise UsageError(
            f"Several articles of {store.name} are at that address. Give an id: {ids}."
        )
    return max(exact or rows, default=None)


def _looks_like_id(text: str) -> bool:
    """Whether the text is an address or a single word, and so hardly meant as a headline."""
    return len(text.split()) == 1 and ("://" in text or not needs_no_spaces(text))


def _guessed_tags(index: ArticleIndex, source: IndexedArticle) -> list[str]:
    """The keys of the tags that an article without any would probably get."""
    guesses = [] if source.tags else suggest_tags(index, source.title, top=GUESSED_TAGS)
    return [index.tag_keys[one.tag] for one in guesses if one.confidence >= GUESS_CONFIDENCE]


def _candidates(
    store: PortalStore, index: ArticleIndex, since: Day | None, section: str | None
) -> Mask:
    """The articles that may be listed."""
    allowed = np.ones(len(index), dtype=bool)
    if section is not None and not (allowed := index.in_section(section)).any():
        selection_of(store, section=section)  # explains which sections there are
    if first := day_of(since):
        if index.latest_day == UNDATED:
            raise TooLittleDataError(
                f"No article of {store.name} has a date, so leave out ", Option("since"), "."
            )
        allowed &= index.days >= days_of([first.isoformat()])[0]
    return allowed


def _ranker(store: PortalStore) -> OnwardRanker:
    """The ranker for the portal's present articles, decisions and visits."""
    current = current_index(store)
    # A slice's revision says nothing of its parent's section tags, or of any visits.
    visits, sections = store.read(lambda: (read_stamp(store), section_keys(store)))
    stamp = str((current.revision, visits, sorted(sections)))
    if current not in _rankers or _rankers[current][0] != stamp:
        moves = _reader_moves(store, current, stamp) if visits else None
        _rankers[current] = stamp, OnwardRanker(current.index, sections, moves)
    return _rankers[current][1]


def _reader_moves(store: PortalStore, current: CurrentIndex, stamp: str) -> ReaderMoves:
    name = f"{current.uid}.moves"
    if (saved := files.load(ReaderMoves, name)) and saved[1] == stamp:
        return saved[0]
    from tagneo.store.visits.traffic import read_moves

    index = current.index
    with working("Reading the visits"):
        moves = store.read(lambda: read_moves(store, index.ids()))
    moves = moves[(moves["first"] >= 0) & (moves["second"] >= 0)]
    cells = moves["count"].to_numpy(), (moves["first"].to_numpy(), moves["second"].to_numpy())
    counts = scipy.sparse.csr_array(cells, shape=(len(index), len(index)))
    found = ReaderMoves(counts, np.array(transitions.blend_weights(store)))
    files.save(found, name, stamp)
    return found
