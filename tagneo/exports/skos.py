"""The hierarchy as a SKOS concept scheme (w3.org/TR/skos-reference), in Turtle."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote, quote_plus

from tagneo.errors import UsageError
from tagneo.exports.graph import TagGraph

UNDETERMINED = "und"  # BCP 47 for a language that is not known

_LANGUAGE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z\d]{1,8})*", re.ASCII)
_ABSOLUTE = re.compile(r'[A-Za-z][A-Za-z\d+.-]*:[^\x00-\x20<>"{}|^`\\]+')


class TopicMatch(NamedTuple):
    """A tag's standard topic. `relation` is a SKOS mapping property, such as broadMatch."""

    relation: str
    code: str
    name: str


@dataclass(frozen=True)
class Scheme:
    """The language of a scheme's labels, and the URI that its concepts' URIs begin with."""

    language: str
    base: str

    @classmethod
    def of(cls, portal: str, language: str | None, base: str | None) -> Scheme:
        """A portal's concept scheme. A wrong language code or base address is an error."""
        language, base = language or UNDETERMINED, base or f"urn:tagneo:{quote(portal)}:"
        if not _LANGUAGE.fullmatch(language):
            raise UsageError(f"“{language}” is no language code. Give one such as en or pt-BR.")
        if not _ABSOLUTE.fullmatch(base):
            raise UsageError(f"“{base}” is no URI. Give one such as https://example.com/tags/.")
        return cls(language, base if base.endswith(("/", "#", ":")) else f"{base}/")

    @property
    def uri(self) -> str:
        """The scheme's own address, as Turtle writes it."""
        return f"<{self.base.rstrip('#:')}>"

    def concept(self, key: str) -> str:
        """A tag's URI. The key is escaped, not simplified, so that C, C++ and C# stay different."""
        slug = quote_plus(key)
        # As the end of a path, . and .. would mean the folder and its parent.
        return f"<{self.base}{slug}{'' if slug.strip('.') else '+'}>"

    def topic(self, code: str) -> str:
        """A standard topic's URI: its code if that is one, else one below the base."""
        if _ABSOLUTE.fullmatch(code):
            return f"<{code}>"
        return self.concept(code).replace(self.base, f"{self.base}topic/", 1)

    def label(self, text: str) -> str:
        """A text as a Turtle literal in the scheme's language."""
        return f"{json.dumps(text, ensure_ascii=False)}@{self.language}"


def skos(
    graph: TagGraph,
    scheme: Scheme,
    merged_names: Mapping[str, list[str]],
    matches: Mapping[str, TopicMatch],
) -> Iterator[str]:
    """The lines of the file. The names merged into each tag, and its topic, are by its key."""
    keys, names, parents = graph.tags.index, graph.tags["tag"], graph.tags["parent"]
    uris = dict(zip(names, map(scheme.concept, keys), strict=True))
    children = defaultdict(list)
    for name, parent in zip(names, parents, strict=True):
        children[parent].append(uris[name])

    yield "@prefix dct: <http://purl.org/dc/terms/> ."
    yield "@prefix skos: <http://www.w3.org/2004/02/skos/core#> ."
    title = [scheme.label(graph.portal)]
    about = {"dct:title": title, "skos:prefLabel": title, "skos:hasTopConcept": children[""]}
    yield _statements(scheme.uri, "skos:ConceptScheme", about)
    for key, name, parent in zip(keys, names, parents, strict=True):
        about = {
            "skos:prefLabel": [scheme.label(name)],
            "skos:altLabel": [scheme.label(other) for other in merged_names.get(key, ())],
            "skos:inScheme": [scheme.uri],
            "skos:topConceptOf": [] if parent else [scheme.uri],
            "skos:broader": [uris[parent]] if parent else [],
            "skos:narrower": children[name],
        }
        if match := matches.get(key):
            about[f"skos:{match.relation}"] = [scheme.topic(match.code)]
        yield _statements(uris[name], "skos:Concept", about)
    # Nothing outside this file says what a topic from a table is called.
    for code, name in sorted({matches[key][1:] for key in keys if key in matches}):
        if not _ABSOLUTE.fullmatch(code):
            yield f"\n{scheme.topic(code)} skos:prefLabel {scheme.label(name)} ."


def _statements(subject: str, type: str, about: Mapping[str, list[str]]) -> str:
    lines = (f"{verb} " + ",\n        ".join(objects) for verb, objects in about.items() if objects)
    return " ;\n    ".join([f"\n{subject} a {type}", *lines]) + " ."
