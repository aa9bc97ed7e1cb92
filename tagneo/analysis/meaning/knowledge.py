"""Everything that names and their company tell about one portal's tags, gathered once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from tagneo.analysis.meaning.choices import Kind
from tagneo.analysis.meaning.kinds import KnownPlaces, clubs_among, kind_chances
from tagneo.analysis.meaning.labels import match_labels
from tagneo.analysis.meaning.topics import Names, TopicMapping, map_topics
from tagneo.analysis.meaning.vectors import NO_MODEL, Encode, Vectors
from tagneo.analysis.meaning.vocabulary import NO_TOPIC, TopicVocabulary
from tagneo.matrices import Floats, Ints, Tagging, Texts
from tagneo.messages import Note


@dataclass(frozen=True)
class Given:
    """What the source or an editor has said, by the tags' keys. It is never overruled."""

    kinds: Mapping[str, Kind] = field(default_factory=dict)
    topics: Sequence[tuple[str, str]] = ()  # a key, and a code or "" for no topic; the last counts


@dataclass(frozen=True, eq=False)
class Knowledge:
    """Each array has a row for each of `keys`."""

    keys: Texts
    model: str  # the name of the model that made the vectors, or NO_MODEL
    vectors: Vectors
    kinds: Floats  # the chance of each kind, in the order of `Kind`
    vocabulary: TopicVocabulary
    topics: TopicMapping
    exactness: Floats  # the cosine between the name and the nearest label that is no example
    exact_topic: Ints  # the topic that the tag is a name for, or NO_TOPIC
    sections: dict[str, tuple[int, Vectors]]  # each section's exact topic and vector
    notes: tuple[Note, ...] = ()

    @property
    def with_model(self) -> bool:
        return self.model != NO_MODEL

    @property
    def kind(self) -> Texts:
        """The likeliest kind of each tag."""
        names = np.array([kind.value for kind in Kind], dtype=object)
        return np.asarray(names[self.kinds.argmax(axis=1)])


def knowledge_of(
    tagging: Tagging,
    places: KnownPlaces,
    vocabulary: TopicVocabulary,
    encode: Encode,
    model: str,
    given: Given,
) -> Knowledge:
    """Work out the kinds and topics. `tagging` needs the details `title` and `section`."""
    names = Names.of(tagging, vocabulary, encode)
    exact_topic, exactness = names.matches.exact_topic, names.matches.exactness
    codes, sections = pd.factorize(tagging.details["section"])
    section_vectors = encode(sections)
    section_topics = match_labels(section_vectors, names.labels).exact_topic
    is_sport = np.append(vocabulary.crowded, False)  # the last is for NO_TOPIC
    on_a_sport = (tagging.incidence @ is_sport[exact_topic] > 0) | is_sport[section_topics][codes]
    clubs = clubs_among(tagging, on_a_sport)
    closeness = names.matches.closeness
    kinds = kind_chances(tagging, places, names.vectors, model, closeness, given.kinds, clubs)
    topics = map_topics(tagging, names, kinds, vocabulary, given.topics)
    # The tag's company must agree: where Labour is a party, it is no name for the topic of work.
    agreed = vocabulary.top_of[exact_topic] == topics.tops.argmax(axis=1)
    return Knowledge(
        tagging.keys,
        model,
        names.vectors,
        kinds,
        vocabulary,
        topics,
        np.where(agreed, exactness, 0),
        np.where(agreed, exact_topic, NO_TOPIC),
        dict(zip(sections, zip(section_topics, section_vectors, strict=True), strict=True)),
    )
