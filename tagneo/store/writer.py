"""The one way that articles change: a batch at a time, each with its differences in weight."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from tagneo.model import Article
from tagneo.names import key_of
from tagneo.store.articles import Stored, read_stored
from tagneo.store.batches import NODE_COST, Batches
from tagneo.store.connection import LOCK_SECONDS
from tagneo.store.cypher import columns
from tagneo.store.decisions import read_decisions
from tagneo.store.pipeline import HeadStart, Pipeline
from tagneo.store.scope import Scope, State, being_moved, waiting_for
from tagneo.store.tag_counts import TagCounts, TagUses
from tagneo.tag_rules import Rules

ARTICLES_PER_BATCH = 25_000  # at most; fewer if their relationships would not fit
_SAME_ARTICLES = (
    "Neo4j to store new articles. A suspended import of the same articles can delay that by up to"
    f" {LOCK_SECONDS} seconds"
)


class ArticleChange(NamedTuple):
    """An article before and after; None where it does not exist."""

    old: Stored | None
    new: Stored | None


@dataclass
class _Batch:
    """The articles of one transaction, compared with what is stored."""

    costs: list[int]  # of each article, unchanged ones too
    changes: list[ArticleChange]
    uses: TagUses | None = None  # these two are set if the batch had a head start
    new_nodes: list[int] | None = None


class Writer:
    """Imports, removals, merges, slices and restores all go through here.

    Each batch locks the portal, compares, writes and commits, so the graph agrees with the
    articles whenever it can be seen, and doing a job again only finishes it.
    """

    def __init__(
        self,
        portal: Scope,
        *,
        dry_run: bool = False,
        advance: Callable[[float], None] = lambda _: None,
        before_write: Callable[[list[ArticleChange]], None] = lambda _: None,
        after_write: Callable[[list[ArticleChange]], None] = lambda _: None,
    ) -> None:
        """`before_write` and `after_write` run in the transaction of each batch with changes."""
        self.counts: Counter[str] = Counter()
        self._portal = Scope(portal.connection, portal.name)
        self._dry_run, self._advance = dry_run, advance
        self._before_write, self._after_write = before_write, after_write
        self._batches = Batches(portal.connection)
        self._left: tuple[str, int] | None = None  # the portal and revision that caches are for
        self._commits = 0
        self._reset_caches(Rules())

    def put(self, articles: Iterable[Article]) -> None:
        """Add or update articles, whose ids must differ."""
        self._apply(articles, attrgetter("id"), self._updated)

    def remove(self, ids: Iterable[str]) -> None:
        """Remove articles by id. Unknown ids are passed over."""
        self._apply(ids, str, lambda _, old: None)

    def retag(self, ids: Iterable[str]) -> None:
        """Apply the current rules to stored articles, and to the names of their tags."""
        self._apply(ids, str, lambda _, old: old and self._retagged(old, old), rewrite_tags=True)

    def restore(self, articles: Iterable[Stored], moves: Mapping[str, int]) -> None:
        """Make articles as they once were, under the current rules.

        `moves` says how many relationships `after_write` will add to each, by id.
        """
        self._apply(articles, attrgetter("id"), self._retagged, moves)

    def was_alone(self, since: State, now: State) -> bool:
        """Whether every change between two states was this writer's."""
        return now.revision == since.revision + self._commits

    def _apply[T](
        self,
        items: Iterable[T],
        id_of: Callable[[T], str],
        revise: Callable[[T, Stored | None], Stored | None],
        moves: Mapping[str, int] | None = None,
        *,
        rewrite_tags: bool = False,
    ) -> None:
        """Store what `revise` makes of each item and the article that is stored under its id.

        With `rewrite_tags`, the tags of unchanged articles are written again too.
        """
        source = iter(items)
        waiting: list[T] = []
        ahead = ARTICLES_PER_BATCH
        head_start: HeadStart[_Batch] | None = None
        can_overlap = not (self._dry_run or self._portal.connection.current.transaction)

        def compare(upcoming: list[T]) -> _Batch:
            candidates = upcoming[: max(self._batches.limit // NODE_COST, 1)]
            ids = list(map(id_of, candidates))
            before = list(map(read_stored(self._portal, ids).get, ids))
            after = map(revise, candidates, before, strict=True)
            compared = list(map(ArticleChange, before, after, strict=True))
            costs = self._batches.fitting(self._costs(compared, moves or {}))
            taken = compared[: len(costs)]
            return _Batch(costs, [c for c in taken if c.old != c.new or (rewrite_tags and c.old)])

        def prepare(upcoming: list[T]) -> _Batch:
            """Do what needs no lock. It counts only if nobody else writes before the batch does."""
            batch = compare(upcoming)
            with Pipeline(self._portal) as queries:
                new_nodes = _create_articles(queries, batch.changes)
                batch.uses, batch.new_nodes = TagUses(batch.changes), list(new_nodes)
            return batch

        def attempt() -> tuple[State, _Batch]:
            nonlocal head_start
            begun, head_start = head_start, None
            state, prepared = self._lock(begun)
            batch = prepared or compare(waiting[:ahead])
            count = self._batches.fit(batch.costs)
            if batch.changes and not self._dry_run:
                self._write(batch)
                if can_overlap and (upcoming := waiting[count : 3 * count][:ARTICLES_PER_BATCH]):
                    head_start = HeadStart(self._portal.connection, partial(prepare, upcoming))
            return state, batch

        try:
            while waiting := waiting + list(islice(source, 2 * ARTICLES_PER_BATCH - len(waiting))):
                state, batch = self._batches.commit(attempt)
                del waiting[: len(batch.costs)]
                # Comparing far more articles than fit would be wasted.
                ahead = min(2 * len(batch.costs), ARTICLES_PER_BATCH)
                self._count_committed(state, batch)
        finally:
            if head_start:
                head_start.discard()

    def _lock(self, head_start: HeadStart[_Batch] | None) -> tuple[State, _Batch | None]:
        """Lock the portal. The head start's batch is returned too, if it is still valid."""
        left, self._left = self._left, None  # so that a failed attempt spoils the caches
        batch = None
        if head_start and left:
            batch = head_start.take_over()
        elif head_start:  # the batch before it was not committed
            head_start.discard()
        state = self._portal.lock()
        if batch and left != (state.uid, state.revision):
            transaction = self._portal.connection.current.transaction
            assert transaction
            transaction.restart()
            batch, state = None, self._portal.lock()
        if state.moving:
            raise being_moved(state.name)
        if left != (state.uid, state.revision):
            self._reset_caches(Rules(read_decisions(Scope(self._portal.connection, state.root))))
        return state, batch

    def _count_committed(self, state: State, batch: _Batch) -> None:
        wrote = bool(batch.changes) and not self._dry_run
        self._left = state.uid, state.revision + wrote
        self._commits += wrote
        self.counts.update(
            "added" if old is None else "updated" if new else "removed"
            for old, new in batch.changes
        )
        self.counts["unchanged"] += len(batch.costs) - len(batch.changes)
        self._advance(len(batch.costs))

    def _costs(self, changes: list[ArticleChange], moves: Mapping[str, int]) -> Iterator[int]:
        """About how many relationships each change creates, alters or deletes."""
        removed = [old.node for old, new in changes if old and not new]
        lost = dict(self._portal.one("articles/moves", nodes=removed)["rows"]) if removed else {}
        for old, new in changes:
            if old == new:
                yield NODE_COST
            elif old and new:
                before, after = (set(a.filed_as or map(key_of, a.tags)) for a in (old, new))
                yield NODE_COST + _links(before) + _links(after) - 2 * _links(before & after)
            elif old:
                yield NODE_COST + _links(old.tags) + lost[old.node]
            elif new:
                yield NODE_COST + _links(new.tags) + moves.get(new.id, 0)

    def _reset_caches(self, rules: Rules) -> None:
        self._tag_counts = TagCounts(rules)
        self._key_for = cache(rules.filed_as)
        self._is_plain = cache(lambda written: rules.filed_as(written) == key_of(written) != "")

    def _filed_as(self, tags: list[str]) -> list[str] | None:
        """The key that each tag counts as, or None if no rule affects any of them."""
        return None if all(map(self._is_plain, tags)) else list(map(self._key_for, tags))

    def _retagged(self, article: Stored, old: Stored | None) -> Stored:
        return article._replace(filed_as=self._filed_as(article.tags), node=(old or _NOTHING).node)

    def _updated(self, article: Article, stored: Stored | None) -> Stored:
        """The article as it is to be stored. A field that the source lacks stays as it was."""
        old = stored or _NOTHING
        tags = old.tags if article.tags is None else list(article.tags)
        return Stored(
            id=article.id,
            tags=tags,
            published=old.published if article.published is None else article.published or None,
            title=old.title if article.title is None else article.title or None,
            section=old.section if article.section is None else article.section or None,
            url=old.url if article.url is None else article.url or None,
            kinds=_kinds(tags, old, article) if article.kinds or old.kinds else None,
            filed_as=self._filed_as(tags),
            node=old.node,
        )

    def _write(self, batch: _Batch) -> None:
        changes = batch.changes
        self._before_write(changes)
        with Pipeline(self._portal) as queries:
            new_nodes = batch.new_nodes or _create_articles(queries, changes)
            if updated := [new for old, new in changes if old and new and old != new]:
                queries.send("articles/update", **_article_columns(updated))
            if removed := [old.node for old, new in changes if old and not new]:
                queries.send("portals/delete_nodes", nodes=removed)
            uses = batch.uses or TagUses(changes)
            self._tag_counts.update(queries, uses, _nodes_after(changes, new_nodes))
            queries.send("portals/raise_revision")
        self._after_write(changes)


_NOTHING = Stored._make(None for _ in Stored._fields)._replace(id="", tags=[])


def _create_articles(queries: Pipeline, changes: list[ArticleChange]) -> Iterable[int]:
    """Send the new articles, and give their node ids. Only reading those waits for the server."""
    if not (added := [new for old, new in changes if new and not old]):
        return ()
    created = queries.send("articles/create", **_article_columns(added))

    def nodes() -> Iterator[int]:
        with waiting_for(_SAME_ARTICLES, patience=10):
            (row,) = created.result()
        yield from row["nodes"]

    return nodes()


def _article_columns(articles: list[Stored]) -> dict[str, object]:
    return {**columns(articles), "checksum": list(map(Stored.checksum, articles))}


def _nodes_after(changes: list[ArticleChange], new_nodes: Iterable[int]) -> list[int | None]:
    """Each article's node id, or None if it is removed."""
    fresh = iter(new_nodes)
    return [None if new is None else old.node if old else next(fresh) for old, new in changes]


def _kinds(tags: list[str], old: Stored, article: Article) -> list[str] | None:
    """The kind of each tag, from the source or else as stored. None if no tag has a kind."""
    known = dict(zip(map(key_of, old.tags), old.kinds or (), strict=False))
    kinds = [article.kinds.get(tag, known.get(key_of(tag), "")) for tag in tags]
    return kinds if any(kinds) else None


def _links(tags: Sized) -> int:
    """The taggings and pairs that one article's tags make."""
    return len(tags) * (len(tags) + 1) // 2
