"""Tags of two English portals that mean the same in other words: Film and Movies.

A sentence model puts related things close together too: Pollution and Water Pollution, West Coast
and East Coast. So the way in which the two names' words differ counts as much as their cosine.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

import numpy as np

from tagneo.analysis.comparing.candidates import CandidateMatch
from tagneo.analysis.comparing.tag_vectors import TagVectors, mutually_nearest
from tagneo.analysis.hierarchy.naming import StemmedName, stem_name
from tagneo.analysis.meaning.vocabulary import media_topics
from tagneo.analysis.name_similarity import tuning
from tagneo.analysis.name_similarity.differences import acronyms_of
from tagneo.analysis.name_similarity.parsing import JOINING, Words, parse_name
from tagneo.matrices import Ints, Network

MEANING = "meaning"

_COUNTRIES = {
    "us": re.compile(r"\b(united states( of america)?|usa|u\.s\.?(a\.?)?)(?!\w)", re.IGNORECASE),
    "uk": re.compile(r"\b(united kingdom|(great )?britain|u\.k\.?)(?!\w)", re.IGNORECASE),
}
# Words that can be added to a name without making it narrower, as stems.
_GENERIC = frozenset(
    {
        "affair",
        "area",
        "com",
        "department",
        "industry",
        "issue",
        "movement",
        "other",
        "party",
        "sector",
    }
)


def synonyms(
    first: TagVectors, second: TagVectors, reason: str = MEANING
) -> Iterator[CandidateMatch]:
    """The pairs of tags that are each other's nearest in name and company.

    Tags with equal names take part in the search, so that a second name for one of them
    is not paired with the next best thing.
    """
    homes = _home_country(first.network), _home_country(second.network)
    tags, others = first.most_used(first.tags), second.most_used(second.tags)
    for tag, other, lead in _nearest(first, second, tags, others):
        names = first.network.names[tag], second.network.names[other]
        odds = _wording_odds(*names, homes)
        if odds is not None:
            # Without a word in common, two rival clubs are as near as two names of one topic.
            guess = odds == 0 and not any(_stemmed(n).words in _topics_by_label() for n in names)
            cosine = float(first.names[tag] @ second.names[other])
            company = float(first.company[tag] @ second.company[other])
            odds += tuning.SYNONYM_COSINE_SLOPE * (cosine - tuning.SYNONYM_COSINE_ZERO)
            odds += tuning.SYNONYM_COMPANY_SLOPE * (company - tuning.SYNONYM_COMPANY_ZERO)
            odds += tuning.SYNONYM_LEAD_SLOPE * min(lead, tuning.MAX_LEAD)
            yield CandidateMatch(tag, other, reason, odds, guess)


def near_synonyms(
    first: TagVectors, second: TagVectors, firsts: Ints, seconds: Ints
) -> Iterator[CandidateMatch]:
    """Guesses for an editor among the much used tags that are left: Monarchy and British royals."""
    tags, others = (
        np.intersect1d(side.most_used(side.tags)[: tuning.NEAR_SYNONYM_TAGS], free)
        for side, free in ((first, firsts), (second, seconds))
    )
    for tag, other, _ in _nearest(first, second, tags, others):
        cosines = first.names[tag] @ second.names[other], first.company[tag] @ second.company[other]
        if cosines[0] >= tuning.NEAR_SYNONYM_COSINE and sum(cosines) >= tuning.NEAR_SYNONYM_SUM:
            yield CandidateMatch(tag, other, "near in meaning", tuning.MATCH_PROPOSED, guess=True)


def _nearest(
    first: TagVectors, second: TagVectors, tags: Ints, others: Ints
) -> Iterator[tuple[int, int, float]]:
    """The pairs that are each other's nearest in name and company, and their lead."""
    weight = np.float32(np.sqrt(tuning.SYNONYM_COMPANY_IN_SEARCH))
    ours = np.hstack([first.names[tags], weight * first.company[tags]])
    theirs = np.hstack([second.names[others], weight * second.company[others]])
    for row, other_row, lead in mutually_nearest(ours, theirs):
        yield int(tags[row]), int(others[other_row]), lead


def _wording_odds(name: str, other_name: str, homes: tuple[str, str]) -> float | None:
    """The log-odds from how two names' words differ, or None if they are no synonyms."""
    one, other = _stemmed(name), _stemmed(other_name)
    plain, other_plain = (parse_name(text.partition("(")[0]) for text in (name, other_name))
    if one.words == other.words and (one.note or other.note):
        return None  # only the company can tell Washington (State) from Washington (DC)
    if set(plain.numbers) != set(other_plain.numbers):
        return None
    if plain.letters in acronyms_of(other_plain) or other_plain.letters in acronyms_of(plain):
        return tuning.SYNONYM_ACRONYM
    topics = _topics_by_label()
    topic, other_topic = topics.get(one.words), topics.get(other.words)
    extras = _beyond(one.words, other), _beyond(other.words, one)
    if not any(extras):
        return tuning.SYNONYM_SAME_WORDS
    if _is_part(one, other) or _is_part(other, one):
        return tuning.SYNONYM_PART_OF_HEADING
    # A portal leaves out the name of its own country: its Senate is the other's US Senate.
    if extras[0] <= {*_GENERIC, homes[1]} and extras[1] <= {*_GENERIC, homes[0]}:
        return tuning.SYNONYM_GENERIC_WORD
    if topic is not None and topic == other_topic:
        return tuning.SYNONYM_SAME_TOPIC
    if not all(extras):
        return tuning.SYNONYM_NARROWER
    if len(extras[0]) < len(set(one.words) - JOINING):
        return tuning.SYNONYM_CONTRAST
    return 0.0


def _stemmed(name: str) -> StemmedName:
    for code, spellings in _COUNTRIES.items():
        name = spellings.sub(code, name)
    return stem_name(name)


def _beyond(words: Words, name: StemmedName) -> set[str]:
    """Those of the words that the name lacks, in any form."""
    known = (*name.words, *name.note)
    return {w for w in words if w not in JOINING and not any(_akin(w, k) for k in known)}


def _akin(word: str, other: str) -> bool:
    """Whether two words have one root, as "dance" and "dancing" do."""
    shorter, longer = sorted((len(word), len(other)))
    root = max(4, shorter - 2, longer - 5)
    return word[:root] == other[:root]


def _is_part(name: StemmedName, heading: StemmedName) -> bool:
    """Whether the name is one item of a heading such as "Books and Literature"."""
    return len(heading.parts) > 1 and any(
        not _beyond(name.words, heading._replace(words=part)) and not _beyond(part, name) - _GENERIC
        for part in heading.parts
    )


def _home_country(network: Network) -> str:
    """Which of `_COUNTRIES` the portal's tags name most, or "" if they name none."""
    uses: Counter[str] = Counter()
    for name, articles in zip(network.names, network.articles.tolist(), strict=True):
        stemmed = _stemmed(name)
        uses.update(dict.fromkeys(_COUNTRIES.keys() & {*stemmed.words, *stemmed.note}, articles))
    return max(sorted(uses), key=uses.__getitem__, default="")


@cache
def _topics_by_label() -> dict[Words, int]:
    """The standard topic that each English label names."""
    labels = media_topics("en").labels
    named = zip(labels["label"], labels["topic"], labels["example"], strict=True)
    return {_stemmed(name).words: topic for name, topic, example in named if not example}
