"""Reasons to leave a pair of like names to an editor: the tags' kinds or topics disagree."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tagneo.analysis.meaning.choices import Kind
from tagneo.analysis.meaning.knowledge import Knowledge
from tagneo.analysis.meaning.vocabulary import NO_TOPIC
from tagneo.analysis.name_similarity import tuning
from tagneo.matrices import Floats, Ints, Network, Texts


@dataclass(frozen=True, eq=False)
class TagSenses:
    """What each tag of a portal is known to stand for."""

    kind: Texts  # or "" if it is not sure
    topic: Ints  # the standard topic that the tag is a name for, or NO_TOPIC
    top: Ints  # the likeliest top-level topic
    confidence: Floats  # in that, or 0 where it does not tell tags apart

    @classmethod
    def of(cls, tags: Network, knowledge: Knowledge) -> TagSenses:
        """The senses of these tags. Nothing is known of one that `knowledge` lacks."""
        rows = pd.Index(knowledge.keys).get_indexer(pd.Index(tags.keys))
        kind = np.where(knowledge.kinds.max(axis=1) >= tuning.SURE_KIND, knowledge.kind, "")
        named = knowledge.exactness >= tuning.TOPIC_NAME_COSINE
        # A person's topic changes with the news.
        lasting = (knowledge.topics.topic != NO_TOPIC) & (knowledge.kind != Kind.PERSON)
        enough = tags.articles >= tuning.TOPIC_ARTICLES
        return cls(
            np.append(kind, "")[rows],
            np.append(np.where(named, knowledge.exact_topic, NO_TOPIC), NO_TOPIC)[rows],
            np.append(knowledge.topics.tops.argmax(axis=1), NO_TOPIC)[rows],
            np.append(knowledge.topics.confidence * lasting, 0)[rows] * enough,
        )


def doubt(
    first: TagSenses, second: TagSenses, tag: int, other: int, same_name: bool, company: float
) -> str:
    """Why the two tags may not be the same, or "" if nothing speaks against it.

    `company` is the cosine between the company of one and that of the other.
    """
    if len({first.topic[tag], second.topic[other]} - {NO_TOPIC}) == 2:
        return "other topic"  # Athletics, and Athletics and Sports
    if first.top[tag] == second.top[other]:
        return ""
    # Equal names of two kinds are more often one thing whose kind was misjudged.
    if not same_name and len({first.kind[tag], second.kind[other]} - {""}) == 2:
        return "other kind"  # Turkey and Turkeys
    least, most = sorted((first.confidence[tag], second.confidence[other]))
    if least and most >= tuning.SURE_TOPIC and company < tuning.STRANGE_COMPANY:
        return "other company"  # the Proms, and school proms
    return ""
