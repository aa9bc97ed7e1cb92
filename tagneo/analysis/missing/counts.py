"""The scorer's count features for many pairs of an article and a tag at once."""

import numpy as np
import scipy

from tagneo.analysis.article_index.index import name_stems
from tagneo.analysis.article_index.postings import inverse_frequency
from tagneo.analysis.article_index.terms import stem_of
from tagneo.analysis.missing.features import ArticleFeatures, FeatureKind
from tagneo.analysis.suggest.cooccurrence import Cooccurrence, count_features
from tagneo.matrices import Floats, Ints, Mask, Matrix, incidence_of

MOST_TERMS = 32  # words, or tags, of one article


class PairCounter:
    """Counts how often the words and tags of articles come with some tags that they lack."""

    def __init__(self, features: ArticleFeatures) -> None:
        self._features = features
        self._sizes = np.diff(features.by_feature.indptr)
        self._words, self._tags = (
            scipy.sparse.csr_array(features.incidence.multiply(features.kinds == kind))
            for kind in (FeatureKind.WORD, FeatureKind.TAG)
        )
        self._words.eliminate_zeros()
        self._tags.eliminate_zeros()
        self._words_with_stem: dict[str, list[int]] = {}
        for word in np.flatnonzero(features.kinds == FeatureKind.WORD).tolist():
            self._words_with_stem.setdefault(stem_of(features.labels[word]), []).append(word)

    def features_of(self, articles: Ints, tags: Ints) -> dict[str, Floats]:
        """A value of each feature for each pair of `articles[i]` and `tags[i]`."""
        distinct, places = np.unique(tags, return_inverse=True)
        together = self._features.by_feature[distinct] @ self._features.incidence
        names = [set(name_stems(name)) for name in self._features.labels[distinct]]
        in_names = [
            [word for stem in name for word in self._words_with_stem.get(stem, ())]
            for name in names
        ]
        members = [word for words in in_names for word in words]
        name_words = incidence_of([*map(len, in_names)], members, len(self._sizes))

        words, given = _padded(self._words[articles]), _padded(self._tags[articles])
        in_name = _cells(name_words, places, *words)
        found = count_features(
            self._cooccurrence(together, places, *words),
            in_name,
            self._cooccurrence(together, places, *given),
            self._sizes[tags],
            self._words.shape[0],
        )
        name_sizes = np.array([max(len(name), 1) for name in names])[places]
        return found | {"whole_name": (in_name.sum(axis=0) >= name_sizes).astype(float)}

    def _cooccurrence(self, together: Matrix, rows: Ints, terms: Ints, real: Mask) -> Cooccurrence:
        others = self._sizes[terms] - 1  # the article itself would speak against the tag
        idf = inverse_frequency(others, self._words.shape[0])
        return Cooccurrence(_cells(together, rows, terms, real), others * real, idf * real)


def _padded(matrix: Matrix) -> tuple[Ints, Mask]:
    """Each row's terms as a column of a dense block, and which cells of that are real."""
    sizes = np.diff(matrix.indptr)
    steps = np.arange(min(int(sizes.max(initial=0)), MOST_TERMS))[:, None]
    real = steps < sizes
    return matrix.indices[(matrix.indptr[:-1] + steps) * real], real


def _cells(matrix: Matrix, rows: Ints, terms: Ints, real: Mask) -> Floats:
    block = np.zeros(terms.shape)
    if real.any():
        matrix.sort_indices()  # so that each is found by bisection
        block[real] = matrix[np.broadcast_to(rows, terms.shape)[real], terms[real]]
    return block
