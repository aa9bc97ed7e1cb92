"""The features of an article that may predict a tag: its tags, section, title words and month."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
import pandas as pd
import scipy

from tagneo.analysis.article_index.terms import words_of
from tagneo.analysis.term_lists import TermLists
from tagneo.matrices import Ints, Mask, Matrix, Tagging, Texts, incidence_of, texts

FEWEST_ARTICLES = 3  # that a title word must be on


class FeatureKind(IntEnum):
    """Which part of an article a feature comes from."""

    TAG = 0
    SECTION = 1
    WORD = 2
    MONTH = 3


@dataclass(frozen=True, eq=False)
class ArticleFeatures:
    """A matrix of articles by features, with each feature's kind and label.

    The tags come first, so a tag has the same number among the features as among the tags.
    """

    incidence: Matrix
    kinds: Ints
    labels: Texts

    @classmethod
    def of(cls, tagging: Tagging) -> ArticleFeatures:
        """Gather the features. `tagging` needs the details `section`, `title` and `published`."""
        details = tagging.details
        months = details["published"].to_numpy(dtype="datetime64[M]")
        parts = [
            (tagging.incidence, tagging.names),
            _one_hot(
                details["section"].to_numpy(dtype=object), details["section"].to_numpy() != ""
            ),
            _words(details["title"].tolist()),
            _one_hot(months, ~np.isnat(months)),
        ]
        return cls(
            scipy.sparse.csr_array(scipy.sparse.hstack([matrix for matrix, _ in parts], "csr")),
            np.repeat(list(FeatureKind), [len(labels) for _, labels in parts]),
            np.concatenate([labels.astype(object) for _, labels in parts]),
        )

    @cached_property
    def by_feature(self) -> Matrix:
        """The transposed matrix, with a row for each feature."""
        return scipy.sparse.csr_array(self.incidence.T)

    def informative(self, implying: Ints) -> Mask:
        """Which features to use as context: all but the title words that are not in `implying`."""
        kept: Mask = self.kinds != FeatureKind.WORD
        kept[implying] = True
        return kept


def _one_hot(values: np.ndarray, known: Mask) -> tuple[Matrix, Texts]:
    codes, labels = pd.factorize(values[known], sort=True)
    return incidence_of(known, codes, len(labels)), labels


def _words(titles: list[str]) -> tuple[Matrix, Texts]:
    """Which titles have which of the recurring words, and those words in order."""
    found = TermLists.of_texts(titles, lambda token: words_of(token.lower()))
    incidence, words = found.matrix(), found.terms
    recurring = np.flatnonzero(incidence.sum(axis=0) >= FEWEST_ARTICLES).tolist()
    kept = sorted((word for word in recurring if len(words[word]) > 1), key=words.__getitem__)
    return incidence[:, kept].sorted_indices(), texts([words[word] for word in kept])
