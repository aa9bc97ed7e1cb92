"""A SKOS concept scheme, in Turtle, N-Triples or RDF/XML."""

from collections.abc import Container, Iterator
from xml.sax import SAXParseException

from rdflib import RDF, RDFS, SKOS, Graph, Literal, Node, URIRef
from rdflib.plugins.parsers.notation3 import BadSyntax

from tagneo.errors import InputError
from tagneo.model import OwnTopic
from tagneo.names import key_of, tidy
from tagneo.readers.sources import Source

_SYNTAXES = {"xml": "XML", "turtle": "Turtle"}


def read_skos(source: Source, syntax: str, tags: Container[str]) -> list[tuple[str, str]]:
    """Each (broader, narrower) by label, and each concept once more with an empty parent."""
    graph = _parse(source, syntax)
    links = _links(graph)
    if not links:
        raise InputError("it has no skos:broader or skos:narrower links.", source.name)
    names = {concept: _label(graph, concept, tags) for concept in _concepts(graph)}
    named = {(names[parent], names[child]) for parent, child in links}
    return sorted(named | {("", name) for name in names.values()})


def read_concepts(source: Source, syntax: str, language: str) -> list[OwnTopic]:
    """Each concept that has a label, with its labels in this language, or else in English.

    Of several broader concepts, the one whose URI sorts first is the parent.
    """
    graph = _parse(source, syntax)
    labels = {c: found for c in _concepts(graph) if (found := _labels_in(graph, c, language))}
    # A blank node's id differs at each reading, so corrections could not keep to it.
    codes = {c: str(c) if isinstance(c, URIRef) else names[0] for c, names in labels.items()}
    links = [(codes[a], codes[b]) for a, b in _links(graph) if a in codes and b in codes and a != b]
    parents = {child: parent for parent, child in sorted(links, reverse=True)}
    topics = {
        codes[concept]: OwnTopic(
            codes[concept], name, parents.get(codes[concept], ""), tuple(others)
        )
        for concept, (name, *others) in labels.items()
    }
    return sorted(topics.values())


def _parse(source: Source, syntax: str) -> Graph:
    content = source.read_text()
    try:
        return Graph().parse(data=content, format=syntax)
    except Exception as error:  # rdflib's parsers share no base class
        problem = (
            f"this is not valid RDF in {_SYNTAXES[syntax]}. Give SKOS, or a parent,child table."
        )
        raise InputError(problem, source.name, _line(error)) from error


def _links(graph: Graph) -> set[tuple[Node, Node]]:
    """Each (broader, narrower), whichever way round it was stated."""
    upward = {(parent, child) for child, parent in graph.subject_objects(SKOS.broader)}
    return {*graph.subject_objects(SKOS.narrower), *upward}


def _concepts(graph: Graph) -> set[Node]:
    linked = (end for link in _links(graph) for end in link)
    return {*graph.subjects(RDF.type, SKOS.Concept), *linked}


def _labels(graph: Graph, concept: Node) -> Iterator[tuple[int, str, str]]:
    """Each label's rank (0 if it is preferred), language and text."""
    for rank, predicate in enumerate((SKOS.prefLabel, RDFS.label, SKOS.altLabel)):
        for label in graph.objects(concept, predicate):
            if isinstance(label, Literal) and key_of(label):
                yield rank, (label.language or "").lower().partition("-")[0], str(label)


def _labels_in(graph: Graph, concept: Node, language: str) -> list[str]:
    """The labels in the best language that the concept has, the preferred one first."""
    order = {"en": 1, "": 0, language: 0}
    found = sorted((order.get(code, 2), rank, text) for rank, code, text in _labels(graph, concept))
    return list(dict.fromkeys(tidy(text) for place, _, text in found if place == found[0][0]))


def _line(error: Exception) -> int | None:
    if isinstance(error, SAXParseException):
        return error.getLineNumber()
    return error.lines + 1 if isinstance(error, BadSyntax) else None


def _label(graph: Graph, concept: Node, tags: Container[str]) -> str:
    """A label that is one of `tags`; else the preferred one, in English if there are several."""
    labels = [
        (key_of(text) not in tags, rank, language not in ("", "en"), text)
        for rank, language, text in _labels(graph, concept)
    ]
    return min(labels)[-1] if labels else str(concept)
