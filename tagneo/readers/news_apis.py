"""The articles that the Guardian's and the New York Times's APIs return."""

from typing import Any

from tagneo.model import SourceTag
from tagneo.readers.article_collector import ArticleCollector
from tagneo.readers.documents import field, objects
from tagneo.readers.slugs import GUARDIAN
from tagneo.readers.tag_cells import named

_FACETS = {
    "des_facet": "",
    "per_facet": "person",
    "geo_facet": "place",
    "org_facet": "organisation",
}


def is_guardian(item: dict[str, Any]) -> bool:
    """Whether a JSON object is an article from the Guardian's API."""
    return "webTitle" in item and ("webPublicationDate" in item or "webUrl" in item)


def add_guardian(collector: ArticleCollector, number: int, item: dict[str, Any]) -> None:
    """Add an article from the Guardian's API."""
    tags = named(item["tags"])[0] if isinstance(item.get("tags"), list) else None
    section = field(item, "sectionName", "sectionId")
    if section:
        section, tags = collector.section_and_tags([section], tags)
    published, title, url = (
        field(item, key) for key in ("webPublicationDate", "webTitle", "webUrl")
    )
    keywords = [tag for tag in objects(item.get("tags")) if named([tag])[0]]
    identities = list(map(_guardian_identity, keywords))
    id = field(item, "id", "webUrl") or ""
    collector.add(number, id, tags, published, title, section, url, source_tags=identities)


def _guardian_identity(tag: dict[str, Any]) -> SourceTag:
    """A tag's id is also the path of its page, by which the Guardian's feeds identify it."""
    name, id, url = (field(tag, key) or "" for key in ("webTitle", "id", "webUrl"))
    return SourceTag(name, GUARDIAN, id, id, url)


def is_times(item: dict[str, Any]) -> bool:
    """Whether a JSON object is an article from one of the New York Times' APIs."""
    searched = "web_url" in item or "_id" in item
    return "des_facet" in item or (searched and isinstance(item.get("headline"), dict))


def add_times(collector: ArticleCollector, number: int, item: dict[str, Any]) -> None:
    """Article Search and Archive give keywords; Top Stories, Newswire and Most Popular, facets."""
    keywords = objects(item.get("keywords"))
    terms = [{"name": word.get("value"), "kind": word.get("name")} for word in keywords]
    terms += [
        {"name": name, "kind": kind}
        for facet, kind in _FACETS.items()
        if isinstance(item.get(facet), list)
        for name in item[facet]
    ]
    names, kinds = named(terms)
    tags = names if isinstance(item.get("keywords"), list) or "des_facet" in item else None
    section = field(item, "section_name", "section")
    if section:
        section, tags = collector.section_and_tags([section], tags)
    collector.add(
        number,
        field(item, "_id", "uri", "web_url", "url") or "",
        tags,
        field(item, "pub_date", "published_date"),
        field(item, "headline", "title"),
        section,
        field(item, "web_url", "url"),
        kinds,
    )
