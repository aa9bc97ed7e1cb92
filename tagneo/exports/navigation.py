"""A site's menu as JSON, as a table, and as a file for the WordPress importer (WXR 1.2)."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

import pandas as pd

from tagneo.exports.graph_xml import XML_DECLARATION, xml_text

_MENU_SLUG = "topics-from-tagneo"  # not that of a site's own menu, to which items would be added


class Term(NamedTuple):
    """A tag or a category in WordPress."""

    taxonomy: str
    slug: str


@dataclass(frozen=True)
class MenuItem:
    """A line of the menu. A heading that is no tag has no `term`."""

    title: str
    source: str  # tag, topic or editor
    articles: int
    url: str | None
    term: Term | None
    children: Sequence[MenuItem]


def paths_in(items: Sequence[MenuItem], *above: MenuItem) -> Iterator[tuple[MenuItem, ...]]:
    """For each item in reading order, the items above it and then the item itself."""
    for item in items:
        yield *above, item
        yield from paths_in(item.children, *above, item)


def menu_json(headings: Sequence[MenuItem]) -> Iterator[str]:
    """The menu as nested JSON."""

    def record(item: MenuItem) -> dict[str, Any]:
        return {**_fields(item), "children": [record(child) for child in item.children]}

    yield json.dumps([record(heading) for heading in headings], ensure_ascii=False, indent=2)


def menu_table(headings: Sequence[MenuItem]) -> pd.DataFrame:
    """The menu with a row for each item, after that of its parent."""
    rows = [
        {"level": len(above) + 1, "parent": above[-1].title if above else "", **_fields(item)}
        for *above, item in paths_in(headings)
    ]
    return pd.DataFrame(rows, columns=["level", "parent", "title", "source", "articles", "url"])


def menu_wxr(headings: Sequence[MenuItem]) -> Iterator[str]:
    """The importer finds each listed term on the site by its slug, and links the item to it."""
    paths = list(paths_in(headings))
    numbers = {id(path[-1]): number for number, path in enumerate(paths, 1)}
    yield XML_DECLARATION
    yield '<rss version="2.0" xmlns:wp="http://wordpress.org/export/1.2/"'
    yield ' xmlns:excerpt="http://wordpress.org/export/1.2/excerpt/"'
    yield ' xmlns:content="http://purl.org/rss/1.0/modules/content/"'
    yield ' xmlns:dc="http://purl.org/dc/elements/1.1/">'
    yield "<channel><title>Topics</title><wp:wxr_version>1.2</wp:wxr_version>"
    yield _term(len(paths) + 1, Term("nav_menu", _MENU_SLUG), "Topics from tagneo")
    for *_, item in paths:
        if item.term:
            yield _term(numbers[id(item)], item.term, item.title)
    for *above, item in paths:
        yield _item(item, numbers[id(item)], numbers[id(above[-1])] if above else 0)
    yield "</channel></rss>"


def _fields(item: MenuItem) -> dict[str, Any]:
    return {"title": item.title, "source": item.source, "articles": item.articles, "url": item.url}


def _term(number: int, term: Term, name: str) -> str:
    fields = {"id": number, "taxonomy": term.taxonomy, "slug": term.slug, "name": _as_html(name)}
    return f"<wp:term>{_elements('wp:term_', fields)}</wp:term>"


def _item(item: MenuItem, number: int, parent: int) -> str:
    post = {
        "post_id": number,
        "post_name": f"{_MENU_SLUG}-{number}",
        "status": "publish",
        "menu_order": number,
        "post_type": "nav_menu_item",
    }
    # The importer reads every one of these keys, so the empty ones must be there too.
    settings = {
        "type": "taxonomy" if item.term else "custom",
        "object": item.term.taxonomy if item.term else "custom",
        "object_id": number,
        "menu_item_parent": parent,
        "url": "" if item.term else "#",
        **dict.fromkeys(("target", "classes", "xfn"), ""),
    }
    pairs = ({"key": f"_menu_item_{key}", "value": value} for key, value in settings.items())
    return (
        f"<item>{_elements('', {'title': _as_html(item.title)})}{_elements('wp:', post)}"
        f'<category domain="nav_menu" nicename="{_MENU_SLUG}">Topics from tagneo</category>'
        + "".join(f"<wp:postmeta>{_elements('wp:meta_', pair)}</wp:postmeta>" for pair in pairs)
        + "</item>"
    )


def _as_html(name: str) -> str:
    """WordPress puts titles into its pages as they are, so markup in a name must be escaped."""
    return escape(name, quote=False)


def _elements(prefix: str, values: Mapping[str, object]) -> str:
    return "".join(f"<{prefix}{k}>{xml_text(v)}</{prefix}{k}>" for k, v in values.items())
