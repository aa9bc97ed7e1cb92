"""Candidate tags for a headline, and the evidence for each as numbers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import scipy

from tagneo.analysis.article_index.index import ArticleIndex
from tagneo.analysis.article_index.postings import Postings, best
from tagneo.analysis.article_index.terms import stems_of, with_pairs
from tagneo.analysis.suggest.cooccurrence import (
    Cooccurrence,
    count_features,
    highest,
    log_share,
    summary,
)

if TYPE_CHECKING:
    from tagneo.matrices import Floats, Ints, Matrix

ARTICLES_PER_TERM = 1500  # the newest
SHORTLIST, NEIGHBOURS, CANDIDATES = 3000, 200, 64


@dataclass(frozen=True, eq=False)
class TermCounts:
    """How often some terms (words, pairs of words, or tags) came with each tag."""

    terms: Ints
    idf: Floats
    rows: Matrix  # terms × articles
    articles: Ints  # of each term
    together: Matrix  # terms × tags

    @classmethod
    def of(cls, index: ArticleIndex, postings: Postings, terms: Ints) -> TermCounts:
        """Count the tags of the newest articles that have each term."""
        rows = postings.near(terms, len(index), ARTICLES_PER_TERM)
        return cls(terms, postings.idf(terms), rows, np.diff(rows.indptr), rows @ index.tags.by_row)

    def with_tags(self, tags: Ints) -> Cooccurrence:
        """The counts for only some of the tags."""
        together = self.together[:, tags].toarray()
        return Cooccurrence(together, self.articles[:, None].astype(float), self.idf[:, None])

    def recent_shares(self, index: ArticleIndex, tags: Ints) -> Floats:
        """Terms × tags: the share of a term's articles with the tag, mostly in the last weeks."""
        rows = self.rows.copy()
        rows.data = np.square(_freshness(index, rows.indices, 20), dtype=np.float32)
        together = (rows @ index.tags.by_row)[:, tags].toarray() + self.with_tags(tags).shares / 2
        return np.asarray(together / (rows.sum(axis=1) + 0.5)[:, None])


@dataclass(frozen=True, eq=False)
class TagCandidates:
    """Tags that a draft may need, with a value of each feature for each."""

    tags: Ints
    features: dict[str, Floats]
    words: TermCounts
    pairs: TermCounts
    given: TermCounts
    neighbours: Ints  # the most similar articles, nearest first


def tag_candidates(index: ArticleIndex, headline: str, given_tags: Ints) -> TagCandidates:
    """`given_tags` are those that the draft has already, in ascending order."""
    stems = stems_of(headline)
    words, pairs = (
        TermCounts.of(index, index.phrases, index.phrases.known(terms))
        for terms in (stems, with_pairs(stems)[len(stems) :])
    )
    keywords = TermCounts.of(index, index.keywords, index.keywords.known(stems))
    given = TermCounts.of(index, index.tags, given_tags)

    phrases = np.r_[words.terms, pairs.terms], scipy.sparse.vstack([words.rows, pairs.rows], "csr")
    emphasis = np.repeat([1, 0.6], [len(words.terms), len(pairs.terms)])
    by_words = index.phrases.match(*phrases, emphasis)
    by_words += index.keywords.match(keywords.terms, keywords.rows)
    similarity = by_words + index.tags.match(given.terms, given.rows) / 2
    rows = best(similarity, SHORTLIST)
    rows = rows[best(similarity[rows] * (1.5 + _freshness(index, rows, 30)), NEIGHBOURS)]
    votes = _neighbour_votes(index, rows, similarity[rows], len(given_tags) > 0)

    named = index.named_in(stems)
    rough = np.maximum(votes["ridge"], 0) + votes["nearest"] + votes["newest"] + named**3 / 5
    for counts in (words, pairs, given):
        rough += 0.5 / np.square(counts.articles + 3.0) @ counts.together.power(2)
    rough += 0.001 * index.tags.sizes / max(len(index), 1)  # any headline gets some candidates
    rough[given_tags] = 0
    tags = np.sort(best(rough, CANDIDATES))

    usual = index.tags.sizes[tags] / len(index)
    by_pair, by_keyword = pairs.with_tags(tags), keywords.with_tags(tags)
    similar = index.tags.has(rows, tags) * similarity[rows, None]
    in_name = _in_names(index, stems, words.terms, tags)
    sizes = index.tags.sizes[tags]
    features = {
        **{name: values[tags] for name, values in votes.items()},
        **{f"log_{name}": log_share(values[tags]) for name, values in votes.items()},
        "most_similar": highest(similar),
        "most_similar_lately": highest(similar * _freshness(index, rows, 5)[:, None]),
        **count_features(words.with_tags(tags), in_name, given.with_tags(tags), sizes, len(index)),
        **summary("recent_word", words.recent_shares(index, tags), words.idf[:, None]),
        "recent_given_tag_highest": highest(given.recent_shares(index, tags)),
        "pair_highest": highest(by_pair.shares),
        "recent_pair_highest": highest(pairs.recent_shares(index, tags)),
        "pair_lift": by_pair.log_lift(usual),
        "keyword_lift": by_keyword.log_lift(usual),
        "keyword_highest": highest(by_keyword.shares),
        "share_of_name": named[tags],
        "whole_name": (named[tags] > 0.99).astype(float),
        **_use_features(index, tags),
    }
    first_guess = (features["ridge"] + features["nearest"] + features["recent_word_highest"]) / 3
    features |= _company_features(index, tags, first_guess.clip(0, 1))
    neighbours_tags = np.diff(index.tags.by_row[rows].indptr)
    of_the_draft = {
        "is_draft": 1.0,
        "best_similarity": similarity[rows].max(initial=0),
        "best_first_guess": first_guess.max(initial=0),
        "log_usual_tags": np.log1p(_scaled(similarity[rows]) @ neighbours_tags),
    }
    features |= {name: np.full(len(tags), value) for name, value in of_the_draft.items()}
    return TagCandidates(tags, features, words, pairs, given, rows)


def _neighbour_votes(
    index: ArticleIndex, rows: Ints, similarity: Floats, with_tags: bool
) -> dict[str, Floats]:
    """Every tag's support among the most similar articles, weighted in several ways.

    "ridge" is kernel ridge regression on those articles alone. It shares one vote among articles
    that resemble each other, so that each part of the headline is heard.
    """
    kernel = index.phrases.cosines(rows) + index.keywords.cosines(rows)
    if with_tags:
        kernel += index.tags.cosines(rows) / 2
    fresh = _freshness(index, rows, 30)
    weights = {
        "ridge": np.linalg.solve(kernel + np.diag(2.5 - 2 * fresh), similarity),
        "nearest": _scaled(similarity**4 * fresh),
        "newest": _scaled(similarity**2 * _freshness(index, rows, 5)),
        "neighbours": _scaled(similarity**2),
    }
    votes = np.array([*weights.values()]) @ index.tags.by_row[rows]
    return dict(zip(weights, votes, strict=True))


def _in_names(index: ArticleIndex, stems: list[str], words: Ints, tags: Ints) -> Floats:
    """Words × tags: 1 where a word of the headline is part of the tag's name."""
    stem_of_word = dict(zip(index.phrases.find(stems), stems, strict=True))
    terms = index.name_stems.find(stem_of_word[word] for word in words)
    distinct, places = np.unique(terms, return_inverse=True)
    return index.name_stems.has(tags, distinct).T[places]


def _use_features(index: ArticleIndex, tags: Ints) -> dict[str, Floats]:
    """How much each tag is used now."""
    sizes, carriers = index.tags.sizes[tags], [index.tags.rows_with(tag) for tag in tags]
    newest = np.array([rows[-1] for rows in carriers], dtype=np.int64)
    features = {"log_days_unused": np.log1p(index.days_from(index.latest_day, newest))}
    for days in (7, 60):
        start = np.int32(index.first_row_on(index.latest_day - days))
        lately = sizes - np.array([rows.searchsorted(start) for rows in carriers])
        expected = sizes * (1 - start / max(len(index), 1))
        features[f"trend_in_{days}_days"] = np.log((lately + 1) / (expected + 1))
    return features


def _company_features(index: ArticleIndex, tags: Ints, guess: Floats) -> dict[str, Floats]:
    """How well each candidate goes with the other likely ones."""
    together, sizes = index.pair_counts[tags][:, tags].toarray(), index.tags.sizes[tags] + 2
    implied = together * (guess / sizes)[:, None]
    return {
        "share_of_best_guess": guess / max(guess.max(initial=0), 1e-9),
        "implied_highest": highest(implied),
        "implied_mean": log_share(guess @ implied / (guess @ guess + 1e-9)),
        "implies_highest": highest(together / sizes * guess[:, None]),
    }


def _freshness(index: ArticleIndex, rows: Ints, halving_days: int) -> Floats:
    return 1 / (1 + index.days_from(index.latest_day, rows) / halving_days)


def _scaled(amounts: Floats) -> Floats:
    return np.asarray(amounts / (amounts.sum() + 1e-9))
