"""RSS and Atom feeds."""

from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urljoin

from tagneo.model import Reading
from tagneo.readers.article_collector import ArticleCollector
from tagneo.readers.categories import Category, topics_of
from tagneo.readers.markup import (
    Element,
    address,
    elements,
    first_text,
    line_of,
    text_in,
    without_markup,
)
from tagneo.readers.options import ReadOptions
from tagneo.readers.slugs import host_and_path, segments
from tagneo.readers.sources import Source
from tagneo.readers.tag_cells import TagColumn

_DATES = ("{*}pubDate", "{*}published", "{*}date", "{*}issued", "{*}updated")
_SUBJECT = "{http://purl.org/dc/elements/1.1/}subject"
_TOMBSTONE = "deleted-entry"  # RFC 6721


class Entry(NamedTuple):
    """One item of a feed, and the line on which it starts."""

    line: int
    id: str
    withdrawn: bool = False
    published: str | None = None
    title: str | None = None
    url: str | None = None
    categories: tuple[Category, ...] = ()


def read_feed(source: Source, format: str, options: ReadOptions) -> Reading:
    """Read the entries of an RSS or Atom feed as articles, with their categories as tags."""
    collector = ArticleCollector(Reading(source.name, format), options)
    splitter = None
    if options.separator is not None:
        splitter = TagColumn([], options.separator)
        collector.reading.understood["separator"] = str(splitter)
    feed_url = source.name if host_and_path(source.name)[0] else ""
    entries = []
    feed = None
    for item in elements(source, "entry" if format == "Atom" else "item", _TOMBSTONE):
        feed = item.getparent()
        if item.tag.endswith(_TOMBSTONE):
            entries.append(Entry(line_of(item), item.get("ref", ""), withdrawn=True))
        elif not _is_article(item):
            collector.skip()
        else:
            try:
                entries.append(_entry(item, feed_url, splitter))
            except ValueError as error:
                collector.reject(line_of(item), str(error))
    _add(collector, entries)
    if feed is not None:
        collector.reading.next_page = _next_page(feed)
        if "wordpress" in (first_text(feed, "{*}generator") or "").lower():
            collector.reading.understood["older posts"] = (
                "not in a WordPress feed; the site's address gives them all"
            )
    return collector.finish()


def _next_page(feed: Element) -> str:
    """The link to the older entries of a paged or an archived feed (RFC 5005)."""
    links = {link.get("rel"): link for link in feed.iterfind("{*}link[@href]")}
    if (link := links.get("next", links.get("prev-archive"))) is None:
        return ""
    with suppress(ValueError):
        return urljoin(link.base or "", link.get("href", "").strip())
    return link.get("href", "")


def _add(collector: ArticleCollector, entries: list[Entry]) -> None:
    topic_of = topics_of(category for entry in entries for category in entry.categories)
    for line, id, withdrawn, published, title, url, categories in entries:
        if withdrawn:
            collector.withdraw(id)
            continue
        topics = [topic_of[category] for category in categories if not category.is_section]
        # A feed with no category at all does not say that its articles have no tags.
        tags = [topic.name for topic in topics] if topic_of else None
        section = None
        if sections := [segments(c.text)[-1] for c in categories if c.is_section]:
            section, tags = collector.section_and_tags(sections, tags)
        kinds = {topic.name: topic.kind for topic in topics if topic.kind}
        identities = [topic.identity for topic in topics if topic.identity]
        collector.add(line, id, tags, published, title, section, url, kinds, identities)


def _is_article(item: Element) -> bool:
    """False for the comments, pages and settings in a Blogger export."""
    terms = [category.get("term", "") for category in item.iterfind("{*}category")]
    return not any("/kind#" in term and not term.endswith("#post") for term in terms)


def _entry(item: Element, feed_url: str, splitter: TagColumn | None) -> Entry:
    own = item.tag.rpartition("}")[0] + "}" if item.tag.startswith("{") else ""
    link, base = _link(item, own)
    id = address(item, f"{own}guid", f"{own}id") or link or ""
    author = first_text(item, "{*}creator", "{*}author/{*}name", "{*}author")
    with suppress(ValueError):  # a malformed address stays as it is written
        if link and not host_and_path(link)[0]:
            link = urljoin(urljoin(feed_url, base), link)
    return Entry(
        line_of(item),
        id,
        first_text(item, "{*}control/{*}draft") == "yes",
        first_text(item, *_DATES),
        without_markup(first_text(item, f"{own}title")),
        link,
        tuple(c for c in _categories(item, own, splitter) if _may_be_topic(c, id, author)),
    )


def _link(item: Element, own: str) -> tuple[str | None, str | None]:
    """The article's address as it is written, and the xml:base that applies to it."""
    if written := address(item, "{*}origLink", f"{own}link"):
        return written, item.base
    for link in item.iterfind("{*}link[@href]"):
        if link.get("rel", "alternate") == "alternate":
            return link.get("href"), link.base
    return None, None


def _categories(item: Element, own: str, splitter: TagColumn | None) -> list[Category]:
    categories = []
    for node in item.iterchildren(f"{own}category", _SUBJECT):
        label, term = node.get("label", "").strip(), node.get("term", "").strip()
        domain = node.get("domain") or node.get("scheme") or ""
        categories.append(Category(label or term or text_in(node), domain, label and term))
    if not categories and (keywords := first_text(item, "{*}keywords")):
        names = splitter.read(keywords)[0] if splitter else keywords.split(",")
        return [Category(name.strip()) for name in names]
    return [part for whole in categories for part in _split(whole, splitter)]


def _split(category: Category, splitter: TagColumn | None) -> list[Category]:
    if splitter and not category.is_section and len(names := splitter.read(category.text)[0]) > 1:
        return [Category(name.strip(), category.domain) for name in names]
    return [category]


def _may_be_topic(category: Category, id: str, author: str | None) -> bool:
    if not category.text or category.is_metadata:
        return False
    if category.text == id and len(id) > 4:  # a short one, such as 1984, may be chance
        return False
    return bool(category.domain) or category.text != author
