"""Articles on other themes that an article's readers would take to."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
import scipy

from tagneo.analysis.article_index.index import ArticleIndex, IndexedArticle
from tagneo.analysis.article_index.postings import best
from tagneo.analysis.related.picking import RelatedArticle, pick_varied
from tagneo.analysis.transitions.blend import Blend
from tagneo.analysis.transitions.models import exogenous
from tagneo.analysis.transitions.sums import Sums, normalised
from tagneo.messages import counted

if TYPE_CHECKING:
    from tagneo.matrices import Floats, Ints, Mask, Matrix

SOURCE_TAGS = 8  # an article's rarest tags, from which the models start
THEMES, ARTICLES_PER_THEME, CANDIDATES = 40, 200, 200
HUB_TAGS, HUB_ARTICLES = 0.01, 0.005  # the most used and the most reached, as shares of all
SAME_THEME = 0.5  # the cosine of two articles' tags from which they are on one theme
OVERLAP_PENALTY = 8  # in ln(score), times that cosine
SMALL_ARCHIVE = 500  # articles
FEWEST_MOVES = 2  # one reader's move may be chance
ARRIVALS_FLOOR = 20  # added to the moves to each article, so that a rarity is not distinctive
HALVING_DAYS = 30  # an article of this age counts half as much as the newest
REPETITION_PENALTY = 3  # in ln(score), times the cosine with the tags of a listed article


@dataclass(frozen=True, eq=False)
class ReaderMoves:
    """What readers did. `blend_weights` is empty if no move led from one tag to another."""

    counts: Matrix  # articles × articles, numbered as in the index
    blend_weights: Floats

    @cached_property
    def arrivals(self) -> Floats:
        """The number of moves to each article."""
        return np.asarray(self.counts.sum(axis=0), dtype=float)


@dataclass(frozen=True, eq=False)
class _Themes:
    """Where one model leads from an article's tags."""

    sources: Ints
    pull: Floats  # sources × tags: the model's distinctiveness, with more weight on rare sources
    transitions: Floats  # sources × tags: what readers did, if the model uses that
    nearness: Floats  # of each tag, by all paths of two hops


@dataclass(frozen=True, eq=False)
class OnwardRanker:
    """Ranks by observed moves first, and then by the themes that the models lead to."""

    index: ArticleIndex
    section_keys: Collection[str] = ()
    moves: ReaderMoves | None = None

    def rank(
        self,
        article: IndexedArticle,
        allowed: Mask,
        listed: Sequence[RelatedArticle],
        top: int,
        only_observed: bool = False,
    ) -> list[RelatedArticle]:
        """The best `top` of the `allowed` articles, apart from those that are `listed` already."""
        tags = self.index.tags.known(article.tags)
        tags = tags[self._sizes[tags] > 0]
        allowed = self.index.others(article, allowed) & ~self._hub_articles
        found = list(islice(self._observed(article, tags, allowed, listed), top))
        if len(tags) and len(found) < top and not only_observed:
            sources = tags[np.argsort(self._sizes[tags], kind="stable")[:SOURCE_TAGS]]
            for themes in self._themes(sources, tags):
                more = self._by_theme(article, themes, allowed, [*listed, *found])
                found += islice(more, top - len(found))
                if len(found) == top:
                    break
        return found

    def _observed(
        self, article: IndexedArticle, tags: Ints, allowed: Mask, listed: Sequence[RelatedArticle]
    ) -> Iterator[RelatedArticle]:
        """Where this article's readers went, discounting what everyone's readers go to."""
        if not self.moves or (row := self.index.rows_of([article.id])[0]) < 0:
            return
        went = self.moves.counts[[row]]
        rows, counts = went.indices, went.data
        scores = counts / np.sqrt(self.moves.arrivals[rows] + ARRIVALS_FLOOR)
        usable = allowed[rows] & (counts >= FEWEST_MOVES) & (self._overlap(tags, rows) < SAME_THEME)
        places = best(scores * usable, CANDIDATES)
        for place in places[list(self._pick(article, rows[places], scores[places], listed, 1))]:
            times = f"{counts[place]:,} of the {counts.sum():,} times"
            yield RelatedArticle(int(rows[place]), f"read next, {times} that a reader went on")

    def _themes(self, sources: Ints, own: Ints) -> Iterator[_Themes]:
        """The themes by each model, other than hubs and the article's `own` tags.

        A later model fills up the list. Among few tags, none may be exactly two hops away.
        """
        sums = Sums.of_pairs(self._pair_counts, self._sizes, sources)
        rarity = np.square(self.index.tags.idf(sources))[:, None]
        anywhere = exogenous(sums, literal=True).distinctiveness
        # Except in a small archive, a tag that was used only once is no theme.
        wanted = ~self._hub_tags & (self._sizes > (len(self.index) > SMALL_ARCHIVE))
        wanted[own] = False
        nearness = (normalised(anywhere) * rarity).sum(axis=0)

        def themes(pull: Floats, transitions: Floats) -> _Themes:
            return _Themes(sources, normalised(pull * wanted) * rarity, transitions, nearness)

        if self.moves and self._blend:
            counts = self.index.tags.by_term[sources] @ self.moves.counts @ self.index.tags.by_row
            seen = counts.toarray() * (self._sizes > 0)
            yield themes(self._blend.forecast(sums, seen).distinctiveness, seen)
        for pull in (exogenous(sums).distinctiveness, anywhere):
            yield themes(pull, np.zeros_like(pull))

    def _by_theme(
        self,
        article: IndexedArticle,
        themes: _Themes,
        allowed: Mask,
        listed: Sequence[RelatedArticle],
    ) -> Iterator[RelatedArticle]:
        """Recent articles on the tags with the most pull."""
        index, own = self.index, self.index.tags.known(article.tags)
        total = themes.pull.sum(axis=0)
        # With a narrow choice of articles, the strongest themes may have none.
        total *= index.tags.by_term @ allowed > 0 if 2 * allowed.sum() < len(allowed) else 1
        recent = index.tags.near(best(total, THEMES), len(index), ARTICLES_PER_THEME, allowed)
        rows = np.unique(recent.indices)
        carried = index.tags.by_row[rows]
        overlap = self._overlap(own, rows)
        # The article as a whole must be near, not just one of its tags.
        nearness = carried @ np.sqrt(themes.nearness + 1e-9) / (np.diff(carried.indptr) + 0.5)
        scores = np.sqrt(carried @ total) * np.square(nearness)
        scores *= (overlap < SAME_THEME) * np.exp(-OVERLAP_PENALTY * overlap)
        scores /= np.sqrt(1 + 3 * index.days_from(index.latest_day, rows) / HALVING_DAYS)
        chosen = best(scores, CANDIDATES)
        rows, scores = rows[chosen], scores[chosen]
        for place in self._pick(article, rows, scores, listed, REPETITION_PENALTY):
            theme = max(index.tags.terms_of(int(rows[place])), key=total.__getitem__)
            source = themes.pull[:, theme].argmax()
            reason = self._reason(
                themes.sources[source], theme, int(themes.transitions[source, theme])
            )
            yield RelatedArticle(int(rows[place]), reason)

    def _pick(
        self,
        article: IndexedArticle,
        rows: Ints,
        scores: Floats,
        listed: Sequence[RelatedArticle],
        penalty: float,
    ) -> Iterator[int]:
        penalties = penalty * np.sqrt(self.index.tags.cosines(rows))
        return pick_varied(self.index, article, rows, np.log(scores), penalties, listed)

    def _overlap(self, tags: Ints, rows: Ints) -> Floats:
        """The cosine of each article's tags with these."""
        squares = np.square(self.index.tags.idf(tags))
        shared = self.index.tags.has(rows, tags) @ squares
        return np.asarray(shared / np.sqrt(squares.sum() + 1) / self.index.tags.norms[rows])

    def _reason(self, source: int, theme: int, transitions: int) -> str:
        names = self.index.tag_names
        if transitions >= FEWEST_MOVES:
            return (
                f"on “{names[theme]}”, where readers of “{names[source]}” went"
                f" {counted(transitions, 'time')}"
            )
        beside_source, beside_theme = self._pair_counts[[source, theme]].toarray()
        if together := int(beside_source[theme]):
            shared = counted(together, "article")
            return f"on “{names[theme]}”, which shares {shared} with “{names[source]}”"
        paths = beside_source * beside_theme / np.maximum(self._sizes, 1)
        if not paths.any():
            return f"on “{names[theme]}”, a theme of the portal at large"
        return f"on “{names[theme]}”, reached from “{names[source]}” via “{names[paths.argmax()]}”"

    @cached_property
    def _sizes(self) -> Ints:
        """The articles of each tag, with none for a section tag: the models leave those out."""
        sizes = self.index.tags.sizes.copy()
        sizes[self.index.tags.known(self.section_keys)] = 0
        return sizes

    @cached_property
    def _pair_counts(self) -> Matrix:
        if not self.section_keys:
            return self.index.pair_counts
        kept = scipy.sparse.diags_array((self._sizes > 0).astype(np.float32))
        return scipy.sparse.csr_array(kept @ self.index.pair_counts @ kept)

    @cached_property
    def _blend(self) -> Blend | None:
        if not self.moves or not len(self.moves.blend_weights):
            return None
        arrivals = self.index.tags.by_term @ self.moves.arrivals * (self._sizes > 0)
        return Blend(self.moves.blend_weights, arrivals.astype(np.int64))

    @cached_property
    def _hub_tags(self) -> Mask:
        return _top_share(self._sizes.astype(float), HUB_TAGS)

    @cached_property
    def _hub_articles(self) -> Mask:
        arrivals = self.moves.arrivals if self.moves else np.zeros(len(self.index))
        return _top_share(arrivals, HUB_ARTICLES)


def _top_share(amounts: Floats, share: float) -> Mask:
    """The largest amounts, at least one, as long as they are far above the usual amount."""
    top = np.zeros(len(amounts), dtype=bool)
    if amounts.any():
        top[best(amounts, 1 + int(share * len(amounts)))] = True
        top &= amounts > 3 * np.median(amounts[amounts > 0])
    return top
