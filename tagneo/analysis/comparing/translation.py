"""Tags of two portals whose names mean the same, by the multilingual model."""

from collections.abc import Iterator

from tagneo.analysis.comparing.candidates import CandidateMatch
from tagneo.analysis.comparing.tag_vectors import TagVectors, mutually_nearest
from tagneo.analysis.name_similarity import tuning
from tagneo.analysis.name_similarity.parsing import parse_name
from tagneo.analysis.name_similarity.typos import have_different_numbers
from tagneo.matrices import Ints

TRANSLATION = "translation"


def translations(
    first: TagVectors, second: TagVectors, firsts: Ints, seconds: Ints, reason: str = TRANSLATION
) -> Iterator[CandidateMatch]:
    """Among some tags of each portal, the pairs that are each other's nearest in meaning.

    The model also puts related things close together, so the odds grow with the lead over the next
    nearest, and it hardly sees numbers, so those must agree.
    """
    firsts, seconds = first.most_used(firsts), second.most_used(seconds)
    for row, other_row, lead in mutually_nearest(first.names[firsts], second.names[seconds]):
        tag, other = int(firsts[row]), int(seconds[other_row])
        names = first.network.names[tag], second.network.names[other]
        if not have_different_numbers(*map(parse_name, names)):
            cosine = float(first.names[tag] @ second.names[other])
            odds = tuning.TRANSLATION_COSINE_SLOPE * (cosine - tuning.TRANSLATION_COSINE_ZERO)
            odds += tuning.TRANSLATION_LEAD_SLOPE * min(lead, tuning.MAX_LEAD)
            yield CandidateMatch(tag, other, reason, odds, guess=odds < tuning.TRANSLATION_ACCEPTED)
