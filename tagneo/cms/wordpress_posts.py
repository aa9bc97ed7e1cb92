"""Bringing the copy of one type of a WordPress site's posts up to date, with few requests.

`modified` shows edits only. It does not move when a post is deleted, published on schedule or
added with an old date, so those are found by comparing the site's counts with the copy's.
"""

import sys
from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

from tagneo.cms.client import Reply, StatusError, a_few_at_once, shown
from tagneo.cms.site_copy import CopiedPost, SiteCopy
from tagneo.cms.wordpress import PER_PAGE, WordPressApi, total_of
from tagneo.errors import SiteError
from tagneo.progress import working
from tagneo.readers.documents import field

IDS_COUNTED = 500  # in one request, whose address then stays well under the usual limit of 8 kB
ATTEMPTS = 3  # at a list that changes while its pages are read


@dataclass(frozen=True)
class PostType:
    """A type of post. `fields` names the fields that hold its terms, such as "tags"."""

    name: str
    route: str
    fields: tuple[str, ...]


class PostFetcher:
    """Fetches the posts of one type into a copy. `fetched` has the ids of those that came."""

    def __init__(self, api: WordPressApi, type: PostType, copy: SiteCopy) -> None:
        self.api, self.type, self.copy = api, type, copy
        self.fetched: set[int] = set()
        self._fields = ["id", "date", "title", "link", *type.fields]

    def copied_ids(self) -> list[int]:
        """The ids of this type's posts in the local copy, in order."""
        return sorted(id for id, post in self.copy.posts.items() if post.type == self.type.name)

    def count(self, **filters: Any) -> int:
        """How many posts of this type the site has that pass the filters."""
        return total_of(self.api.get(self.type.route, per_page=1, _fields="id", **filters))

    def fetch_edited(self) -> bool:
        """Fetch what was edited since the last reading. False means that some may be missing."""
        settled = self.fetch_all(modified_after=self.copy.since)
        # Most posts that were published with no edit are among the newest.
        newest = self._posts_in(self._page(order="desc"))
        old = [(self.copy.posts[id], newest[id]) for id in newest.keys() & self.copy.posts.keys()]
        self.fetched.update(id for id, post in newest.items() if self.copy.posts.get(id) != post)
        self.copy.put(newest)
        # A new form of address, or a plug-in that rewrites titles, changes posts without an edit.
        if 2 * sum((a.link, a.title) != (b.link, b.title) for a, b in old) > len(old):
            return self.fetch_all()
        return settled

    def fetch_all(self, **filters: Any) -> bool:
        """Fetch the posts that match. False means that the list never held still."""
        return any(self._fetch_range(0, sys.maxsize, **filters) for _ in range(ATTEMPTS))

    def match_the_site(self) -> int:
        """Make the copy hold the posts that are published, and say how many it still lacks.

        The two are equal if the site has each of the copy's posts, and has as many.
        """
        self._drop_unpublished()
        for _ in range(ATTEMPTS):
            ids = self.copied_ids()
            if (total := self.count()) <= len(ids):
                return 0
            start, after_end = self._in_common(ids, "asc"), self._in_common(ids[::-1], "desc")
            self._fetch_range(start, total - after_end)
            self._drop_unpublished()
            if self.copied_ids() == ids:
                break
        return max(self.count() - len(self.copied_ids()), 0)

    def fetch_by_id(self, ids: Collection[int]) -> None:
        """Fetch these posts, and drop those that the site says are not published."""
        batches = in_batches(sorted(ids), PER_PAGE)
        replies = a_few_at_once(lambda batch: self._page(include=batch), batches)
        for batch, reply in zip(batches, replies, strict=True):
            if not (found := self._take(reply)) <= set(batch):
                raise SiteError(
                    f"{shown(reply.url)} answers with other posts than it is asked for, so nothing"
                    " was imported. A cache or a plug-in may be ignoring the query."
                )
            own = (id for id in batch if id not in found and id in self.copy.posts)
            self.copy.remove([id for id in own if self.copy.posts[id].type == self.type.name])

    def _drop_unpublished(self) -> None:
        batches = in_batches(self.copied_ids(), IDS_COUNTED)
        missing: list[int] = []
        with working("Looking for deleted posts", len(batches)) as advance:
            for unlisted in a_few_at_once(self._unlisted, batches):
                missing += unlisted
                advance(1)
        self.fetch_by_id(missing)

    def _unlisted(self, ids: list[int]) -> set[int]:
        """Those of these posts that the site does not list. Mostly one count shows that none is."""
        with suppress(StatusError):  # some servers refuse so long an address
            if self.count(include=ids) == len(ids):
                return set()
        pages = (self._page(include=batch, _fields="id") for batch in in_batches(ids, PER_PAGE))
        return set(ids) - {item["id"] for page in pages for item in items_in(page)}

    def _in_common(self, ids: Sequence[int], order: str) -> int:
        """How many posts the site's list has in common with `ids` before the page that differs."""

        def differs(start: int) -> bool:
            last = min(start + PER_PAGE, len(ids)) - 1
            reply = self._page(order=order, offset=last, per_page=1, _fields="id")
            return [item["id"] for item in items_in(reply)] != [ids[last]]

        page = bisect_left(range(0, len(ids), PER_PAGE), True, key=differs)
        return min(page * PER_PAGE, len(ids))

    def _fetch_range(self, start: int, stop: int, **filters: Any) -> bool:
        """Fetch a list between two positions, and say whether its length held still."""
        first = self._page(offset=start, **filters)
        stop = min(stop, total_of(first))
        # A site may give fewer posts on a page than it is asked for.
        size = len(items_in(first)) or PER_PAGE
        offsets = range(start + size, stop, size)
        rest = a_few_at_once(lambda offset: self._page(offset=offset, **filters), offsets)
        totals = set()
        with working("Fetching posts", stop - start) as advance:
            for reply in chain([first], rest):
                totals.add(total_of(reply))
                advance(len(self._take(reply)))
        return len(totals) == 1

    def _page(self, **query: Any) -> Reply:
        """In order of id, so that a new post does not shift the others between pages."""
        usual = {"orderby": "id", "order": "asc", "per_page": PER_PAGE, "_fields": self._fields}
        return self.api.get(self.type.route, **usual | query)

    def _take(self, reply: Reply) -> set[int]:
        self.copy.put(posts := self._posts_in(reply))
        self.fetched.update(posts)
        return set(posts)

    def _posts_in(self, reply: Reply) -> dict[int, CopiedPost]:
        posts = {}
        for item in items_in(reply):
            lists = [item.get(name) for name in self.type.fields]
            if not all(isinstance(ids, list) and all(type(i) is int for i in ids) for ids in lists):
                raise SiteError(
                    f"{shown(reply.url)} does not give the ids of post {item['id']}'s tags and"
                    " categories. A plug-in may be changing the API's replies."
                )
            date, title, link = (field(item, key) for key in ("date", "title", "link"))
            terms = [id for name in self.type.fields for id in item[name]]
            posts[item["id"]] = CopiedPost(self.type.name, date, title, link, terms)
        return posts


def items_in(reply: Reply) -> list[dict[str, Any]]:
    """The posts or terms on a page. Anything else must never pass for an empty page."""
    items = reply.json()
    if isinstance(items, list) and all(
        isinstance(item, dict) and type(item.get("id")) is int for item in items
    ):
        return items
    raise SiteError(
        f"{shown(reply.url)} did not answer with a list, as WordPress does. A firewall or a plug-in"
        " may be in the way."
    )


def in_batches(ids: Iterable[int], size: int) -> list[list[int]]:
    """The ids in lists of at most `size`."""
    listed = list(ids)
    return [listed[start : start + size] for start in range(0, len(listed), size)]
