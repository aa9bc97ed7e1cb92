"""The links from tags to standard topics that a SKOS export carries."""

from tagneo.analysis.meaning.choices import Kind
from tagneo.analysis.meaning.vocabulary import IPTC_PREFIX, IPTC_URI, NO_TOPIC
from tagneo.exports.skos import TopicMatch
from tagneo.services.topics.mapping import TagTopics

_SURE = 0.6  # another system will take these for facts


def skos_matches(found: TagTopics) -> dict[str, TopicMatch]:
    """Each sure tag's topic, by the tag's key.

    A tag that is a name for the topic matches it closely, and a subject or a group is narrower.
    A person, an organisation, an event or a work is only related to it.
    """
    matches = {}
    for tag in ((found.topic != NO_TOPIC) & (found.confidence >= _SURE)).nonzero()[0]:
        narrower = "broadMatch" if found.kind[tag] in (Kind.SUBJECT, Kind.GROUP) else "relatedMatch"
        topic = found.topic[tag]
        matches[found.keys[tag]] = TopicMatch(
            "closeMatch" if found.exact[tag] else narrower,
            found.vocabulary.codes[topic].replace(IPTC_PREFIX, IPTC_URI),
            found.vocabulary.names[topic],
        )
    return matches
