"""Ghost: its export, which is a dump of its tables, and the replies of its Content API."""

from collections import defaultdict
from typing import Any

from tagneo.model import SourceTag
from tagneo.readers.article_collector import ArticleCollector
from tagneo.readers.documents import dig, field, objects
from tagneo.readers.tag_cells import named

_TAGS = "ghost:tags"
_IN_REPLY = "ghost:reply"


def posts_in(export: Any) -> list[dict[str, Any]] | None:
    """The posts of an export, each with its tags, or None if this is no Ghost export."""
    tables = dig(export, "db", 0, "data") or dig(export, "data")
    if dig(tables, "posts") is None or (dig(export, "db") or dig(tables, "posts_tags")) is None:
        return None
    tags = {field(tag, "id"): tag for tag in objects(tables.get("tags"))}
    links = objects(tables.get("posts_tags"))
    tags_of = defaultdict(list)
    for link in sorted(links, key=lambda link: (field(link, "sort_order") or "").zfill(9)):
        tags_of[field(link, "post_id")].append(tags.get(field(link, "tag_id")))
    return [post | {_TAGS: tags_of[field(post, "id")]} for post in objects(tables["posts"])]


def posts_in_reply(reply: Any) -> list[dict[str, Any]] | None:
    """The posts in a reply of the Content API, or None if this is no such reply."""
    posts = dig(reply, "posts")
    if not isinstance(posts, list) or dig(reply, "meta", "pagination", "limit") is None:
        return None
    if not all(
        isinstance(post, dict) and "id" in post and _has_tag_objects(post) for post in posts
    ):
        return None
    return [post | {_IN_REPLY: True} for post in posts]


def _has_tag_objects(post: dict[str, Any]) -> bool:
    """Whether the tags are as Ghost writes them, or were not asked for."""
    tags = post.get("tags")
    return tags == objects(tags) if "tags" in post else "uuid" in post


def is_api_post(item: dict[str, Any]) -> bool:
    """Whether a JSON object is a post in a reply of Ghost's API."""
    return _IN_REPLY in item or ("primary_tag" in item and "uuid" in item)


def is_post(item: dict[str, Any]) -> bool:
    return _TAGS in item


def add_post(collector: ArticleCollector, number: int, post: dict[str, Any]) -> None:
    """Add a published post as an article. A page is skipped, and a draft withdrawn."""
    id = field(post, "id") or ""
    if post.get("type") == "page" or post.get("page"):
        collector.skip()
    elif post.get("status", "published") != "published":
        collector.withdraw(id)
    else:
        given = post.get(_TAGS, post.get("tags"))
        tags = objects(given)
        published, title = field(post, "published_at"), field(post, "title")
        names = None if given is None else named(tags)[0]
        identities = list(map(_identity, tags))
        collector.add(number, id, names, published, title, url=_url(post), source_tags=identities)


def _identity(tag: dict[str, Any]) -> SourceTag:
    name, id, slug, url = (field(tag, key) or "" for key in ("name", "id", "slug", "url"))
    return SourceTag(name, "Ghost", id, slug, url)


def _url(post: dict[str, Any]) -> str | None:
    """An export does not name its site, so the address is a path unless the post gives its own."""
    if url := field(post, "url"):
        return url
    if canonical := field(post, "canonical_url"):
        return canonical.removeprefix("__GHOST_URL__")
    return f"/{slug}/" if (slug := field(post, "slug")) else None
