"""Matching the tags of two portals with the best model that can be had, and storing the pairs."""

from collections.abc import Iterable

from tagneo.analysis.comparing.candidates import CandidateMatch
from tagneo.analysis.comparing.doubts import TagSenses
from tagneo.analysis.comparing.matching import Matching
from tagneo.analysis.comparing.synonyms import MEANING, near_synonyms, synonyms
from tagneo.analysis.comparing.tag_vectors import TagVectors
from tagneo.analysis.comparing.translation import TRANSLATION, translations
from tagneo.analysis.meaning.vectors import Encode
from tagneo.encoder.models import ModelUnavailableError
from tagneo.matrices import Network
from tagneo.messages import Message, Note, Option
from tagneo.model import DecisionKind
from tagneo.services.comparison_sources import ComparisonSource, PortalSource
from tagneo.services.match_decisions import decided_pairs
from tagneo.services.meaning import encode_by_words, encoder_for, without_model
from tagneo.store.matches import read_matches, write_matches

_ANY_LANGUAGE = "mul"  # ISO 639's code for several languages


def match_and_store(
    ours: ComparisonSource,
    theirs: ComparisonSource,
    networks: tuple[Network, Network],
    languages: bool,
) -> tuple[Matching, list[Note]]:
    """Match the tags, and store the result if it is between two portals.

    Names are matched afresh each time. Stored pairs that took a model to find are reused when that
    model is not run. With `languages`, a missing multilingual model is an error.
    """
    same, different = (
        decided_pairs(ours, theirs, kind) for kind in (DecisionKind.MATCH, DecisionKind.MISMATCH)
    )
    translating = _vectors(networks, encoder_for(_ANY_LANGUAGE).encode_names) if languages else None
    notes: list[Note] = []
    reused = [] if languages else [TRANSLATION]
    vectors = translating
    alike: Iterable[CandidateMatch] = ()
    if ours.language == theirs.language:
        try:
            vectors, alike = _by_meaning(networks, ours.language)
        except ModelUnavailableError as error:
            vectors = _vectors(networks, encode_by_words)
            alike = synonyms(*vectors, "wording") if ours.language == "en" else ()
            reused.append(MEANING)
            notes.append(without_model(error))
    elif not languages:
        notes.append(_suggest_translating(ours, theirs))

    matching = Matching(*networks, same, different, vectors, alike, _senses(ours, theirs, networks))
    if vectors and ours.language == theirs.language == "en" and MEANING not in reused:
        matching.propose(near_synonyms(*vectors, *matching.unmatched()))
    if translating:
        matching.add_candidates(translations(*translating, *matching.unmatched()))
    stores = [source.store for source in (ours, theirs) if isinstance(source, PortalSource)]
    if len({store.name for store in stores}) == 2:
        matching.accept_known(m for m in read_matches(*stores) if m[2].startswith(tuple(reused)))
        write_matches(stores[0], stores[1], matching.matches())
    return matching, notes


def _senses(
    ours: ComparisonSource, theirs: ComparisonSource, networks: tuple[Network, Network]
) -> tuple[TagSenses, TagSenses] | None:
    """The kinds and topics of two portals' tags. Without a model they are too rough to go by."""
    if not (isinstance(ours, PortalSource) and isinstance(theirs, PortalSource)):
        return None
    if ours.language != theirs.language or not ours.knowledge.with_model:
        return None
    return TagSenses.of(networks[0], ours.knowledge), TagSenses.of(networks[1], theirs.knowledge)


def _by_meaning(
    networks: tuple[Network, Network], language: str
) -> tuple[tuple[TagVectors, TagVectors], Iterable[CandidateMatch]]:
    """The vectors of two portals in one language, and the pairs that mean the same."""
    first, second = _vectors(networks, encoder_for(language).encode_names)
    if language == "en":
        return (first, second), synonyms(first, second)
    return (first, second), translations(first, second, first.tags, second.tags, MEANING)


def _vectors(networks: tuple[Network, Network], encode: Encode) -> tuple[TagVectors, TagVectors]:
    return TagVectors.of(networks[0], encode), TagVectors.of(networks[1], encode)


def _suggest_translating(ours: ComparisonSource, theirs: ComparisonSource) -> Message:
    return Message(
        f"{ours.name} and {theirs.name} seem to be in different languages"
        f" ({ours.language} and {theirs.language}). To find new translations of their tags, add ",
        Option("languages", True),
        ".",
    )
