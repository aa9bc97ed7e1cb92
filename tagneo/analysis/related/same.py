"""Articles on the same story: those that share rare tags and words, and are near in time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from tagneo.analysis.article_index.index import UNDATED, ArticleIndex, IndexedArticle
from tagneo.analysis.article_index.postings import Postings, best
from tagneo.analysis.article_index.terms import (
    as_written,
    joined,
    slug_stems,
    stem_of,
    stems_of,
    with_pairs,
    words_of,
)
from tagneo.analysis.related.picking import RelatedArticle, pick_varied
from tagneo.messages import counted

if TYPE_CHECKING:
    from tagneo.matrices import Floats, Ints, Mask

# Fitted to the hidden-tag test on guardian and mst. `benchmarks/related_quality.py --fit` refits.
WEIGHTS = {
    "tag_cosine": 2.64,
    "share_of_tags": -1.25,
    "next_with_tag": 0.92,
    "word_cosine": 1.54,
    "rarest_name": 2.34,
    "rarest_in_address": 3.38,
    "log_rarest_word": 0.03,
    "rarest_pair": 1.12,
    "next_with_word": 0.1,
    "one_word_only": -0.79,
    "same_section": 0.61,
    "log_days_apart": -0.07,
    "like_the_best": -2.98,
    "root_of_like_the_best": 4.59,
    "words_like_all": -12.36,
    "tags_like_all": -1.92,
    "log_rivals": -0.35,
}
REPETITION_PENALTY = 3  # times the cosine with the headline of an article that is listed already

ARTICLES_PER_TERM = 3000
SHORTLIST, CANDIDATES = 2000, 150
DISTANCE_PENALTY = 0.08  # in choosing candidates, for each unit of ln(1 + days apart)
# A word on more than this share of the articles, and more than this many, links none by itself.
COMMON_SHARE, COMMON_ARTICLES = 0.03, 10
TELLING_WEIGHT = 0.3  # below it, a shared word is not named beside a shared tag
# The cosines of tags and of words that make a link clear, within `RECENT_DAYS` and beyond them.
RECENT_DAYS, CLEAR_IF_RECENT, CLEAR_IF_OLD = 30, (0.2, 0.25), (0.4, 0.35)
CLEAR_AMONG = 5  # the best matches, of which the clear ones are taken


@dataclass(frozen=True, eq=False)
class StoryCandidates:
    """Articles that may be on the same story, with a value of each feature for each."""

    rows: Ints
    features: dict[str, Floats]
    likeness: Floats  # of each two candidates' keywords
    word_weights: dict[int, float]  # how much each of the article's keywords says of its subject


def same_story(
    index: ArticleIndex, article: IndexedArticle, allowed: Mask, top: int, only_clear: bool = False
) -> list[RelatedArticle]:
    """The best `top` of the `allowed` articles. With `only_clear`, weak matches are left out."""
    found = story_candidates(index, article, allowed)
    scores = np.array([*WEIGHTS.values()]) @ [found.features[name] for name in WEIGHTS]
    places = pick_varied(index, article, found.rows, scores, REPETITION_PENALTY * found.likeness)
    if only_clear:
        clear = _clear(found.features)
        places = (place for place in islice(places, CLEAR_AMONG) if clear[place])
    rows = found.rows[list(islice(places, top))].tolist()
    return [RelatedArticle(row, _reason(index, article, row, found.word_weights)) for row in rows]


def _clear(features: dict[str, Floats]) -> Mask:
    """Which candidates are close in both tags and words. The score only says which is closest."""
    recent = features["log_days_apart"] <= np.log1p(RECENT_DAYS)
    cosines = np.column_stack([features["tag_cosine"], features["word_cosine"]])
    least = np.where(recent[:, None], CLEAR_IF_RECENT, CLEAR_IF_OLD)
    return np.asarray((cosines >= least).all(axis=1))


def story_candidates(
    index: ArticleIndex, article: IndexedArticle, allowed: Mask
) -> StoryCandidates:
    """The articles that are nearest by TF-IDF cosines, and what speaks for each."""
    day, allowed = index.day_of(article), index.others(article, allowed)
    place = index.first_row_on(day)
    tags, words = index.tags.known(article.tags), index.keywords.known(_without_amounts(article))
    tagged = index.tags.near(tags, place, ARTICLES_PER_TERM, allowed)
    worded = index.keywords.near(words, place, ARTICLES_PER_TERM, allowed)
    by_tags, by_words = index.tags.match(tags, tagged), index.keywords.match(words, worded)
    # A word is topical if its articles have this one's tags: "Tesla" is, and "nearly" is not.
    agreement = worded @ by_tags / (np.diff(worded.indptr) + 1) + 0.01
    topical = np.sqrt(agreement / agreement.max(initial=0.01))
    by_topical_words = index.keywords.match(words, worded, topical)

    telling = index.keywords.sizes[words] <= max(COMMON_SHARE * len(index), COMMON_ARTICLES)
    linked = by_tags > 0
    linked[worded[np.flatnonzero(telling)].indices] = True
    rough = (by_tags + by_words + by_topical_words) * linked
    rows = best(rough, SHORTLIST)
    rough = rough[rows] + 1 - DISTANCE_PENALTY * np.log1p(index.days_from(day, rows))
    chosen = best(rough, CANDIDATES)
    rows, rough = rows[chosen], rough[chosen]

    has_tag, has_word = index.tags.has(rows, tags), index.keywords.has(rows, words)
    stems = stems_of(article.title)
    pairs = index.phrases.known(with_pairs(stems)[len(stems) :])
    likeness, tag_likeness = index.keywords.cosines(rows), index.tags.cosines(rows)
    for block in (likeness, tag_likeness):
        np.fill_diagonal(block, 0)
    leaders = np.exp(6 * (rough - rough.max(initial=0)))
    like_leaders = likeness @ leaders / leaders.sum().clip(1)
    shared = np.hstack([has_tag, has_word[:, telling]])
    rarity = has_word / np.sqrt(index.keywords.sizes[words])
    # Without capital letters or an address to single some words out, all of them count.
    capitalised = [stem_of(word) for word in words_of(article.title) if not word[0].islower()]
    in_address = slug_stems(article.url or article.id) or stems
    tag_squares = np.square(index.tags.idf(tags))
    features = {
        "tag_cosine": by_tags[rows],
        "share_of_tags": has_tag @ tag_squares / (tag_squares.sum() + 1),
        "next_with_tag": _highest(has_tag * _closeness(index.tags, tags, rows, place)),
        "word_cosine": by_words[rows],
        "rarest_name": _highest(rarity * np.isin(words, index.keywords.known(capitalised))),
        "rarest_in_address": _highest(rarity * np.isin(words, index.keywords.known(in_address))),
        "log_rarest_word": np.log(_highest(rarity * topical) + 0.02),
        "rarest_pair": _highest(
            index.phrases.has(rows, pairs) / np.sqrt(index.phrases.sizes[pairs])
        ),
        "next_with_word": _highest(
            has_word * topical * _closeness(index.keywords, words, rows, place)
        ),
        "one_word_only": (shared.sum(axis=1) == 1) * (by_tags[rows] == 0) * float(len(tags) > 0),
        "same_section": index.in_section(article.section)[rows].astype(float),
        "log_days_apart": np.log1p(index.days_from(day, rows)),
        # The best candidates' words stand in for other ways to word the story.
        "like_the_best": like_leaders,
        "root_of_like_the_best": np.sqrt(like_leaders),
        # What many of the candidates share is the general subject, and not this story.
        "words_like_all": likeness.sum(axis=1) / max(len(rows), CANDIDATES),
        "tags_like_all": tag_likeness.sum(axis=1) / max(len(rows), CANDIDATES),
        "log_rivals": np.log((shared @ shared.T >= shared.sum(axis=1)[:, None]).sum(axis=1)),
    }
    weights = index.keywords.idf(words) / np.log(len(index) + 2) * topical * telling
    return StoryCandidates(rows, features, likeness, dict(zip(words, weights, strict=True)))


def _without_amounts(article: IndexedArticle) -> list[str]:
    """The keywords apart from such as "3m" and "500", which unrelated stories share by chance."""
    return [stem for stem in article.keywords if not stem[0].isdigit()]


def _highest(block: Floats) -> Floats:
    return np.asarray(block.max(axis=1, initial=0))


def _closeness(postings: Postings, terms: Ints, rows: Ints, place: int) -> Floats:
    """Rows × terms: high where few articles with the term came out between a row and `place`."""
    ends = np.r_[rows, place].astype(np.int32)
    ranks = np.array([postings.rows_with(term).searchsorted(ends) for term in terms])
    ranks = ranks.reshape(len(terms), len(ends)).T
    return np.asarray(1 / np.sqrt(2 + np.abs(ranks[:-1] - ranks[-1])))


def _reason(
    index: ArticleIndex, article: IndexedArticle, row: int, word_weights: dict[int, float]
) -> str:
    """The rarest tags and the most telling words that the two share, and how far apart they are."""
    other, parts = index.article(row), []
    tags = np.intersect1d(index.tags.known(article.tags), index.tags.terms_of(row))
    if names := [index.tag_names[tag] for tag in sorted(tags, key=index.tags.sizes.__getitem__)]:
        more = f" and {len(names) - 2} more" if len(names) > 3 else ""
        parts.append(f"also tagged {_quoted(names[: 2 if more else 3])}{more}")

    def weight(stems: list[str]) -> float:
        return sum(word_weights.get(term, 0) for term in index.keywords.known(stems))

    in_names = {stem for name in names for stem in stems_of(name)}
    phrases = {
        phrase: weight([stem for stem in stems_of(phrase) if stem not in in_names])
        for phrase in _shared_phrases(article.title, other.title, weight)
    }
    least = TELLING_WEIGHT if names else 0
    if telling := sorted((one for one in phrases if phrases[one] > least), key=phrases.__getitem__):
        parts.append(f"{_quoted(telling[::-1][:2])} in both headlines")
    elif not names:
        stem = max(sorted({*article.keywords} & {*other.keywords}), key=lambda one: weight([one]))
        written = as_written(f"{article.url or article.id} {article.title}").get(stem, stem)
        parts.append(f"“{written}” in the headline or address of both")
    if article.published and index.days[row] != UNDATED:
        later = int(index.days[row]) - index.day_of(article)
        when = f"{counted(abs(later), 'day')} {'later' if later > 0 else 'earlier'}"
        parts.append(when if later else "the same day")
    return "; ".join(parts)


def _shared_phrases(title: str, other: str, weight: Callable[[list[str]], float]) -> list[str]:
    """The telling words of `title` that `other` has too, joined where they run on in both."""
    theirs, phrases, previous = set(with_pairs(stems_of(other))), list[str](), ""
    for word in words_of(title):
        stem = stem_of(word)
        if stem not in theirs or not weight([stem]):
            stem = ""
        elif f"{previous} {stem}" in theirs:
            phrases[-1] = joined(phrases[-1], word)
        else:
            phrases.append(word)
        previous = stem
    return phrases


def _quoted(texts: list[str]) -> str:
    return ", ".join(f"“{text}”" for text in texts)
