"""A portal's language, and the vectors, kinds and standard topics of its tags.

Where no sentence model can be had, names are compared by their words, and a note says so.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from typing import Any

from tagneo.analysis.hierarchy.naming import stem_name, stems_of
from tagneo.analysis.hierarchy.places import Places
from tagneo.analysis.meaning import METHOD_VERSION
from tagneo.analysis.meaning.choices import Kind
from tagneo.analysis.meaning.knowledge import Given, Knowledge, knowledge_of
from tagneo.analysis.meaning.language import language_of
from tagneo.analysis.meaning.packing import packed, unpacked
from tagneo.analysis.meaning.vectors import NO_MODEL, Encode, Vectors, word_vectors
from tagneo.analysis.meaning.vocabulary import media_topics
from tagneo.analysis.name_similarity.parsing import JOINING
from tagneo.encoder.encoding import Encoder
from tagneo.encoder.models import ModelUnavailableError, model_for
from tagneo.matrices import Tagging
from tagneo.model import DecisionKind
from tagneo.server.jars import cache_folder
from tagneo.services.corrections import corrected_kinds, read_corrections
from tagneo.store.cache import get_or_compute
from tagneo.store.graph import read_tagging, read_tags
from tagneo.store.portal import PortalStore


def portal_language(store: PortalStore) -> str:
    """The ISO 639 code of the language of the portal's tags and headlines, such as "pt"."""
    return get_or_compute(store, "language", {}, lambda: read_tagging(store, "title"), language_of)


def encoder_for(*languages: str) -> Encoder:
    """The encoder for texts in these languages. Its methods may raise `ModelUnavailableError`."""
    return _encoder(model_for(*languages), cache_folder())


_encoder = cache(Encoder)  # a model is loaded once in a process


def without_model(error: ModelUnavailableError) -> str:
    """The note for a result that had to do without the sentence model."""
    return f"{error} This result rests on how tags are used and spelled, not on what they mean."


def portal_knowledge(store: PortalStore) -> Knowledge:
    """The vectors, kinds and IPTC topics of all of the portal's tags, in the order of their keys.

    It is cached until the portal changes, and then only new names are encoded.
    """
    language = portal_language(store)
    vocabulary = media_topics(language)

    def cached(encode: Encode, model: str) -> Knowledge:
        def compute(data: tuple[Tagging, Given]) -> dict[str, Any]:
            tagging, given = data
            found = knowledge_of(tagging, places_of(tagging), vocabulary, encode, model, given)
            return packed(found, tagging.names)

        parameters = {"model": model, "method": METHOD_VERSION}
        value = get_or_compute(
            store, "knowledge", parameters, lambda: read_evidence(store), compute
        )
        return unpacked(value, vocabulary, encode)

    found, notes = with_best_encoder(language, cached)
    return replace(found, notes=notes)


def knowledge_from(tagging: Tagging, given: Given | None = None) -> Knowledge:
    """Like `portal_knowledge`, for a tagging in memory that has titles and sections."""
    language, places = language_of(tagging), places_of(tagging)
    vocabulary = media_topics(language)
    found, notes = with_best_encoder(
        language,
        lambda encode, model: knowledge_of(
            tagging, places, vocabulary, encode, model, given or Given()
        ),
    )
    return replace(found, notes=notes)


def encode_by_words(names: Iterable[str]) -> Vectors:
    """Vectors that need no model: names are alike as far as they share words."""
    return word_vectors([[w for w in stems_of(name) if w not in JOINING] for name in names])


def with_best_encoder[Result](
    language: str, work: Callable[[Encode, str], Result]
) -> tuple[Result, tuple[str, ...]]:
    """Call `work` with an encoder of names and its model's name, and return any note as well."""
    encoder = encoder_for(language)
    try:
        encoder.encode(())  # fails at once if models are turned off
        return work(encoder.encode_names, encoder.model.name), ()
    except ModelUnavailableError as error:
        return work(encode_by_words, NO_MODEL), (without_model(error),)


def places_of(tagging: Tagging) -> Places:
    """Which tags are named like countries, regions and large cities."""
    return Places(tagging.network, [stem_name(name) for name in tagging.names])


def read_evidence(store: PortalStore) -> tuple[Tagging, Given]:
    """The tagging, and the kinds and topics that the source and the editors have given."""
    kinds = read_tags(store)["kind"].to_dict() | corrected_kinds(store)
    known = {str(key): Kind(kind) for key, kind in kinds.items() if kind and kind in [*Kind]}
    topics = [(d.key, d.other) for d in read_corrections(store, DecisionKind.TOPIC)]
    return read_tagging(store, "title", "section"), Given(known, topics)
