"""The archive by topic, and the tags with their topics."""

import numpy as np

from tagneo.analysis.meaning.article_topics import SURE, article_topics, topic_totals
from tagneo.analysis.meaning.choices import Kind
from tagneo.analysis.meaning.vocabulary import NO_TOPIC
from tagneo.errors import UsageError
from tagneo.matrices import Ints, Texts
from tagneo.messages import Command, Message, Option, counted
from tagneo.results import Table
from tagneo.services.corrections import kind_named
from tagneo.services.selection import Day, selection_of
from tagneo.services.topics.editing import corrections_in_force
from tagneo.services.topics.mapping import tag_topics
from tagneo.services.topics.vocabulary import credit_for, find_topic
from tagneo.store.graph import read_tagging, read_tags
from tagneo.store.portal import PortalStore


def archive_by_topic(
    store: PortalStore,
    topic: str | None = None,
    *,
    depth: int = 1,
    since: Day | None = None,
    until: Day | None = None,
    section: str | None = None,
) -> Table:
    """The articles under each top-level topic, or under `topic` and each of its subtopics."""
    if depth < 1:
        raise UsageError(Option("depth"), " takes 1 or more.")
    selection = selection_of(store, since, until, section)
    found = tag_topics(store)
    tagging = read_tagging(store, selection=selection)
    found, vocabulary = found.of(tagging.keys), found.vocabulary
    mapping = (tagging, found.topic, found.confidence, vocabulary)
    totals = topic_totals(*mapping)
    if topic is not None:
        chosen = find_topic(vocabulary, topic)
        totals = totals[vocabulary.within(chosen)[totals.index]]
        depth += int((vocabulary.ancestry @ ~vocabulary.containers)[chosen])
    totals = totals[totals["level"] <= depth]
    numbers = totals.index.to_numpy()
    columns = {
        "topic": _of_topics(vocabulary.names, numbers),
        "code": _of_topics(vocabulary.codes, numbers),
        **Table.of_frame(totals).columns,
    }
    notes = list(found.notes)
    if len(totals):
        total = len(tagging.details)
        without = int((article_topics(*mapping).sum(axis=1) == 0).sum())
        notes.append(
            "An article counts under each topic that one of its tags has."
            f" No topic was found for {without:,} of {counted(total, 'article')}."
        )
    return Table(columns, notes=(*notes, *credit_for(vocabulary)))


def tags_by_topic(
    store: PortalStore, topic: str | None = None, *, kind: Kind | str | None = None
) -> Table:
    """Every tag with its kind and topic, the most used first, or only those within `topic`."""
    kind = None if kind is None else kind_named(kind)
    found = tag_topics(store)
    tags = read_tags(store).sort_values("articles", ascending=False, kind="stable")
    found, vocabulary = found.of(tags.index.to_numpy(dtype=object)), found.vocabulary
    mapped = found.topic != NO_TOPIC
    top = np.where(mapped, vocabulary.tops[vocabulary.top_of[found.topic]], NO_TOPIC)
    corrected = {key for key, _ in corrections_in_force(store, vocabulary)}
    columns = {
        "tag": tags["tag"].array,
        "articles": tags["articles"].array,
        "kind": found.kind.tolist(),
        "topic": _of_topics(vocabulary.names, found.topic),
        "code": _of_topics(vocabulary.codes, found.topic),
        "top_topic": _of_topics(vocabulary.names, top),
        "top_code": _of_topics(vocabulary.codes, top),
        "confidence": np.where(mapped, found.confidence.round(2), np.nan),
        "corrected": tags.index.isin(corrected),
    }
    wanted = np.ones(len(tags), dtype=bool) if kind is None else found.kind == kind.value
    if topic is not None:
        wanted &= mapped & vocabulary.within(find_topic(vocabulary, topic))[found.topic]
    notes = list(found.notes)
    if (wanted & mapped & (found.confidence < SURE)).any():
        notes.append(
            Message(
                f"A topic with a confidence under {SURE:.0%} is a guess, and counts no articles. ",
                *(Command("topics set"), " confirms or corrects it."),
            )
        )
    return Table(columns, notes=(*notes, *credit_for(vocabulary))).where(wanted)


def _of_topics(values: Texts, topics: Ints) -> list[str | None]:
    return [None if topic == NO_TOPIC else values[topic] for topic in topics]
