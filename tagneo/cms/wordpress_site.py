"""Reading all the published posts of a WordPress site, by way of a copy that is kept up to date.

Posts are fetched with only the ids of their terms, and the terms are listed afresh each time. That
spares the site the rendering of every post, and shows a renamed tag at once.
"""

import time
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

from tagneo.cms.client import Reply, StatusError, a_few_at_once, shown
from tagneo.cms.site_copy import SiteCopy
from tagneo.cms.wordpress import PER_PAGE, WordPressApi, total_of
from tagneo.cms.wordpress_posts import PostFetcher, PostType, in_batches, items_in
from tagneo.errors import SiteError
from tagneo.messages import counted
from tagneo.model import Reading
from tagneo.progress import working
from tagneo.readers import wordpress
from tagneo.readers.article_collector import ArticleCollector
from tagneo.readers.formats import WORDPRESS_SITE
from tagneo.readers.kinds import kind_of
from tagneo.readers.options import ReadOptions

# Edits this recent are fetched again next time, since the site compares local times, which repeat
# when the clocks go back, and a cache may have given an old page.
OVERLAP_SECONDS = 2 * 3600

_FILING = ("category", "post_tag")
_TERM_FIELDS = ["id", "taxonomy", "name", "slug", "link", "count"]


class WordPressTaxonomy(NamedTuple):
    """A taxonomy's route in the API, and the field of a post that lists its terms."""

    route: str
    field: str  # of a post, and also the filter for posts that have a term


class SiteReader:
    """One reading of a site."""

    def __init__(self, api: WordPressApi, copy: SiteCopy, name: str) -> None:
        self.api, self.copy = api, copy
        self.reading = Reading(name, WORDPRESS_SITE)
        self._taxonomies: dict[str, WordPressTaxonomy] = {}
        self._fetchers: list[PostFetcher] = []
        self._terms: dict[int, dict[str, Any]] = {}

    def read(self, options: ReadOptions, expected: Collection[int], afresh: bool) -> Reading:
        """Every published post. Any of the `expected` ids that it lacks was asked for by id.

        With `afresh` the copy is used only to resume a reading that was interrupted.
        """
        types = self.api.get("wp/v2/types")
        since = _overlap_before(types)
        if not self.copy.since or (afresh and self.copy.finished):
            self.copy.start(since)
        had_posts = bool(self.copy.posts)
        self._find_types(types)
        settled = [fetcher.fetch_edited() for fetcher in self._fetchers if fetcher.copied_ids()]
        lacking = sum(fetcher.match_the_site() for fetcher in self._fetchers)
        for fetcher in self._fetchers:
            fetcher.fetch_by_id([id for id in expected if id not in self.copy.posts])
        self._list_terms()
        self._fetch_retagged(self._recounted() if had_posts else [])
        self.copy.finish(since if all(settled) else self.copy.since, self._surplus())
        self._describe(had_posts, lacking)
        return self._articles(options)

    def _find_types(self, types: Reply) -> None:
        """Find the types of post that are filed like articles, and their taxonomies."""
        for name, about in _described_in(self.api.get("wp/v2/taxonomies")).items():
            if name in _FILING or kind_of(name):
                self._taxonomies[name] = WordPressTaxonomy(_route(about), about["rest_base"])
        for name, about in _described_in(types).items():
            own = [taxonomy for taxonomy in self._taxonomies if taxonomy in about["taxonomies"]]
            if name == "post" or (name not in wordpress.NOT_ARTICLES and set(own) & set(_FILING)):
                fields = tuple(self._taxonomies[taxonomy].field for taxonomy in own)
                fetcher = PostFetcher(self.api, PostType(name, _route(about), fields), self.copy)
                if name == "post" or fetcher.copied_ids() or self._is_public(fetcher):
                    self._fetchers.append(fetcher)
        names = {fetcher.type.name for fetcher in self._fetchers}
        if "post" not in names or "post_tag" not in self._taxonomies:
            raise SiteError(
                f"{self.reading.source} does not show its posts and tags in its API. Import its"
                " export file instead."
            )
        self.copy.remove([id for id, post in self.copy.posts.items() if post.type not in names])

    def _is_public(self, fetcher: PostFetcher) -> bool:
        try:
            fetcher.count()
        except StatusError as error:
            if error.reply.status not in (401, 403, 404):
                raise
            self.reading.understood[f"type {fetcher.type.name}"] = "left out, as it is not public"
            return False
        return True

    def _list_terms(self) -> None:
        for taxonomy in self._taxonomies.values():
            self._list_terms_of(taxonomy.route)
        self._fetch_unlisted_terms()

    def _list_terms_of(self, route: str) -> None:
        def page(number: int) -> Reply:
            return self._term_page(route, hide_empty=True, page=number)

        first = page(1)
        self._take_terms([first])
        with working("Fetching tags", total_of(first)) as advance:
            for reply in a_few_at_once(page, range(2, -(-total_of(first) // PER_PAGE) + 1)):
                self._take_terms([reply])
                advance(PER_PAGE)

    def _fetch_unlisted_terms(self) -> None:
        """A term is not listed if its count is out of date, or if it shifted between pages."""
        for route, _ in self._taxonomies.values():
            batches = in_batches(sorted(self._uses().keys() - self._terms.keys()), PER_PAGE)
            asked = [(route, batch) for batch in batches]
            self._take_terms(a_few_at_once(lambda a: self._term_page(a[0], include=a[1]), asked))

    def _term_page(self, route: str, **query: Any) -> Reply:
        return self.api.get(route, orderby="id", per_page=PER_PAGE, _fields=_TERM_FIELDS, **query)

    def _take_terms(self, replies: Iterable[Reply]) -> None:
        self._terms |= {term["id"]: term for reply in replies for term in items_in(reply)}

    def _uses(self) -> Counter[int]:
        return Counter(term for post in self.copy.posts.values() for term in post.terms)

    def _surplus(self) -> dict[int, int]:
        """A term's count also covers types of post that are not read, and may be out of date."""
        uses = self._uses()
        counts = {id: term.get("count") for id, term in self._terms.items()}
        return {id: n - uses[id] for id, n in counts.items() if type(n) is int and n != uses[id]}

    def _recounted(self) -> list[int]:
        """The terms that have gained or lost posts in ways that the copy does not show."""
        uses, now, before = self._uses(), self._surplus(), self.copy.surplus
        moved = [id for id in self._terms if now.get(id, 0) != before.get(id, 0)]
        if len(moved) > self._pages():
            return moved

        def count(term: int) -> int:
            return sum(fetcher.count(**query) for fetcher, query in self._filters_for(term))

        return [
            id for id, n in zip(moved, a_few_at_once(count, moved), strict=True) if n != uses[id]
        ]

    def _fetch_retagged(self, recounted: list[int]) -> None:
        """Fetch the posts of recounted and deleted terms. A merge moves no post's `modified`."""
        doubtful = {*recounted, *(self._uses().keys() - self._terms.keys())}
        stale = {id for id, post in self.copy.posts.items() if not doubtful.isdisjoint(post.terms)}
        if len(recounted) > self._pages():
            for fetcher in self._fetchers:
                fetcher.fetch_all()
        else:
            for fetcher, query in (pair for term in recounted for pair in self._filters_for(term)):
                fetcher.fetch_all(**query)
            for fetcher in self._fetchers:
                fetcher.fetch_by_id(stale.intersection(fetcher.copied_ids()))
        self._fetch_unlisted_terms()

    def _pages(self) -> int:
        """About how many requests it would take to fetch every post."""
        return len(self.copy.posts) // PER_PAGE + 1

    def _filters_for(self, term: int) -> list[tuple[PostFetcher, dict[str, int]]]:
        field = self._taxonomies[self._terms[term]["taxonomy"]].field
        return [(f, {field: term}) for f in self._fetchers if field in f.type.fields]

    def _describe(self, had_posts: bool, lacking: int) -> None:
        name, notes = self.reading.source, self.reading.notes
        if len(self._fetchers) > 1:
            self.reading.understood["types"] = ", ".join(f.type.name for f in self._fetchers)
        if had_posts:
            fetched = counted(sum(len(fetcher.fetched) for fetcher in self._fetchers), "post")
            self.reading.understood["fetched"] = f"{fetched}; the rest is as it was last read"
        if lacking:
            notes.append(f"{name} counts {counted(lacking, 'more post')} than it shows.")
        if self.copy.unsaved:
            notes.append(
                f"{self.copy.path} cannot be written, so the next import will fetch all of {name}"
                " again. Set TAGNEO_HOME to a folder that you can write to."
            )

    def _articles(self, options: ReadOptions) -> Reading:
        collector = ArticleCollector(self.reading, options, "post")
        terms = {id: wordpress.rest_term(term) for id, term in self._terms.items()}
        for id, post in sorted(self.copy.posts.items()):
            if unknown := [term for term in post.terms if term not in terms]:
                collector.reject(id, f"has the tag or category {unknown[0]}, which the site hides")
                continue
            named = [terms[term] for term in post.terms]
            fields = (str(id), post.type, "publish", post.date, post.title, post.link, named)
            wordpress.add_post(collector, id, wordpress.Post(*fields))
        return collector.finish()


def _described_in(reply: Reply) -> dict[str, dict[str, Any]]:
    """The post types or taxonomies in a reply, by name."""
    described = reply.json()
    if not isinstance(described, dict):
        raise SiteError(f"{shown(reply.url)} did not answer as WordPress does.")
    return {
        name: {"taxonomies": []} | about
        for name, about in described.items()
        if isinstance(about, dict) and about.get("rest_base")
    }


def _route(about: dict[str, Any]) -> str:
    return f"{about.get('rest_namespace') or 'wp/v2'}/{about['rest_base']}"


def _overlap_before(reply: Reply) -> str:
    """The time from which the next reading asks for edits, by the site's clock or by ours."""
    now = time.time()
    with suppress(ValueError):
        now = min(now, parsedate_to_datetime(reply.headers.get("Date", "")).timestamp())
    return f"{datetime.fromtimestamp(now - OVERLAP_SECONDS, UTC):%Y-%m-%dT%H:%M:%SZ}"
