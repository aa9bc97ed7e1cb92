"""Finds the labels of a vocabulary that are nearest to some names."""

from dataclasses import dataclass

import numpy as np
import scipy

from tagneo.analysis.meaning.vectors import Encode, Vectors
from tagneo.analysis.meaning.vocabulary import NO_TOPIC, TopicVocabulary
from tagneo.matrices import Floats, Ints, Mask, Matrix, incidence_of

LISTED = 0.8  # the cosine at which the vocabulary has the name itself
_NEAREST = 8  # topics kept for each name
_EXACT = 0.8  # the cosine at which a name is another label for a topic
_TEMPERATURE = 0.04
_UNKNOWN, _IDENTICAL = 0.72, 0.995
_NONSENSE = ("kalomu", "ritsavo", "dunjeko", "mabiren", "tovushi", "selgaru", "浩鈞", "蔚嵐")
_CROWDED = 1.35
_CELLS = 5_000_000  # cosines in memory at a time


@dataclass(frozen=True, eq=False)
class Labels:
    """The vectors of a vocabulary's labels.

    A model puts all the words that it does not know close together, near `unknown`. A label there
    is `obscure`. Such a label, and any label for such a name, counts only if the two are the same.
    """

    vocabulary: TopicVocabulary
    vectors: Vectors
    unknown: Vectors
    obscure: Mask

    @classmethod
    def of(cls, vocabulary: TopicVocabulary, encode: Encode) -> Labels:
        vectors, unknown = encode(vocabulary.labels["label"]), encode(_NONSENSE).sum(axis=0)
        unknown /= np.linalg.norm(unknown)
        return cls(vocabulary, vectors, unknown, vectors @ unknown > _UNKNOWN)


@dataclass(frozen=True, eq=False)
class LabelMatches:
    """Each array has a row for each name."""

    chances: Matrix  # names by topics: a softmax over the nearest ones
    closeness: Floats  # the cosine with the nearest label
    exactness: Floats  # the cosine with the nearest label that is no example
    exact_topic: Ints  # the topic that it is a name for, or NO_TOPIC


def match_labels(vectors: Vectors, labels: Labels) -> LabelMatches:
    """Compare the vectors of some names with those of the vocabulary's labels."""
    parts = np.array_split(vectors, len(vectors) * len(labels.vectors) // _CELLS + 1)
    found = zip(*(_nearest(part, labels) for part in parts), strict=True)
    topics, cosines, exactness, named = map(np.concatenate, found)
    weights = np.exp((cosines - 1) / _TEMPERATURE, dtype=np.float64)
    weights /= weights.sum(axis=1, keepdims=True)
    chances = scipy.sparse.csr_array(
        (weights.ravel(), topics.ravel(), np.arange(len(topics) + 1) * topics.shape[1]),
        shape=(len(topics), len(labels.vocabulary.codes)),
    )
    exact_topic = np.where(exactness >= _EXACT, named, NO_TOPIC)
    return LabelMatches(chances, cosines.max(axis=1), exactness, exact_topic)


def with_rows(chances: Matrix, topics: Ints) -> Matrix:
    """The chances, with a certain topic in each row that has one in `topics`."""
    known = topics != NO_TOPIC
    certain = incidence_of(known, topics[known], chances.shape[1])
    return scipy.sparse.csr_array(chances.multiply(~known[:, None]) + certain)


def _nearest(vectors: Vectors, labels: Labels) -> tuple[Ints, Floats, Floats, Ints]:
    """For each name: its nearest topics, their cosines, and its exactness with the topic named."""
    cosines, vocabulary = vectors @ labels.vectors.T, labels.vocabulary
    unknown = vectors @ labels.unknown > _UNKNOWN + 0.1
    for doubtful in (unknown, np.ix_(~unknown, labels.obscure)):
        cosines[doubtful] *= np.where(cosines[doubtful] < _IDENTICAL, np.float32(0.4), 1)
    topic_of = vocabulary.labels["topic"].to_numpy()
    own = cosines * ~vocabulary.labels["example"].to_numpy()
    # "Comedy films" is near "films", but nearer to an example, and so no name for the whole topic.
    exactness = 2 * own.max(axis=1) - cosines.max(axis=1)
    by_topic = np.maximum.reduceat(cosines, np.flatnonzero(np.diff(topic_of, prepend=-1)), axis=1)
    # Among hundreds of sports, one is near any odd name by chance.
    by_topic[:, vocabulary.crowded] = 1 - _CROWDED * (1 - by_topic[:, vocabulary.crowded])
    kept = min(_NEAREST, by_topic.shape[1])
    nearest = np.argpartition(-by_topic, kept - 1, axis=1)[:, :kept].copy()
    best = np.take_along_axis(by_topic, nearest, axis=1)
    return nearest, best, exactness, topic_of[own.argmax(axis=1)]
