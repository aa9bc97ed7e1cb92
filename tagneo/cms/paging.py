"""Following the pages of an API's reply, of a feed and of a sitemap index."""

import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from email.message import Message as Headers

import httpx

from tagneo.cms.client import Client, Reply, a_few_at_once, shown
from tagneo.cms.wordpress import total_of
from tagneo.errors import InputError
from tagneo.model import Reading
from tagneo.progress import working
from tagneo.readers import sitemaps
from tagneo.readers.documents import is_xml
from tagneo.readers.formats import read_source
from tagneo.readers.markup import root_of
from tagneo.readers.memory import Memory
from tagneo.readers.options import ReadOptions
from tagneo.readers.pages import GUARDIAN_DEPTH, item_count, join_pages
from tagneo.readers.replies import GHOST_REPLY, GUARDIAN_REPLY, WORDPRESS_REPLY
from tagneo.readers.slugs import host_and_path
from tagneo.readers.sources import Source, spooled

MAX_PAGES = 50_000

# The parameter that makes each API name its tags, and the one for its largest page.
_QUERIES = {
    WORDPRESS_REPLY: (("_embed", "wp:term"), ("per_page", "100")),
    GHOST_REPLY: (("include", "tags"), ("limit", "100")),
    GUARDIAN_REPLY: (("show-tags", "keyword"), ("page-size", "200")),
}


class PageFollower:
    """Reads what an address gives, to its last page."""

    def __init__(
        self, client: Client, url: httpx.URL, options: ReadOptions, memory: Memory
    ) -> None:
        self.client, self.url, self.options, self.memory = client, url, options, memory

    def source(self, reply: Reply, name: str | None = None) -> Source:
        headers = Headers()
        headers["Content-Type"] = reply.headers.get("Content-Type", "")
        content, charset = spooled(io.BytesIO(reply.content)), headers.get_content_charset()
        return Source(name or shown(self.url), content, self.options.encoding, charset)

    def read(self, first: Reply, whole: bool) -> Reading:
        """All the pages as one reading. With `whole`, what it lacks is going to be removed."""
        if "X-WP-Total" in first.headers and "/wp/v2/" in _route(first.url):
            return self._numbered_pages(WORDPRESS_REPLY, first, whole)
        if _is_sitemap_index(source := self.source(first)):
            return self._sitemaps(first)
        reading = read_source(source, self.options, self.memory)
        lacks_tags = any(article.tags is None for article in reading.articles)
        if reading.format in _QUERIES and reading.total > (
            0 if lacks_tags else item_count(reading)
        ):
            return self._numbered_pages(reading.format, first, whole)
        if not reading.next_page:
            return reading
        pages = list(self._linked_pages(first))
        if whole:  # a feed gives no count that would show an entry slipping between its pages
            return join_pages([*pages, *self._linked_pages(self.client.get(self.url))], len(pages))
        return join_pages(pages, len(pages))

    def _read(self, reply: Reply) -> Reading:
        reading = read_source(self.source(reply), self.options, self.memory)
        if reading.format == WORDPRESS_REPLY:
            reading.total = total_of(reply)
        return reading

    def _numbered_pages(self, format: str, first: Reply, whole: bool) -> Reading:
        (tags, wanted), (size, largest) = _QUERIES[format]
        url, given = self.url, self.url.params.get(tags)
        if given is None:
            url = url.copy_set_param(tags, wanted)
        elif given not in ("", "1", "true", "all") and wanted not in given:
            url = url.copy_set_param(tags, f"{given},{wanted}")
        if "page" in url.params or "offset" in url.params:  # the user is doing the paging
            return self._read(first if url == self.url else self.client.get(url))
        url = url.copy_set_param(size, largest)
        if format == WORDPRESS_REPLY:  # posts with one date come in no fixed order
            url = url.copy_merge_params({"orderby": "id", "order": "asc"})
        pages = list(self._pages_of(url))
        if len({page.total for page in pages}) == 1:
            return join_pages(pages, len(pages))
        # Posts came or went meanwhile, so others may have slipped between two pages.
        again = list(self._pages_of(url))
        joined = join_pages([*again, *pages], len(again))
        if whole and len({page.total for page in again}) > 1:
            raise InputError(
                "its posts kept changing while they were read, so nothing was imported. Try later.",
                joined.source,
            )
        return joined

    def _pages_of(self, url: httpx.URL) -> Iterator[Reading]:
        yield (page := self._read(self.client.get(url)))
        size, brings_news = item_count(page), _news_detector(page)
        depth = GUARDIAN_DEPTH if page.format == GUARDIAN_REPLY else MAX_PAGES * size
        with working("Fetching pages", min(page.total, depth) - size) as advance:
            for number in range(2, MAX_PAGES + 1):
                if not size or (number - 1) * size >= page.total or number * size > depth:
                    return
                page = self._read(self.client.get(url.copy_set_param("page", number)))
                yield page
                if not brings_news(page):
                    return
                advance(size)

    def _linked_pages(self, reply: Reply) -> Iterator[Reading]:
        """A paged or archived feed (RFC 5005). The last page keeps a link that was not followed."""
        seen = {self.url, reply.url}
        page = self._read(reply)
        brings_news = _news_detector(page)
        with working("Fetching pages"):
            while page.next_page and len(seen) < MAX_PAGES:
                if not (url := _on_same_site(reply.url, page.next_page)):
                    break
                page.next_page = ""
                if url in seen:
                    break
                yield page
                seen.add(url)
                page = self._read(reply := self.client.get(url))
                if not brings_news(page):
                    page.next_page = ""
        yield page

    def _sitemaps(self, index: Reply) -> Reading:
        """The news sitemaps that an index lists. The others have no keywords."""
        pages: list[Reading] = []
        seen, elsewhere = {self.url}, ""
        indexes = [index]
        for listing in indexes:
            urls = []
            for location in sitemaps.listed_in(self.source(listing)):
                if not (url := _on_same_site(listing.url, location)):
                    elsewhere = location
                elif url not in seen:
                    seen.add(url)
                    urls.append(url)
            if len(seen) > MAX_PAGES:
                raise InputError(f"it lists more than {MAX_PAGES:,} sitemaps.", shown(self.url))
            with working("Fetching sitemaps", len(urls)) as advance:
                for reply in a_few_at_once(self.client.get, urls):
                    if _is_sitemap_index(source := self.source(reply, shown(reply.url))):
                        indexes.append(reply)
                    else:
                        with suppress(sitemaps.NoNewsError):
                            pages.append(read_source(source, self.options, self.memory))
                    advance(1)
        if not pages:
            problem = "none of the sitemaps that it lists on this site has news entries."
            raise InputError(f"{problem} Import the site's feed or export.", shown(self.url))
        joined = join_pages(pages, len(pages))
        joined.source, joined.next_page = shown(self.url), elsewhere
        return joined


def _route(url: httpx.URL) -> str:
    return str(url.params.get("rest_route", url.path))


def _is_sitemap_index(source: Source) -> bool:
    return is_xml(source) and root_of(source)[0] == "sitemapindex"


def _on_same_site(page: httpx.URL, link: str) -> httpx.URL | None:
    """Where a link leads. A page cannot send tagneo to a host that the user did not name."""
    with suppress(httpx.InvalidURL, ValueError):
        url = page.join(link)
        return url if host_and_path(str(url))[0] == host_and_path(str(page))[0] else None
    return None


def _news_detector(first: Reading) -> Callable[[Reading], bool]:
    """Tells whether a page has anything new. A server that ignores the page repeats the first."""
    seen = {article.id for article in first.articles}

    def brings_news(page: Reading) -> bool:
        ids = {article.id for article in page.articles}
        is_new = not ids <= seen if ids else item_count(page) > 0
        seen.update(ids)
        return is_new

    return brings_news
