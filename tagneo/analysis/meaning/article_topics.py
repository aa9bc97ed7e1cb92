"""The topics of articles, which are those of their tags."""

import numpy as np
import pandas as pd
import scipy

from tagneo.analysis.meaning.vocabulary import NO_TOPIC, TopicVocabulary
from tagneo.matrices import Floats, Ints, Matrix, Tagging, incidence_of

SURE = 0.5
"""A tag with less confidence than this brings no articles to its topic."""
_LEADING = 5


def article_topics(
    tagging: Tagging, topic: Ints, confidence: Floats, vocabulary: TopicVocabulary
) -> Matrix:
    """Articles by topics, with a one where a tag of the article is in the topic or below it."""
    counts = tagging.incidence @ _members(topic, confidence, vocabulary)
    ones: Matrix = scipy.sparse.csr_array(counts > 0).astype(np.int64)
    return ones


def topic_totals(
    tagging: Tagging, topic: Ints, confidence: Floats, vocabulary: TopicVocabulary
) -> pd.DataFrame:
    """A row for each topic with articles: `level`, `articles`, `share`, `tags` and `leading_tags`.

    The index is the topic's number. Each topic is followed by its subtopics, the largest first.
    Topics that only hold others together are left out, and count as no level.
    """
    articles = article_topics(tagging, topic, confidence, vocabulary).sum(axis=0)
    most_used = np.argsort(-tagging.articles, kind="stable")[: np.count_nonzero(tagging.articles)]
    members = scipy.sparse.csr_array(_members(topic, confidence, vocabulary)[most_used].T)
    members.sort_indices()
    names = np.split(tagging.names[most_used][members.indices], members.indptr[1:-1])

    parents = vocabulary.lifted(vocabulary.parents, ~vocabulary.containers)

    def path(number: int) -> list[int]:
        above = parents[number]
        return [*(() if above == NO_TOPIC else path(above)), -articles[number], number]

    used = sorted(np.flatnonzero(articles * ~vocabulary.containers).tolist(), key=path)
    columns = {
        "level": np.array([len(path(number)) // 2 for number in used], dtype=np.int64),
        "articles": articles[used],
        "share": articles[used] / max(len(tagging.details), 1),
        "tags": np.diff(members.indptr)[used],
        "leading_tags": [names[number][:_LEADING].tolist() for number in used],
    }
    return pd.DataFrame(columns, index=pd.Index(used, dtype=np.int64))


def _members(topic: Ints, confidence: Floats, vocabulary: TopicVocabulary) -> Matrix:
    """Tags by topics, with a one for each sure tag's topic and for that topic's ancestors."""
    sure = (topic != NO_TOPIC) & (confidence >= SURE)
    own = incidence_of(sure, topic[sure], len(vocabulary.codes))
    return scipy.sparse.csr_array(own @ vocabulary.ancestry)
