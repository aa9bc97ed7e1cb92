"""Articles as they are stored."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from tagneo.model import Article, Selection
from tagneo.names import key_of
from tagneo.store.scope import Scope

PAGE = 50_000  # articles in one reply; more would strain the server's heap


class Stored(NamedTuple):
    """An Article node. What is empty is None, and so no property at all."""

    id: str
    tags: list[str]
    published: str | None
    title: str | None
    section: str | None
    url: str | None
    kinds: list[str] | None  # of each of `tags`
    filed_as: list[str] | None  # the key that each of `tags` counts as, if a rule touches any
    node: int | None

    def checksum(self) -> int:
        """A number by which the index of `related` notices that the article has changed."""
        texts = self.id, self.published or "", self.title or "", self.section or "", self.url or ""
        return crc32("\x1f".join([*texts, *(self.filed_as or self.tags)]).encode())

    def as_article(self) -> Article:
        """The article with every field given, so that writing it replaces them all."""
        return Article(
            id=self.id,
            tags=tuple(self.tags),
            published=self.published or "",
            title=self.title or "",
            section=self.section or "",
            url=self.url or "",
            kinds=dict(zip(self.tags, self.kinds or [""] * len(self.tags), strict=True)),
        )


def read_stored(portal: Scope, ids: Sequence[str]) -> dict[str, Stored]:
    """Those of these articles that the portal has, by id."""
    return {row["id"]: Stored(**row) for row in portal.one("articles/stored", ids=ids)["articles"]}


def read_articles(portal: Scope, ids: Sequence[str]) -> Iterator[Article]:
    """Those of these articles that the portal has, fetched a page at a time."""
    for start in range(0, len(ids), PAGE):
        for stored in read_stored(portal, ids[start : start + PAGE]).values():
            yield stored.as_article()


def article_ids(
    portal: Scope, selection: Selection | None = None, spellings: list[str] | None = None
) -> list[str]:
    """The selected articles, or those that carry one of some spellings."""
    filters = filters_of(portal, selection or Selection())
    return sorted(portal.one("articles/ids", spellings=spellings, **filters)["ids"])


def filters_of(portal: Scope, selection: Selection) -> dict[str, Any]:
    """A selection as query parameters. A section is found whatever its case."""
    sections = None
    if selection.section is not None:
        wanted = key_of(selection.section)
        sections = [name for name in read_sections(portal) if key_of(name) == wanted]
    return {"since": selection.first_day, "until": selection.until, "sections": sections}


def read_sections(portal: Scope) -> list[str]:
    """The sections that the portal's articles have, sorted."""
    return sorted(portal.one("articles/sections")["sections"])


def read_spellings(portal: Scope) -> dict[str, int]:
    """Every tag as it was written, merged and ignored ones too, with its number of uses."""
    row = portal.one("articles/spellings")
    return dict(zip(row["spellings"], row["uses"], strict=True))
