"""Tags of two portals whose names are alike."""

from collections.abc import Iterator
from itertools import chain
from math import log10
from typing import NamedTuple

from tagneo.analysis.comparing.people import same_people
from tagneo.analysis.name_similarity import tuning
from tagneo.analysis.name_similarity.differences import NameDifference, compare_names
from tagneo.analysis.name_similarity.lexicon import Lexicon
from tagneo.analysis.name_similarity.pairs import candidate_pairs
from tagneo.analysis.name_similarity.parsing import parse_name
from tagneo.matrices import Ints, Vocabulary


class CandidateMatch(NamedTuple):
    """A tag of each portal, by number, and the log-odds that they are the same."""

    first: int
    second: int
    reason: str
    odds: float
    guess: bool = False  # never accepted unless an editor confirms it


def similar_names(
    first: Vocabulary, second: Vocabulary, firsts: Ints, seconds: Ints
) -> Iterator[CandidateMatch]:
    """The pairs of a tag in `firsts` and a tag in `seconds` whose names may be the same."""
    if not (len(firsts) and len(seconds)):
        return
    parsed = [parse_name(name) for name in chain(first.names[firsts], second.names[seconds])]
    lexicon = Lexicon(parsed)
    # The more tags there are, the likelier that "York" and "York (Pa)", or "Hearts" and "Heart",
    # meet by chance.
    size = log10(min(len(first), len(second)))
    homonymy = tuning.HOMONYM_SLOPE * max(0, size - tuning.HOMONYM_ZERO)
    found = set()
    for one, other in candidate_pairs(parsed):
        if not one < len(firsts) <= other:
            continue
        tags = int(firsts[one]), int(seconds[other - len(firsts)])
        if similarity := compare_names(parsed[one], parsed[other], lexicon):
            found.add((one, other))
            reasons, odds = similarity
            spelt_out = parsed[one].acronym or parsed[other].acronym
            if NameDifference.ACRONYM in reasons and not spelt_out:
                odds = min(odds, tuning.MATCH_GUESSED_ACRONYM)
            guess = NameDifference.TYPO in reasons
            letters = min(len(parsed[one].letters), len(parsed[other].letters))
            short = letters < tuning.HOMONYM_PLURAL_LETTERS
            if NameDifference.QUALIFIER in reasons or (NameDifference.PLURAL in reasons and short):
                odds -= homonymy
            yield CandidateMatch(*tags, ", ".join(reasons), odds, guess)
    split = len(firsts)
    for one, other, reason, odds in same_people(parsed[:split], parsed[split:]):
        if (one, split + other) not in found:
            yield CandidateMatch(int(firsts[one]), int(seconds[other]), reason, odds)
