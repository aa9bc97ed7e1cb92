"""Maps tags to standard topics, by their names and by the company that they keep."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import scipy
from scipy.special import softmax

from tagneo.analysis.meaning.choices import Kind
from tagneo.analysis.meaning.company import company_of, normalised
from tagneo.analysis.meaning.labels import LISTED, LabelMatches, Labels, match_labels, with_rows
from tagneo.analysis.meaning.peoples import without_countries
from tagneo.analysis.meaning.senses import with_local_senses
from tagneo.analysis.meaning.vectors import Encode, Vectors
from tagneo.analysis.meaning.vocabulary import NO_TOPIC, TopicVocabulary
from tagneo.matrices import Floats, Ints, Mask, Matrix, Tagging, incidence_of, texts

__all__ = ["NO_TOPIC", "Names", "TopicMapping", "map_topics"]

_UNRELATED, _SAME = 0.3, 0.7  # cosines between a name and a label
_NEARLY_LISTED, _ITSELF, _SAME_WORDS = 0.65, 0.9, 0.96
_MOST_TRUST = 0.88  # even an exact name can mislead: Labour
_UNANIMITY = 0.7
_CLASSIFIER_TEMPERATURE = 0.06
_SECTION_WEIGHT = 4.0
_PRIOR = 0.5
_MAJORITY = 0.7  # of the evidence that tells a topic's subtopics apart, to choose one
_ENOUGH = 0.3  # of all the evidence for the top-level topic
_HINTED = 0.05  # the chance that a name alone gives to a top-level topic
_LEAST_CONFIDENCE, _SURE, _FIRM = 0.3, 0.5, 0.8
_FEW, _WELL_KNOWN = 3, 50  # articles
# How far a name of each kind says what the tag is about.
_TELLING = {Kind.SUBJECT: 1, Kind.GROUP: 1, Kind.EVENT: 0.8, Kind.ORGANISATION: 0.2}


@dataclass(frozen=True, eq=False)
class Names:
    """The vectors of the tags' names and of the vocabulary's labels, and how they match."""

    vectors: Vectors
    labels: Labels
    matches: LabelMatches
    encode: Encode

    @classmethod
    def of(cls, tagging: Tagging, vocabulary: TopicVocabulary, encode: Encode) -> Names:
        vectors, labels = encode(tagging.names), Labels.of(vocabulary, encode)
        matches = with_local_senses(match_labels(vectors, labels), tagging, vocabulary)
        return cls(vectors, labels, matches, encode)


@dataclass(frozen=True, eq=False)
class TopicMapping:
    """What is known of each tag's topic. Topics are numbered as in the vocabulary."""

    topic: Ints  # or NO_TOPIC
    confidence: Floats  # how sure its top-level topic is, from 0 to 1
    tops: Floats  # tags by top-level topics, each row summing to 1
    named: Matrix  # tags by topics: the chance that the name means that topic
    closeness: Floats  # the cosine between the name and its nearest label


def map_topics(
    tagging: Tagging,
    names: Names,
    kinds: Floats,
    vocabulary: TopicVocabulary,
    given: Iterable[tuple[str, str]],
) -> TopicMapping:
    """Give each tag a topic. `kinds` is the result of `kind_chances`.

    Places get none. A group of people is mapped by its name alone, never by the news that it is in.
    A person, an organisation or a work takes the topic that its company shares, unless that is a
    trouble. `given` has keys with the code that an editor chose, or with "" for no topic.
    """
    chance, kind = dict(zip(Kind, kinds.T, strict=True)), np.array([*Kind])[kinds.argmax(axis=1)]
    group, thing = kind == Kind.GROUP, np.isin(kind, [Kind.SUBJECT, Kind.EVENT])
    names = _generalised(names, tagging, thing)
    closeness, peoples = names.matches.closeness, _topic_of_peoples(vocabulary)
    fixed, refused = _corrections(tagging, vocabulary, given)
    # A model has read the news too, and puts Kurds near war.
    assumed = group & (closeness < LISTED) & (fixed == NO_TOPIC) & ~refused
    fixed[assumed] = peoples
    is_fixed = fixed != NO_TOPIC
    named = with_rows(names.matches.chances, fixed)
    trust = _trust(closeness) * (kinds @ [_TELLING.get(k, 0) for k in Kind])
    trust[is_fixed] = _MOST_TRUST
    # Whatever may be somebody's name is no trouble, unless it is listed as one.
    may_be_a_name = (chance[Kind.SUBJECT] + chance[Kind.EVENT] < 0.7) & (closeness < LISTED)
    spared = may_be_a_name | (~thing & (closeness < _SAME_WORDS))

    to_tops = vocabulary.ancestry[:, vocabulary.tops]
    by_label = (named @ to_tops).toarray()
    by_name = _by_name(by_label, names, trust, vocabulary)
    company, by_section = company_of(tagging), _section_topics(tagging, names)
    in_sections = _SECTION_WEIGHT * (by_section @ to_tops).toarray()
    plain = (chance[Kind.SUBJECT] > 0.95) & (closeness > _SAME)
    companions = company[plain] @ (trust[:, None] * by_name)
    in_sections[plain] = _unless_only_a_desk(in_sections[plain], companions, by_name[plain])
    barred = spared[:, None] & vocabulary.troubles[vocabulary.tops]
    # A war is a war, whatever it does to the price of oil.
    grave = by_name @ vocabulary.troubles[vocabulary.tops] > 0.7
    grave &= (kind == Kind.EVENT) & (closeness > _NEARLY_LISTED)
    tops = by_name
    for _ in range(2):  # the second round uses companions that the first has put right
        around = normalised(company @ (trust[:, None] * tops) + in_sections + 1e-3)
        alone = group | (grave & (around.max(axis=1) < 0.8))
        around[alone] = by_name[alone]
        tops = normalised(_combined(by_name, trust, around) * np.where(barred, 0.05, 1))
        tops[is_fixed] = by_label[is_fixed]
    top, confidence = (tops * ~barred).argmax(axis=1), (tops * ~barred).max(axis=1)

    named = _within(named, normalised(tops / np.maximum(by_label, 0.01)), vocabulary)
    own = scipy.sparse.csr_array(named.multiply(trust[:, None]))
    # "Cup final" is near any sport, so the name of anything but a subject must be listed.
    needed = np.where(kind == Kind.SUBJECT, _NEARLY_LISTED, LISTED)
    by_itself = (closeness >= needed) & (by_label[np.arange(len(top)), top] > 0.3) & (trust > 0.3)
    clear = scipy.sparse.csr_array(own.multiply(by_itself[:, None]))
    # If only its company puts a subject under a top-level topic, a subtopic needs firm evidence.
    astray = (chance[Kind.SUBJECT] > 0.5) & (by_name[np.arange(len(top)), top] < _HINTED)
    astray &= (confidence < _FIRM) | (tagging.articles < _FEW) | (by_name.max(axis=1) > _SURE)
    by_others = (company @ clear + _SECTION_WEIGHT * by_section).multiply(
        (~by_itself & ~group & ~astray)[:, None]
    )
    topic = _descend(vocabulary.tops[top], scipy.sparse.csr_array(clear + by_others), vocabulary)
    troubled = vocabulary.troubles[topic]
    # Company tells that a tag is about some trouble, but seldom which.
    topic = np.where((confidence < _SURE) | (troubled & ~by_itself), vocabulary.tops[top], topic)
    topic = np.where(spared & troubled, np.where(group, peoples, NO_TOPIC), topic)

    maybe_subject = chance[Kind.SUBJECT] > 0.25
    # A party or a president is in all kinds of news, but far more in one than in any other.
    leads = (confidence > 1.3 * (tops * (tops < confidence[:, None])).max(axis=1, initial=0)) & (
        tagging.articles >= _WELL_KNOWN
    )
    sure = confidence >= np.where(maybe_subject | leads, _LEAST_CONFIDENCE, _SURE)
    no_subject = (kind == Kind.PLACE) | ((kind == Kind.FORMAT) & ~maybe_subject)
    topic[no_subject | refused | ~sure] = NO_TOPIC
    topic[is_fixed], confidence[is_fixed] = fixed[is_fixed], 1
    confidence[assumed] = chance[Kind.GROUP][assumed]
    return TopicMapping(topic, confidence, tops, own, np.where(assumed, _SAME, closeness))


def _corrections(
    tagging: Tagging, vocabulary: TopicVocabulary, given: Iterable[tuple[str, str]]
) -> tuple[Ints, Mask]:
    """The topic that was chosen for each tag, if any, and which tags are to have none."""
    chosen, refused = np.full(len(tagging), NO_TOPIC), np.zeros(len(tagging), dtype=bool)
    for key, code in given:
        if key in tagging.position and (not code or code in vocabulary.position):
            tag = tagging.position[key]
            chosen[tag], refused[tag] = vocabulary.position.get(code, NO_TOPIC), not code
    return chosen, refused


def _generalised(names: Names, tagging: Tagging, rows: Mask) -> Names:
    """Read "Australia sport" as "sport", or the country would make it Australian football."""
    tags = np.flatnonzero(rows & (names.matches.closeness < _ITSELF))
    shorter = texts(without_countries(tagging.names[tags].tolist()))
    changed = shorter != tagging.names[tags]
    tags, vectors = tags[changed], names.vectors.copy()
    vectors[tags] = names.encode(shorter[changed])
    found, before = match_labels(vectors[tags], names.labels), names.matches
    rows_of = np.arange(len(vectors))
    rows_of[tags] = len(vectors) + np.arange(len(tags))
    matches = replace(
        before,
        chances=scipy.sparse.csr_array(scipy.sparse.vstack([before.chances, found.chances]))[
            rows_of
        ],
        closeness=np.concatenate([before.closeness, found.closeness])[rows_of],
    )
    return replace(names, vectors=vectors, matches=matches)


def _topic_of_peoples(vocabulary: TopicVocabulary) -> int:
    labels = vocabulary.labels
    return int(labels["topic"][labels["label"] == "demographic group"].iloc[0])


def _trust(closeness: Floats) -> Floats:
    return np.clip((closeness - _UNRELATED) / (_SAME - _UNRELATED), 0, _MOST_TRUST)


def _by_name(by_label: Floats, names: Names, trust: Floats, vocabulary: TopicVocabulary) -> Floats:
    """Each name's chance of each top-level topic.

    Half comes from its nearest labels. Half comes from a ridge regression on all the labels, which
    knows a name that is near no single one. A doubtful name leans to the portal's usual topics.
    """
    topic_of = vocabulary.labels["topic"].to_numpy()
    weights = np.where(vocabulary.crowded[topic_of], 0.2, 1).astype(np.float32)
    weights[names.labels.obscure] = 0
    tops = np.eye(len(vocabulary.tops), dtype=np.float32)[vocabulary.top_of[topic_of]]
    weighted = names.labels.vectors.T * weights
    penalised = weighted @ names.labels.vectors + np.eye(len(weighted), dtype=np.float32)
    fitted = np.linalg.solve(penalised, weighted @ (tops - np.average(tops, 0, weights)))
    by_name = (by_label + softmax(names.vectors @ fitted / _CLASSIFIER_TEMPERATURE, axis=1)) / 2
    closeness = names.matches.closeness
    usual = (trust * (closeness > LISTED)) @ by_label + 1
    usual = np.minimum(usual / usual.mean(), 1)
    doubt = np.clip((0.95 - closeness) / 0.2, 0, 1)
    return normalised(by_name * usual ** (_PRIOR * doubt[:, None]))


def _section_topics(tagging: Tagging, names: Names) -> Matrix:
    """Tags by topics: the share of a tag's articles in sections that are named after the topic."""
    codes, sections = pd.factorize(tagging.details["section"])
    found = match_labels(names.encode(sections), names.labels)
    trusted = found.chances.multiply((_trust(found.closeness) ** 2 * (sections != ""))[:, None])
    uses = tagging.incidence.T @ incidence_of(np.ones(len(codes)), codes, len(sections))
    return scipy.sparse.csr_array((uses @ trusted).multiply(1 / (tagging.articles[:, None] + 1)))


def _unless_only_a_desk(in_sections: Floats, companions: Floats, by_name: Floats) -> Floats:
    """Give half of the sections' votes to the name, where the companions do not back them.

    Weddings are no fashion for being on the style pages, but Metal among bands is music.
    """
    votes = in_sections.sum(axis=1, keepdims=True)
    backing = np.take_along_axis(companions, in_sections.argmax(axis=1)[:, None], axis=1)
    backed = backing > 0.5 * (companions.sum(axis=1, keepdims=True) + 1)
    return np.where(backed, in_sections, (in_sections + votes * by_name) / 2)


def _combined(by_name: Floats, trust: Floats, around: Floats) -> Floats:
    """The company tips the balance among a name's meanings, and decides if the name says little."""
    trust = trust[:, None]
    say = 0.4 + _UNANIMITY * around.max(axis=1, keepdims=True) ** 2  # more if it is of one mind
    return normalised((trust * by_name + (1 - trust) * around) * (around + 0.01) ** say)


def _within(named: Matrix, factors: Floats, vocabulary: TopicVocabulary) -> Matrix:
    """Weigh each name's topics by a factor for each top-level topic, keeping a sum of 1."""
    cells = named.tocoo()
    weights = cells.data * factors[cells.row, vocabulary.top_of[cells.col]]
    weights /= np.maximum(np.bincount(cells.row, weights), 1e-12)[cells.row]
    return scipy.sparse.csr_array((weights, (cells.row, cells.col)), shape=named.shape)


def _descend(tops: Ints, evidence: Matrix, vocabulary: TopicVocabulary) -> Ints:
    """From each tag's top-level topic, go down for as long as the evidence agrees on a subtopic."""
    cells = (evidence @ vocabulary.ancestry).tocoo()
    tags, topics, support = cells.row, cells.col, cells.data
    whole = np.bincount(tags, support * (topics == tops[tags]), len(tops))
    reached = tops.copy()
    for _ in range(vocabulary.depth.max() - 1):
        below: Mask = vocabulary.parents[topics] == reached[tags]
        rivals = np.bincount(tags, support * below, len(tops))
        chosen = below & (support > np.maximum(_MAJORITY * rivals, _ENOUGH * whole + 0.1)[tags])
        reached[tags[chosen]] = topics[chosen]
    return vocabulary.lifted(reached, ~vocabulary.containers)
