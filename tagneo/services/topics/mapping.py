"""Each tag's topic in the portal's vocabulary."""

import hashlib
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tagneo.analysis.meaning import METHOD_VERSION
from tagneo.analysis.meaning.knowledge import Given, Knowledge
from tagneo.analysis.meaning.own_vocabulary import map_to_own, own_vocabulary
from tagneo.analysis.meaning.vectors import Encode
from tagneo.analysis.meaning.vocabulary import NO_TOPIC, TopicVocabulary
from tagneo.matrices import Floats, Ints, Mask, Tagging, Texts
from tagneo.messages import Note
from tagneo.model import OwnTopic
from tagneo.services import meaning
from tagneo.services.topics.vocabulary import read_own_topics
from tagneo.store.cache import get_or_compute
from tagneo.store.portal import PortalStore


@dataclass(frozen=True, eq=False)
class TagTopics:
    """Each array has a row for each of `keys`."""

    keys: Texts
    kind: Texts
    vocabulary: TopicVocabulary
    topic: Ints  # its number in the vocabulary, or NO_TOPIC
    confidence: Floats
    exact: Mask  # whether the tag is a name for the topic, and not something within it
    notes: tuple[Note, ...]

    def of(self, keys: Texts) -> TagTopics:
        """The rows of these keys. A tag that an import has added since has no topic or kind."""
        position = {key: row for row, key in enumerate(self.keys)}
        rows = np.array([position.get(key, -1) for key in keys], dtype=np.int64)
        blanks: dict[str, Any] = {"kind": None, "topic": NO_TOPIC, "confidence": 0, "exact": False}
        columns: dict[str, Any] = {
            name: np.append(getattr(self, name), [blank])[rows] for name, blank in blanks.items()
        }
        return replace(self, keys=keys, **columns)


def tag_topics(store: PortalStore, *, standard: bool = False) -> TagTopics:
    """The topics of all tags, in the user's vocabulary if there is one and not `standard`."""
    known = meaning.portal_knowledge(store)
    if not standard and (own := read_own_topics(store)):
        return _in_own_vocabulary(store, known, own)
    topic = known.topics.topic
    exact = (topic == known.exact_topic) & (topic != NO_TOPIC)
    return TagTopics(
        known.keys, known.kind, known.vocabulary, topic, known.topics.confidence, exact, known.notes
    )


def _in_own_vocabulary(store: PortalStore, known: Knowledge, topics: list[OwnTopic]) -> TagTopics:
    own, digest = own_vocabulary(topics), hashlib.sha256(repr(topics).encode()).hexdigest()

    def cached(encode: Encode, model: str) -> list[list[Any]]:
        def compute(data: tuple[Tagging, Given]) -> list[list[Any]]:
            tagging, given = data
            # An import may have changed the tags since `known` was read.
            same = np.array_equal(tagging.keys, known.keys)
            now = known if same else meaning.knowledge_from(tagging, given)
            found = map_to_own(tagging, now.kinds, own, now.vocabulary, encode, given.topics)
            return [column.tolist() for column in (now.keys, now.kind, *found)]

        parameters = {"model": model, "method": METHOD_VERSION, "vocabulary": digest}
        return get_or_compute(
            store, "own_topics", parameters, lambda: meaning.read_evidence(store), compute
        )

    columns, notes = meaning.with_best_encoder(meaning.portal_language(store), cached)
    types: tuple[Any, ...] = (object, object, np.int64, np.float64, bool)
    keys, kind, topic, confidence, exact = map(np.array, columns, types, strict=True)
    return TagTopics(keys, kind, own, topic, confidence, exact, notes or known.notes)
