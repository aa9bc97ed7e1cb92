"""The links that the default method never makes, whatever the counts say."""

import numpy as np

from tagneo.analysis.hierarchy.features import TagFeatures
from tagneo.analysis.hierarchy.name_links import SEVERAL
from tagneo.analysis.hierarchy.pairs import cells, ranks
from tagneo.analysis.hierarchy.usage import TagUsage
from tagneo.analysis.meaning.choices import Kind
from tagneo.analysis.meaning.knowledge import Knowledge
from tagneo.analysis.meaning.vocabulary import IPTC_PREFIX, NO_TOPIC
from tagneo.matrices import Ints, Mask

_POSSIBLE, _CONCEIVABLE = 0.25, 0.1  # chances that are enough to be careful
_OFTEN = 0.3  # the excess share that ties a tag to a place
_MOSTLY = 0.4  # and a club to its league
_ALIKE = 0.65  # the cosine between the names of two teams or two parties
_COMMON = 0.01  # a format on this share of the articles, such as Opinion, belongs to no subject
_SAME_ARTICLES = 0.85  # the share of a more used tag's articles that its synonym is on
_FEW = 5  # articles, or members
_MASS_MEDIA = f"{IPTC_PREFIX}20000045"


class ParentRules:
    """Says which tags may be above which.

    Attributes:
        communities: The places and the groups of people.
        general: The tags that may have none of `communities` anywhere above them: the troubles,
            and the subjects and events whose names mention no place or group.
    """

    def __init__(self, features: TagFeatures, usage: TagUsage, excluded: Mask) -> None:
        """The `excluded` tags are neither parents nor children."""
        self._features, self._usage, self._excluded = features, usage, excluded
        self._named = features.heads | features.mentions
        self._childless = features.of_kind(Kind.PERSON) | _is_synonym(features, usage)
        self._place = features.places.is_place
        self._organisation = (features.chance_of(Kind.ORGANISATION) > _POSSIBLE) & ~self._place
        self._group = features.chance_of(Kind.GROUP) > _POSSIBLE
        self.communities: Mask = self._place | self._group
        self._subject = features.of_kind(Kind.SUBJECT, Kind.EVENT) & ~self._group
        self._trouble = _is_trouble(features.knowledge) & ~self.communities
        local = features.countries != ""
        local[self._named.tags[self.communities[self._named.others]]] = True
        self.general: Mask = self._trouble | (self._subject & ~local)

    def allow(self, tags: Ints, others: Ints) -> Mask:
        """Whether each of `others` may be an ancestor of the tag beside it."""
        features, usage = self._features, self._usage
        is_format = features.of_kind(Kind.FORMAT)
        common_format = is_format & (usage.counts > _COMMON * usage.pairs.total + _FEW)
        refused = (tags == others) | self._excluded[tags] | self._excluded[others]
        refused |= self._childless[others] | common_format[tags]
        refused |= is_format[others] & ~is_format[tags]
        refused |= features.declared[tags] & ~features.sections[others]
        refused |= self.general[tags] & self.communities[others]
        refused |= self._group[tags] & (self._trouble | features.of_kind(Kind.EVENT))[others]
        refused |= self._in_different_countries(tags, others)
        refused |= features.names_wider_topic(others, tags)
        refused |= self._media_under_arts(tags, others)
        located = np.flatnonzero(~refused & self._place[tags])
        refused[located] = ~self._may_lie_in(tags[located], others[located])
        left = np.flatnonzero(~refused)
        unnamed = left[~self._named.contains(tags[left], others[left])]
        refused[unnamed] = self._need_a_name(tags[unnamed], others[unnamed])
        return np.asarray(~refused)

    def _may_lie_in(self, tags: Ints, others: Ints) -> Mask:
        """Whether the map puts each place in the other, or it could and the articles agree."""
        places = self._features.places
        seen = places.is_region[others] | (self._usage.excess(tags, others) >= _OFTEN)
        return places.inside.contains(tags, others) | (seen & places.may_contain(others, tags))

    def _in_different_countries(self, tags: Ints, others: Ints) -> Mask:
        codes, numbers = np.unique(self._features.countries, return_inverse=True)
        known = ~np.isin(codes, ["", SEVERAL])[numbers]
        return np.asarray(known[tags] & known[others] & (numbers[tags] != numbers[others]))

    def _media_under_arts(self, tags: Ints, others: Ints) -> Mask:
        """IPTC files the media with the arts. A portal does so only if its articles show it."""
        topic, vocabulary = (
            self._features.knowledge.exact_topic,
            self._features.knowledge.vocabulary,
        )
        media = vocabulary.position[_MASS_MEDIA]
        found = ((topic != NO_TOPIC) & vocabulary.within(media)[topic])[tags]
        found &= topic[others] == vocabulary.parents[media]
        found[found] = self._usage.excess(tags[found], others[found]) < _OFTEN
        return np.asarray(found)

    def _need_a_name(self, tags: Ints, others: Ints) -> Mask:
        """The links that are made only if the tag's name contains the other's."""
        features, knowledge = self._features, self._features.knowledge
        # "US economy" may go under the United States, and "Black history" under Black people.
        needed = (self._subject | self._group)[tags] & self.communities[others]
        # Hispanics are one of the Minorities, but Men are not among the Women.
        topic, wider = knowledge.topics.topic[tags], knowledge.exact_topic[others]
        within = (wider != NO_TOPIC) & (knowledge.vocabulary.lineage[topic, wider] > 0)
        needed &= ~(self._group[tags] & within & (knowledge.exact_topic[tags] != wider))
        # An organisation is under no rival, no dated event and no country that it may be fighting.
        rival = (features.chance_of(Kind.ORGANISATION) > _CONCEIVABLE)[others]
        rival[rival] = ~self._is_member(tags[rival], others[rival])
        unfit = rival | features.is_dated[others]
        unfit |= self._has_several_countries()[tags] & features.places.is_country[others]
        return np.asarray(needed | (self._organisation[tags] & unfit))

    def _is_member(self, tags: Ints, others: Ints) -> Mask:
        """Whether each of `others` is a league, and the tag one of its clubs.

        A league is seldom without one of its many members, whose names are unlike its own.
        """
        usage, vectors, size = self._usage, self._features.knowledge.vectors, len(self._place)
        pairs = usage.pairs
        member = self._organisation[pairs.tag] & (usage.pair_excess >= _MOSTLY)
        members = np.bincount(pairs.other[member], minlength=size)
        filled = np.bincount(pairs.other[member], pairs.shared[member], size) / usage.counts
        found = ((members >= _FEW) & (filled >= _MOSTLY))[others]
        found &= usage.counts[others] > 2 * usage.counts[tags]
        found[found] = np.vecdot(vectors[tags[found]], vectors[others[found]]) < _ALIKE
        return np.asarray(found)

    def _has_several_countries(self) -> Mask:
        pairs, excess = self._usage.pairs, self._usage.pair_excess
        often = self._features.places.is_country[pairs.other] & (excess >= _OFTEN)
        return np.bincount(pairs.tag[often], minlength=len(self._place)) > 1


def _is_synonym(features: TagFeatures, usage: TagUsage) -> Mask:
    """The tags that are on nearly the same articles as a more used one."""
    pairs, counts = usage.pairs, features.written.articles
    shared = cells(features.written.network.weights, pairs.tag, pairs.other)
    rank = ranks(counts.astype(float))
    alike = shared >= np.maximum(_SAME_ARTICLES * counts[pairs.other], _FEW)
    lesser = pairs.tag[alike & (rank[pairs.other] < rank[pairs.tag])]
    return np.isin(np.arange(len(counts)), lesser) & ~features.sections & ~features.places.is_place


def _is_trouble(knowledge: Knowledge) -> Mask:
    """The tags whose topic is, or whose name may mean, a crime, a war, a disease or the like."""
    troubles, topic = knowledge.vocabulary.troubles, knowledge.topics.topic
    by_name = knowledge.topics.named @ troubles.astype(float) > _POSSIBLE
    return np.asarray(by_name | ((topic != NO_TOPIC) & troubles[topic]))
