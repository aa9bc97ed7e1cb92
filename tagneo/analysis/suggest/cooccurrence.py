"""What an article's words and tags say of a candidate tag, by counting alone.

These features are cheap enough for a whole archive, so `missing` has them as well as `suggest`.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from tagneo.matrices import Floats, Ints


@dataclass(frozen=True, eq=False)
class Cooccurrence:
    """A row for each term of an article, and a column for each candidate tag.

    `articles` and `idf` have one column if all candidates are for the same article. Where an
    article has fewer terms than there are rows, all three hold zeros.
    """

    together: Floats  # the articles with both the term and the tag
    articles: Floats | Ints  # those with the term
    idf: Floats

    @cached_property
    def shares(self) -> Floats:
        """The share of a term's articles that have the tag, lowered if they are few."""
        return self.together / (self.articles + 2)

    def log_lift(self, usual: Floats) -> Floats:
        """How much likelier than `usual` all the terms make each tag, as in naive Bayes."""
        lifts = (self.together + 20 * usual) / (self.articles + 20) / usual
        return np.asarray(np.log(lifts).sum(axis=0) / 10)


def count_features(
    words: Cooccurrence, in_name: Floats, tags: Cooccurrence, sizes: Ints, articles: int
) -> dict[str, Floats]:
    """The features of candidates that are on `sizes` of all the `articles`.

    `in_name` has the shape of `words`, and a 1 where the word is part of the candidate's name.
    """
    usual = sizes / articles
    return {
        **summary("word", words.shares, words.idf),
        "word_lift": words.log_lift(usual),
        "coverage": highest(words.together * words.idf / 8) / (sizes + 2),
        "name_words": in_name.sum(axis=0).clip(max=3),
        "name_word_share": highest(in_name * words.shares),
        "name_word_rarity": highest(in_name * words.idf) / 8,
        **summary("given_tag", tags.shares, tags.idf),
        "given_tag_lift": tags.log_lift(usual),
        "log_given_tags": np.log1p((tags.idf > 0).sum(axis=0)) * np.ones(len(sizes)),
        "log_articles": np.log(sizes),
        "log_share_of_articles": np.log(usual),
    }


def summary(name: str, shares: Floats, weights: Floats) -> dict[str, Floats]:
    """The two highest shares in each column, and the weighted mean of all."""
    second, first = np.sort(np.vstack([shares, np.zeros((2, shares.shape[1]))]), axis=0)[-2:]
    mean = (weights * shares).sum(axis=0) / (weights.sum(axis=0) + 1e-9)
    return {f"{name}_highest": first, f"{name}_second": second, f"{name}_mean": log_share(mean)}


def highest(block: Floats) -> Floats:
    """The highest value of each column, or 0 if there is no row."""
    return np.asarray(block.max(axis=0, initial=0))


def log_share(shares: Floats) -> Floats:
    """The logarithm of each share, with a little added so that 0 has one too."""
    return np.log(np.maximum(shares, 0) + 0.003)
