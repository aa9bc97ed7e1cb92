"""Maps tags to a user's own vocabulary.

A list of names does not say that tennis is a sport, or that a recipe belongs nowhere in it. So the
IPTC topics are grafted on: each goes under the user's topic that has its name, or stays outside.
Tags are mapped to the whole, and then lifted to the nearest of the user's topics.
"""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from tagneo.analysis.meaning.labels import Labels, match_labels
from tagneo.analysis.meaning.topics import Names, map_topics
from tagneo.analysis.meaning.vectors import Encode
from tagneo.analysis.meaning.vocabulary import NO_TOPIC, TopicVocabulary, ancestry_of
from tagneo.matrices import Floats, Ints, Mask, Tagging, texts
from tagneo.model import OwnTopic
from tagneo.names import key_of

_LINKED = 0.7  # the cosine at which a user's topic stands for an IPTC topic
_NEAR_TROUBLE = 0.55
_AND = re.compile(r", | (?:and|&|e|y|et|und) ")


def own_vocabulary(topics: Sequence[OwnTopic]) -> TopicVocabulary:
    """The vocabulary of these topics, whose parents must be among them and form no circle."""
    position = {topic.code: number for number, topic in enumerate(topics)}
    labels = [(n, label) for n, t in enumerate(topics) for label in (t.name, *t.labels)]
    names, none = texts([topic.name for topic in topics]), np.zeros(len(topics), dtype=bool)
    return TopicVocabulary(
        codes=texts([*position]),
        names=names,
        local_names=names,
        parents=np.array([position.get(topic.parent, NO_TOPIC) for topic in topics]),
        labels=pd.DataFrame(labels, columns=["topic", "label"]).assign(example=False),
        troubles=none,
        containers=none,
    )


def map_to_own(
    tagging: Tagging,
    kinds: Floats,
    own: TopicVocabulary,
    standard: TopicVocabulary,
    encode: Encode,
    given: Sequence[tuple[str, str]],
) -> tuple[Ints, Floats, Mask]:
    """Return each tag's topic in `own`, its confidence, and whether the tag is a name for it."""
    whole = _grafted(own, standard, encode)
    # A tag with the very name of a topic is that topic, even if it is a place.
    labels = own.labels.assign(key=own.labels["label"].map(key_of))
    labels = labels.drop_duplicates(["key", "topic"]).drop_duplicates("key", keep=False)
    same_name = zip(labels["key"], own.codes[labels["topic"]], strict=True)
    in_own = [(key, code) for key, code in given if not code or code in own.position]
    names = Names.of(tagging, whole, encode)
    found = map_topics(tagging, names, kinds, whole, [*given, *same_name, *in_own])
    topic = whole.lifted(found.topic, np.arange(len(whole.codes)) < len(own.codes))
    return topic, found.confidence, (topic == names.matches.exact_topic) & (topic != NO_TOPIC)


def _grafted(own: TopicVocabulary, standard: TopicVocabulary, encode: Encode) -> TopicVocabulary:
    """The user's topics, followed by the standard ones."""
    count = len(own.codes)
    parents = np.where(standard.parents == NO_TOPIC, NO_TOPIC, standard.parents + count)
    # "Health and fitness" stands for both.
    rows = own.labels.assign(label=own.labels["label"].map(lambda name: [name, *_AND.split(name)]))
    rows = rows.explode("label").drop_duplicates()
    found = match_labels(encode(rows["label"]), Labels.of(standard, encode))
    nearest, topic_of = found.chances.argmax(axis=1), rows["topic"].to_numpy()
    linked: set[int] = set()
    for label in np.argsort(-found.exactness, kind="stable"):
        if found.exactness[label] >= _LINKED and nearest[label] not in linked:
            linked.add(nearest[label])
            parents[nearest[label]] = topic_of[label]
    near_trouble = standard.troubles[nearest] & (found.closeness >= _NEAR_TROUBLE)
    troubles = ancestry_of(own.parents) @ np.bincount(topic_of, near_trouble, count) > 0
    # Where both have a label, it is the user's.
    taken = standard.labels["label"].map(key_of).isin(own.labels["label"].map(key_of))
    added = standard.labels[~taken | ~standard.labels["topic"].duplicated()]
    return TopicVocabulary(
        codes=np.concatenate([own.codes, standard.codes]),
        names=np.concatenate([own.names, standard.names]),
        local_names=np.concatenate([own.local_names, standard.local_names]),
        parents=np.concatenate([own.parents, parents]),
        labels=pd.concat([own.labels, added.assign(topic=added["topic"] + count)]),
        troubles=np.concatenate([troubles, standard.troubles]),
        containers=np.concatenate([own.containers, standard.containers]),
    )
