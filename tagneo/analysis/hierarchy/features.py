"""What is known of a portal's tags besides their counts: names, sections, places and dates."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from tagneo.analysis.hierarchy.implied import BroaderLinks, with_broader
from tagneo.analysis.hierarchy.name_links import (
    contained_names,
    countries_named,
    respellings,
    same_last_word,
)
from tagneo.analysis.hierarchy.naming import NameIndex, stem_name
from tagneo.analysis.hierarchy.place_tree import PlaceTree, place_tree
from tagneo.analysis.hierarchy.places import Places
from tagneo.analysis.hierarchy.section_tags import section_tags
from tagneo.analysis.meaning.choices import Kind
from tagneo.analysis.meaning.knowledge import Knowledge
from tagneo.analysis.meaning.vocabulary import NO_TOPIC
from tagneo.matrices import Floats, Ints, Mask, Tagging, Texts, incidence_of

_PERIODS = 12
_YEAR = re.compile(r"\b(19|20)\d\d\b")
_DATED = 0.3  # the most steadiness of a tag with a year in its name
_PROBABLE, _USUALLY_SURE, _CERTAIN = 0.6, 0.8, 0.97  # chances of a kind
_SURE_PLACE = 0.7
_SAME_NAME = 0.9  # a cosine
_NUMBERED = re.compile(r" \(\d\)$")  # how a CMS tells apart two tags of one name


@dataclass(frozen=True, eq=False)
class TagFeatures:
    """What the default method knows about each tag besides its co-occurrences."""

    written: Tagging  # as the articles have it
    sectioned: Tagging  # with the tags that sections imply
    implied: Tagging  # with those that names imply too
    knowledge: Knowledge
    kinds: Floats  # the chance of each `Kind`
    heads: BroaderLinks  # the tag is a kind of the other: Folk music, Music
    mentions: BroaderLinks  # its name contains the other's in some other way, or ends like it
    respellings: BroaderLinks  # it has the same words as the other, which is more used
    places: PlaceTree
    countries: Texts  # the code of the country that it is, lies in or mentions, or ""
    has_note: Mask  # as "Education (K-12)" has
    is_dated: Mask  # a year is in its name
    sections: Mask  # named after a section, or declared to be a section tag
    declared: Mask  # declared to be a section tag
    steadiness: Floats  # the share of the archive's span over which each tag is in use

    def chance_of(self, *kinds: Kind) -> Floats:
        """For each tag, the chance that it is of one of these kinds."""
        return np.asarray(self.kinds @ [kind in kinds for kind in Kind])

    def of_kind(self, *kinds: Kind) -> Mask:
        """Which tags are probably of one of these kinds."""
        return self.chance_of(*kinds) > _PROBABLE

    def names_wider_topic(self, tags: Ints, others: Ints) -> Mask:
        """Whether both tags are names of standard topics, and the other's contains the tag's."""
        known = self.knowledge
        topic = np.where(known.exactness > _SAME_NAME, known.exact_topic, NO_TOPIC)
        own, wider = topic[tags], topic[others]
        both = (own != NO_TOPIC) & (wider != NO_TOPIC) & (own != wider)
        return np.asarray(both & (known.vocabulary.lineage[own, wider] > 0))


def tag_features(tagging: Tagging, knowledge: Knowledge, declared: Collection[str]) -> TagFeatures:
    """Work out the features of every tag.

    `tagging` needs the details `section` and `published`. `declared` has the section tags' keys.
    """
    names = [stem_name(_NUMBERED.sub("", name)) for name in tagging.names]
    index, places = NameIndex(names), Places(tagging.network, names)
    in_section = section_tags(tagging, names, knowledge)
    sectioned = replace(tagging, incidence=(tagging.incidence + in_section).sign())
    kinds = _trusted_kinds(knowledge)
    # A place can go only under a place, so a doubtful one (Manchester City) counts as none.
    is_place = kinds[:, [*Kind].index(Kind.PLACE)] > _SURE_PLACE
    located = place_tree(sectioned, names, places, is_place)
    kinds = np.where(located.is_place[:, None], [k == Kind.PLACE for k in Kind], kinds)
    people = _of_kind(kinds, Kind.PERSON)
    heads, mentions = contained_names(names, index, people | places.is_country, places.is_region)
    topics = np.where(located.is_place, -1, knowledge.topics.tops.argmax(axis=1))
    # Real Estate is no kind of "Wills and Estates".
    is_list = np.array([len(name.parts) > 1 for name in names], dtype=bool)
    heads = heads.only(~is_list[heads.others] | (topics[heads.tags] == topics[heads.others]))
    respelt = respellings(sectioned, names, topics)
    implied = with_broader(sectioned, heads.co_occurring(sectioned) | respelt)
    proper = _of_kind(kinds, Kind.PERSON, Kind.PLACE, Kind.ORGANISATION)
    mentioned = np.where(people, "", countries_named(tagging, names))
    dated = np.array([bool(_YEAR.search(key)) for key in tagging.keys], dtype=bool)
    chosen = ~tagging.outside(declared)
    return TagFeatures(
        written=tagging,
        sectioned=sectioned,
        implied=implied,
        knowledge=knowledge,
        kinds=kinds,
        heads=heads,
        mentions=mentions | same_last_word(sectioned, names, index, proper),
        respellings=respelt,
        places=located,
        countries=np.where(located.is_place, located.country, mentioned),
        has_note=np.array([bool(name.note) for name in names], dtype=bool),
        is_dated=dated,
        sections=chosen | (in_section.sum(axis=0) > 0),
        declared=chosen,
        steadiness=np.minimum(_steadiness(implied), np.where(dated, _DATED, 1)),
    )


def _trusted_kinds(knowledge: Knowledge) -> Floats:
    """The kinds, but with subjects in place of guesses if the model has little idea of this portal.

    It takes codes and a specialist's terms for all sorts of things, and is seldom sure of them.
    """
    sureness = knowledge.kinds.max(axis=1, keepdims=True)
    guessing = knowledge.with_model and np.median(sureness) < _USUALLY_SURE
    guessed = guessing & (sureness < _CERTAIN)
    return np.where(guessed, [kind == Kind.SUBJECT for kind in Kind], knowledge.kinds)


def _of_kind(chances: Floats, *kinds: Kind) -> Mask:
    return np.isin(chances.argmax(axis=1), [[*Kind].index(kind) for kind in kinds])


def _steadiness(tagging: Tagging) -> Floats:
    """The share of the archive's span over which each tag is in use, or 1 if that is unknown.

    The span is cut into periods of equally many articles. The share is the chance that any two
    articles fall in one period, over the chance that two of the tag's do.
    """
    rank = tagging.details["published"].rank(method="min", pct=True).to_numpy()
    dated = ~np.isnan(rank)
    periods = incidence_of(dated, np.ceil(rank[dated] * _PERIODS) - 1, _PERIODS)
    uses, sizes = (tagging.incidence.T @ periods).toarray(), periods.sum(axis=0)
    by_chance = max((sizes**2).sum(), 1) / max(sizes.sum() ** 2, 1)
    pairs, alike = uses.sum(axis=1) * (uses.sum(axis=1) - 1), (uses * (uses - 1)).sum(axis=1)
    return np.asarray(np.minimum((pairs * by_chance + 1) / (alike + 1), 1))
