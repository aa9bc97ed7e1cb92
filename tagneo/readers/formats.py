"""Telling a source's format from its content, and handing it to the right reader."""

from typing import cast

from tagneo.errors import InputError
from tagneo.files import PathLike
from tagneo.messages import Message, Option, Part
from tagneo.model import Reading
from tagneo.readers.article_table import read_article_table
from tagneo.readers.documents import Document, is_json, is_xml
from tagneo.readers.memory import Memory, apply_encoding
from tagneo.readers.options import ReadOptions
from tagneo.readers.replies import read_replies
from tagneo.readers.sources import Origin, Source, is_frame, source_of

WORDPRESS_SITE = "WordPress site"  # the format of a site that is read whole from its address

_WITHOUT_CATEGORIES = ("Ghost export", "Ghost API reply", "IPTC ninjs", "Google News sitemap")
_TAKE_CATEGORIES = Message(
    " ", Option("categories_as_tags", True), " takes its categories instead."
)
_WHY_UNTAGGED: dict[str, Part] = {
    "WordPress export": _TAKE_CATEGORIES,
    "WordPress REST reply": _TAKE_CATEGORIES,
    WORDPRESS_SITE: _TAKE_CATEGORIES,
    "Ghost API reply": " Add include=tags to the request.",
    "Guardian API reply": " Add show-tags=keyword to the request.",
}


def read_any(origin: Origin, options: ReadOptions, memory: Memory) -> Reading:
    """Read the articles of one source, in the format that its content shows."""
    if is_frame(origin):
        return read_article_table(origin, options, memory)
    return read_source(source_of(cast(PathLike, origin), options.encoding), options, memory)


def read_source(source: Source, options: ReadOptions, memory: Memory) -> Reading:
    """Read the articles in a file or a reply."""
    if not is_xml(source):
        apply_encoding(source, options, memory)
    if is_xml(source):
        reading = _read_xml(source, options)
        note_unused(reading, options)
    elif is_json(source):
        document = Document(source)
        known = None if options.names_columns else read_replies(document, options)
        reading = known or read_article_table(document, options, memory)
        if known and known.articles:
            note_unused(known, options)
    else:
        return read_article_table(source, options, memory)
    note_untagged(reading)
    return reading


def is_web_page(source: Source) -> bool:
    from tagneo.readers.markup import root_of

    return is_xml(source) and root_of(source)[0] in ("html", "head", "meta", "title")


def note_untagged(reading: Reading) -> None:
    """Say so if no article has a tag, with the usual remedy for the format."""
    untagged = reading.articles and not any(article.tags for article in reading.articles)
    if untagged and "tags column" not in reading.understood:
        remedy = _WHY_UNTAGGED.get(reading.format, "")
        reading.notes.append(Message(f"{reading.source}: there are no tags in it.", remedy))


def note_unused(reading: Reading, options: ReadOptions) -> None:
    """Name the options that a format with a fixed layout has no use for.

    They are no error, since they may be meant for the tables in the same import.
    """
    used = {"encoding", "date_order"}
    if reading.format == WORDPRESS_SITE:
        used.add("sign_in")
    if "separator" in reading.understood:
        used.add("separator")
    if reading.format not in _WITHOUT_CATEGORIES:
        used.add("categories_as_tags")
    for name, value in vars(options).items():
        if name not in used and value != getattr(ReadOptions, name):
            no_effect = f" has no effect on this format ({reading.format})."
            reading.notes.append(Message(f"{reading.source}: ", Option(name), no_effect))


def _read_xml(source: Source, options: ReadOptions) -> Reading:
    from tagneo.readers import feeds, markup, sitemaps, wordpress

    root, attributes = markup.root_of(source)
    match root:
        case "rss" if "wordpress.org/export/" in attributes or "<wp:wxr_version" in source.opening:
            return wordpress.read_export(source, options)
        case "rss" | "rdf":
            return feeds.read_feed(source, "RSS", options)
        case "feed":
            return feeds.read_feed(source, "Atom", options)
        case "urlset":
            return sitemaps.read_sitemap(source, options)
        case "sitemapindex":
            problem = (
                "this is an index of sitemaps. Import it by its address, which reads them all."
            )
        case "html":
            problem = "this is a web page. Import the site's address, feed, news sitemap or export."
        case _:
            problem = (
                "this XML is no feed, news sitemap or WordPress export. Export a table instead."
            )
    raise InputError(problem, source.name)
