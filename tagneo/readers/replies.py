"""JSON from systems that tagneo knows: whole replies, lists of them, or their bare items."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from tagneo.model import Reading
from tagneo.readers import ghost, news_apis, ninjs, wordpress
from tagneo.readers.article_collector import ArticleCollector
from tagneo.readers.documents import Document, dig
from tagneo.readers.options import ReadOptions

GHOST_REPLY = "Ghost API reply"
GUARDIAN_REPLY = "Guardian API reply"
WORDPRESS_REPLY = "WordPress REST reply"


class System(NamedTuple):
    """A publishing system: how to tell that it `wrote` a JSON object, and how to `add` one."""

    format: str
    wrote: Callable[[dict[str, Any]], bool]
    add: Callable[[ArticleCollector, int, dict[str, Any]], None]


_SYSTEMS = (
    System(GUARDIAN_REPLY, news_apis.is_guardian, news_apis.add_guardian),
    System("New York Times API reply", news_apis.is_times, news_apis.add_times),
    System(WORDPRESS_REPLY, wordpress.is_rest_post, wordpress.add_rest_post),
    System("Ghost export", ghost.is_post, ghost.add_post),
    System(GHOST_REPLY, ghost.is_api_post, ghost.add_post),
    System("IPTC ninjs", ninjs.is_ninjs, ninjs.add_ninjs),
)
_WRAPPERS = (("response", "results"), ("response", "docs"), ("response", "content"), ("results",))
# Where Ghost, the Guardian and the New York Times say how many items all pages have.
_TOTALS = (
    ("meta", "pagination", "total"),
    ("response", "total"),
    ("response", "meta", "hits"),
    ("response", "metadata", "hits"),
)


def read_replies(document: Document, options: ReadOptions) -> Reading | None:
    """The articles, or None if no known system wrote them."""
    first = [item for _, item in islice(_items(document, lambda *_: None, []), 10)]
    items = [item for item in first if isinstance(item, dict)]
    system = next((system for system in _SYSTEMS if any(map(system.wrote, items))), None)
    if first and not system:
        return None
    unit = "line" if document.by_line else "item"
    reading = Reading(document.source.name, system.format if system else "JSON")
    collector = ArticleCollector(reading, options, unit)
    totals: list[int] = []
    for number, item in _items(document, collector.reject, totals):
        if system and isinstance(item, dict):
            system.add(collector, number, item)
        else:
            collector.reject(number, "is not a JSON object")
    reading.total = max(totals, default=0)
    return collector.finish()


def _items(
    document: Document, reject: Callable[[int, str], None], totals: list[int]
) -> Iterator[tuple[int, Any]]:
    """Each item with its number. The totals that the replies state are added to `totals`."""
    number = 0
    for line, value in document.values(reject):
        for part in value if isinstance(value, list) else [value]:
            if isinstance(part, dict) and ("meta" in part or "response" in part):
                totals += [n for path in _TOTALS if isinstance(n := dig(part, *path), int)]
            for item in _unwrapped(part):
                number += 1
                yield line if document.by_line else number, item


def _unwrapped(value: Any) -> list[Any]:
    for posts_in in (ghost.posts_in, ghost.posts_in_reply):
        if (posts := posts_in(value)) is not None:
            return posts
    for path in _WRAPPERS:
        if isinstance(inner := dig(value, *path), list | dict):
            value = inner
            break
    return value if isinstance(value, list) else [value]
