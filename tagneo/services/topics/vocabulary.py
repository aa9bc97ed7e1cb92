"""The vocabulary that a portal's tags are mapped to: the IPTC Media Topics, or the user's own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tagneo.analysis.meaning.own_vocabulary import own_vocabulary
from tagneo.analysis.meaning.vocabulary import (
    IPTC_PREFIX,
    IPTC_URI,
    NO_TOPIC,
    TopicVocabulary,
    media_topics,
)
from tagneo.errors import NotFoundError, UsageError
from tagneo.messages import Command, Message, Note
from tagneo.model import OwnTopic
from tagneo.names import key_of, suggestion
from tagneo.results import Table
from tagneo.services.meaning import portal_language
from tagneo.store.portal import PortalStore
from tagneo.store.settings import read_setting, write_setting

if TYPE_CHECKING:
    from tagneo.readers.sources import Origin

CREDIT = "The topics are the IPTC Media Topics (© IPTC, CC BY 4.0)."
_SETTING = "topic_vocabulary"


def use_vocabulary(store: PortalStore, origin: Origin | None, encoding: str = "utf-8") -> int:
    """Store the user's vocabulary, or go back to IPTC's for None. Returns the number of topics."""
    from tagneo.readers.vocabulary import read_vocabulary

    store.refuse_if_slice()
    topics = None if origin is None else read_vocabulary(origin, portal_language(store), encoding)
    write_setting(store, _SETTING, topics and [topic._asdict() for topic in topics])
    return len(topics or media_topics("en").codes)


def read_own_topics(store: PortalStore) -> list[OwnTopic]:
    """The topics of the user's vocabulary. There are none if the portal uses IPTC's."""
    return [OwnTopic(**fields) for fields in read_setting(store.root, _SETTING) or ()]


def portal_vocabulary(store: PortalStore) -> TopicVocabulary:
    """The portal's own vocabulary if it has one, else IPTC's in its language."""
    own = read_own_topics(store)
    return own_vocabulary(own) if own else media_topics(portal_language(store))


def credit_for(vocabulary: TopicVocabulary) -> tuple[Note, ...]:
    """The credit that IPTC's licence asks for, if the vocabulary is theirs."""
    return (CREDIT,) if vocabulary.codes[0].startswith(IPTC_PREFIX) else ()


def list_vocabulary(store: PortalStore) -> Table:
    """Every topic with its code and its parent's code."""
    vocabulary = portal_vocabulary(store)
    parents = [None if p == NO_TOPIC else vocabulary.codes[p] for p in vocabulary.parents]
    columns = {"topic": [*vocabulary.names], "code": [*vocabulary.codes], "parent": parents}
    return Table(columns, notes=credit_for(vocabulary))


def find_topic(vocabulary: TopicVocabulary, typed: str) -> int:
    """The number of the topic with this code, name or synonym, in any letter case."""
    key = key_of(typed)
    codes = (key, IPTC_PREFIX + key.removeprefix(IPTC_URI))
    labels = vocabulary.labels[~vocabulary.labels["example"]]
    found = (
        [number for number, code in enumerate(vocabulary.codes) if key_of(code) in codes]
        or [number for number, name in enumerate(vocabulary.names) if key_of(name) == key]
        or sorted(set(labels["topic"][labels["label"].map(key_of) == key]))
    )
    if len(found) > 1:
        choices = " or ".join(vocabulary.codes[found])
        raise UsageError(f"Several topics are called “{typed}”. Give the code of one: {choices}.")
    if not found:
        breadth = dict(zip(vocabulary.names, (-vocabulary.depth).tolist(), strict=True))
        see_all = Message(" See ", Command("topics vocabulary"), ".")
        raise NotFoundError(f"There is no topic “{typed}”.", suggestion(typed, breadth) or see_all)
    return int(found[0])
