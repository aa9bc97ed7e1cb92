"""WordPress: its export file (WXR) and the posts that its REST API returns."""

from typing import Any, NamedTuple

from tagneo.errors import InputError
from tagneo.model import Reading, SourceTag
from tagneo.readers.article_collector import ArticleCollector
from tagneo.readers.documents import dig, field, objects
from tagneo.readers.kinds import kind_of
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
from tagneo.readers.sources import Source

_TAGS = ("post_tag", "tag")
_PUBLISHED = (None, "publish")
NOT_ARTICLES = ("page", "attachment", "revision", "nav_menu_item")


class Post(NamedTuple):
    """A WordPress post, with each of its terms and that term's taxonomy."""

    id: str | None
    type: str | None
    status: str | None
    published: str | None
    title: str | None
    url: str | None
    terms: list[tuple[str, SourceTag]]  # each with its taxonomy


def read_export(source: Source, options: ReadOptions) -> Reading:
    """Read the posts of a WordPress export file (WXR) as articles."""
    collector = ArticleCollector(Reading(source.name, "WordPress export"), options)
    ids: dict[tuple[str, str], str] = {}  # by taxonomy and slug; terms are listed before the posts
    for item in elements(source, "item", "tag", "term"):
        if not item.tag.endswith("item"):
            taxonomy = first_text(item, "{*}term_taxonomy") or "post_tag"
            slug = first_text(item, "{*}tag_slug", "{*}term_slug") or ""
            ids[taxonomy, slug] = first_text(item, "{*}term_id") or ""
            continue
        dates = (first_text(item, path) for path in ("{*}post_date", "{*}post_date_gmt", "pubDate"))
        post = Post(
            address(item, "{*}post_id", "guid", "link"),
            first_text(item, "{*}post_type"),
            first_text(item, "{*}status"),
            next((date for date in dates if date and not date.startswith("0000")), None),
            first_text(item, "title"),
            address(item, "link"),
            [_exported_term(category, ids) for category in item.iterfind("category")],
        )
        add_post(collector, line_of(item), post)
    return collector.finish()


def _exported_term(category: Element, ids: dict[tuple[str, str], str]) -> tuple[str, SourceTag]:
    taxonomy, slug = category.get("domain", ""), category.get("nicename", "")
    taxonomy = "post_tag" if taxonomy in _TAGS else taxonomy
    id = ids.get((taxonomy, slug), "") if slug else ""
    return taxonomy, SourceTag(text_in(category), _system(taxonomy), id, slug)


def rest_term(term: dict[str, Any]) -> tuple[str, SourceTag]:
    """The taxonomy and the tag of a term in a reply of the REST API."""
    keys = ("taxonomy", "name", "id", "slug", "link")
    taxonomy, name, id, slug, link = (field(term, key) or "" for key in keys)
    return taxonomy, SourceTag(name, _system(taxonomy), id, slug, link)


def _system(taxonomy: str) -> str:
    """The name of the system that a slug belongs to. It is unique only within its taxonomy."""
    return "WordPress" if taxonomy in _TAGS else f"WordPress {taxonomy}"


def is_rest_post(item: dict[str, Any]) -> bool:
    """Whether a JSON object is a post in a reply of WordPress's REST API."""
    signs = dig(item, "title", "rendered"), dig(item, "_embedded", "wp:term")
    return signs != (None, None)


def add_rest_post(collector: ArticleCollector, number: int, item: dict[str, Any]) -> None:
    """Add a post of the REST API. Its terms must be embedded, and not just numbered."""
    groups = dig(item, "_embedded", "wp:term")
    if not isinstance(groups, list):
        if any(isinstance(dig(item, key, 0), int) for key in ("tags", "categories")):
            problem = (
                "the posts give only the numbers of their tags. Add _embed=wp:term to the URL."
            )
            raise InputError(problem, collector.reading.source)
        groups = []
    terms = [rest_term(term) for group in groups for term in objects(group)]
    named = sum(taxonomy == "post_tag" for taxonomy, _ in terms)
    published = field(item, "status") in _PUBLISHED
    if published and isinstance(item.get("tags"), list) and named < len(item["tags"]):
        collector.reject(number, f"names only {named} of its {len(item['tags'])} tags")
        return
    keys = ("id", "type", "status", "date", "title", "link")
    add_post(collector, number, Post._make([*(field(item, key) for key in keys), terms]))


def add_post(collector: ArticleCollector, number: int, post: Post) -> None:
    """Collect a post as an article, or count it as unpublished or as no article."""
    categories = [term.name for taxonomy, term in post.terms if taxonomy == "category"]
    kinds = {term.name: kind for taxonomy, term in post.terms if (kind := kind_of(taxonomy))}
    terms = [term for taxonomy, term in post.terms if taxonomy in _TAGS]
    # A site's own type of post is an article if it is filed like one.
    article = post.type in (None, "post") or (
        post.type not in NOT_ARTICLES and (terms or categories)
    )
    if not article:
        collector.skip()
    elif post.status not in _PUBLISHED:
        collector.withdraw(post.id)
    else:
        terms += [term for taxonomy, term in post.terms if kind_of(taxonomy)]
        section, tags = collector.section_and_tags(categories, [term.name for term in terms])
        id, title = post.id or "", without_markup(post.title)
        collector.add(number, id, tags, post.published, title, section, post.url, kinds, terms)
