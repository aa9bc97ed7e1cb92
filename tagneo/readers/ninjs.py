"""IPTC ninjs, versions 1 to 3, which differ in the number and case of their keys."""

import re
from typing import Any

from tagneo.model import SourceTag
from tagneo.readers.article_collector import ArticleCollector
from tagneo.readers.documents import field, objects
from tagneo.readers.kinds import kind_of
from tagneo.readers.slugs import host_and_path

_CONCEPTS = (
    "subjects",
    "subject",
    "people",
    "person",
    "organisations",
    "organisation",
    "places",
    "place",
    "events",
    "event",
    "objects",
    "object",
)
_NOT_ARTICLES = ("picture", "graphic", "component", "event", "planning")
_SIGNS = {"pubstatus", "versioncreated", "firstcreated", "headlines", "bodies"}


def is_ninjs(item: dict[str, Any]) -> bool:
    """Whether a JSON object is a news item in IPTC's ninjs."""
    signed = not _SIGNS.isdisjoint(map(str.lower, item))
    return "uri" in item and (signed or any(objects(item.get(key)) for key in _CONCEPTS))


def add_ninjs(collector: ArticleCollector, number: int, item: dict[str, Any]) -> None:
    """Add a ninjs item as an article, unless it is of another type or was withdrawn."""
    item = {key.lower(): value for key, value in item.items()}
    uri = field(item, "uri") or ""
    if item.get("type") in _NOT_ARTICLES:
        collector.skip()
        return
    if item.get("pubstatus") in ("withheld", "canceled", "cancelled"):
        collector.withdraw(uri)
        return
    concepts = [
        (_identity(concept), kind_of(key))
        for key in _CONCEPTS
        for concept in objects(item.get(key))
    ]
    headlines = sorted(objects(item.get("headlines")), key=lambda h: h.get("role") != "main")
    collector.add(
        number,
        uri,
        [tag.name for tag, _ in concepts],
        field(item, "firstcreated", "contentcreated", "versioncreated"),
        field(headlines[0], "value") if headlines else field(item, "headline", "title"),
        url=uri if uri.startswith("http") else None,
        kinds={tag.name: kind for tag, kind in concepts if kind},
        source_tags=[tag for tag, _ in concepts],
    )


def _identity(concept: dict[str, Any]) -> SourceTag:
    """A concept has a URI, or in version 1 a code within a scheme."""
    name, uri, scheme, code = (field(concept, k) or "" for k in ("name", "uri", "scheme", "code"))
    if uri and not code:
        code = re.split(r"[/:#]", uri.rstrip("/"))[-1]
        scheme = uri.rstrip("/").removesuffix(code)
    # Without a scheme, the same code may mean one thing among places and another among subjects.
    system = "/".join(host_and_path(scheme)).strip("/")
    return SourceTag(name, system, uri or code, code) if system else SourceTag(name, "")
