"""A feed's categories, which hold topics, but also ids, authors, sections and paths."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tagneo.model import SourceTag
from tagneo.readers.kinds import kind_of
from tagneo.readers.slugs import FEED_PATH, GUARDIAN, TAG_FOLDER, host_and_path, segments
from tagneo.readers.tables.columns import folded

# These match a category's domain, which Atom calls its scheme.
_NOT_TOPICS = re.compile(
    r"/(metadata|profile|authors?|contributors?|tone|type|tracking)/"
    r"|(^|[/#:.])((\w+[-_])?id|identifier|guid|uuid|(co-?)?authors?|byline|creator|contributors?"
    r"|source|publisher|(content|post|article)[-_]?(type|format)|type|kind|dateline|language)/?$",
    re.IGNORECASE,
)
_SECTIONS = re.compile(r"(^|[/#:.])section([-_]?path|s)?/?$", re.IGNORECASE)
_UUID = re.compile(r"(urn:uuid:)?[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}", re.IGNORECASE)
_DEEP_PATH = re.compile(r"(https?:/|[\w.-]+)(/[^/<>]+){2,}/?")
_SLUGS = re.compile(r"[a-z\d_.-]+/[a-z\d_.-]+")


class Category(NamedTuple):
    """A category of a feed's entry, with the `domain` or scheme that says what kind it is."""

    text: str
    domain: str = ""
    term: str = ""  # in Atom, the code of a category whose text is its label

    @property
    def is_section(self) -> bool:
        return bool(_SECTIONS.search(self.domain))

    @property
    def is_metadata(self) -> bool:
        """Whether the category is an id, an author, a content type or the like."""
        return bool(_UUID.fullmatch(self.text) or _NOT_TOPICS.search(self.vocabulary))

    @property
    def is_in_own_address(self) -> bool:
        """Whether the domain ends in the name, as the address of a tag's page does."""
        return folded(self.domain.rstrip("/").rpartition("/")[2]) == folded(self.text)

    @property
    def vocabulary(self) -> str:
        """The domain, without an ending that only repeats the name."""
        domain = self.domain.rstrip("/")
        return f"{domain.rpartition('/')[0]}/-" if self.is_in_own_address else self.domain


class FeedTopic(NamedTuple):
    """A tag from a feed, with its kind and its id there, if the feed gives them."""

    name: str
    kind: str | None
    identity: SourceTag | None


def topics_of(categories: Iterable[Category]) -> dict[Category, FeedTopic]:
    """What each of a feed's categories stands for."""
    distinct = set(categories)
    deep = (category.text for category in distinct if _DEEP_PATH.fullmatch(category.text))
    roots = {text.partition("/")[0] for text in deep}
    names_in = Counter(domain for domain, _ in {(c.domain, c.text) for c in distinct})
    return {c: _topic(c, roots, alone=names_in[c.domain] == 1) for c in distinct}


def _topic(category: Category, roots: set[str], alone: bool) -> FeedTopic:
    text = category.text
    kind = kind_of(re.split(r"[/#:]", category.vocabulary.rstrip("/"))[-1])
    if not _is_path(category, roots):
        return FeedTopic(text, kind, _identity(category, kind, alone))
    *above, name = segments(text)
    # Of a path's levels, "work" and "events" are topics more often than kinds.
    marked = kind_of(above[-1]) if above else None
    marked = marked if marked not in ("work", "event") else None
    root = text.partition("/")[0]
    if root and not root.islower() and not marked:
        name = text  # words, not slugs: Israel/Gaza/Lebanon may be no path at all
    host, path = host_and_path(text)
    return FeedTopic(
        name,
        kind or marked,
        SourceTag(name, host or FEED_PATH, slug=path, url=text if host else ""),
    )


def _is_path(category: Category, roots: set[str]) -> bool:
    """Whether slashes separate levels, as they do not in AC/DC, 9/11 or Hip hop / Rap."""
    text = category.text
    if "/" not in text or " /" in text or not any(map(str.isalpha, text)):
        return False
    slugs = bool(category.domain and "-" in text and _SLUGS.fullmatch(text))
    return slugs or text.startswith("/") or text.partition("/")[0] in roots


def _identity(category: Category, kind: str | None, alone: bool) -> SourceTag | None:
    """A category is identified by its Atom term, or by a domain that is the address of its page.

    Most domains name a whole vocabulary instead, and a short feed may show just one of its tags.
    `alone` says that no other category in the feed has this domain.
    """
    text, domain, term = category
    host, path = host_and_path(domain)
    if term:
        return SourceTag(text, domain or "Atom", slug=term)
    if not (host and path and alone) or kind or TAG_FOLDER.fullmatch(segments(path)[-1]):
        return None
    in_tag_folder = any(map(TAG_FOLDER.fullmatch, segments(path)[-2:-1]))
    certain = category.is_in_own_address or in_tag_folder or host == GUARDIAN
    return SourceTag(text, host, slug=path, url=domain, assumed=not certain)
