"""Which article a requested page or a referrer is, however its address is written."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np

from tagneo.analysis.visits.addresses import Query, parameters_of, site_of, split
from tagneo.matrices import Ints

# What a page is when it is none of the portal's articles.
UNKNOWN_ARTICLE, OTHER_PAGE, ASSET = -1, -2, -3
# What else a referrer may be.
OTHER_SITE, NO_REFERRER = -4, -5

_ASSET = re.compile(
    r"\.(?:css|m?js|map|json|xml|rss|atom|txt|webmanifest|ico|png|jpe?g|gif|svg|webp|avif|bmp"
    r"|woff2?|[ot]tf|eot|mp[34]|m4[asv]|m3u8|ts|webm|og[gv]|wav|swf|pdf|zip|gz|jar)$"
)
_LISTING = re.compile(r"(?:tag|topic|section|author)s?|categor(?:y|ies)|page|search|feed|rss")
_DIGIT, _BETWEEN_WORDS = re.compile(r"\d"), re.compile(r"[-_+ ]")
SLUG_WORDS = 3
CACHED_ADDRESSES = 2**18  # pages, and as many referrers


class PageMatcher:
    """Matches requested pages to articles, by id or by URL. An id with a slash is a URL too."""

    def __init__(self, ids: Sequence[str], urls: Sequence[str]) -> None:
        self._numbers = {id_: number for number, id_ in enumerate(ids)}
        self._addresses = [
            (number, address)
            for number, both in enumerate(zip(urls, ids, strict=True))
            for address in dict.fromkeys(both)
            if "/" in address
        ]
        self._pages = _AddressCache(self._find_page, self._shortened)
        self._referrers = _AddressCache(self._find_referrer, self._shortened)

    @property
    def has_urls(self) -> bool:
        return bool(self._addresses)

    def find_all(self, pages: Sequence[str]) -> Ints:
        """For each page, its article's number, UNKNOWN_ARTICLE, OTHER_PAGE or ASSET."""
        return self._pages.look_up(pages)

    def find_referrers(self, referrers: Sequence[str]) -> Ints:
        """For each referrer, its article's number, or else what it is.

        That is UNKNOWN_ARTICLE, OTHER_PAGE (a home or section page of the site), OTHER_SITE, or
        NO_REFERRER if it is empty or nothing can be told from it.
        """
        found = self._referrers.look_up(referrers)
        if self._addresses and self._site.adopt_hosts(compress(referrers, found >= 0)):
            self._referrers.clear()
            return self._referrers.look_up(referrers)
        return found

    @cached_property
    def _site(self) -> _Site:
        return _Site(self._addresses)

    def _shortened(self, url: str) -> str:
        """The address with only the parameters that may tell articles apart."""
        if url in self._numbers:
            return url
        address, _, query = url.partition("?")
        return f"{address}?{self._site.identifying_query(query)}"

    def _find_page(self, page: str) -> int:
        if page in self._numbers:
            return self._numbers[page]
        if "/" not in page:
            return UNKNOWN_ARTICLE
        found = self._site.find(*split(page))
        return OTHER_PAGE if found == OTHER_SITE else found

    def _find_referrer(self, referrer: str) -> int:
        if referrer in self._numbers:
            return self._numbers[referrer]
        if "/" not in referrer and "." not in referrer:
            return UNKNOWN_ARTICLE if referrer else NO_REFERRER
        if not self._addresses:
            return NO_REFERRER
        host, path, query = split(referrer if "/" in referrer else f"//{referrer}")
        found = self._site.find(host, path, query)
        if found < 0 and host and not self._site.is_ours(host):
            return OTHER_SITE
        return OTHER_PAGE if found == ASSET else found


class _AddressCache(dict[str, int]):
    """Caches what each address was found to be, up to a limit."""

    def __init__(self, find: Callable[[str], int], shortened: Callable[[str], str]) -> None:
        self._find, self._shortened = find, shortened

    def look_up(self, urls: Sequence[str]) -> Ints:
        if len(self) > CACHED_ADDRESSES:
            self.clear()
        return np.fromiter(map(self.__getitem__, urls), np.int64, len(urls))

    def __missing__(self, url: str) -> int:
        if "?" in url:  # click ids would make every address a new one
            url = self._shortened(url)
        if url not in self:
            self[url] = self._find(url)
        return self[url]


class _Page(NamedTuple):
    path: str
    query: Query = ()

    @property
    def key(self) -> str:
        return f"{self.path}?{self.query}" if self.query else self.path

    @property
    def shape(self) -> tuple[str | int, ...]:
        """What the articles of one part of a site have in common."""
        top = self.path.partition("/")[0] if (depth := self.path.count("/")) else ""
        return "0" if top.isdigit() else top, depth, *[name for name, _ in self.query]

    @property
    def words(self) -> int:
        """The words in the path's last part, up to SLUG_WORDS. A number or query counts as all."""
        last = self.path.rpartition("/")[2]
        if self.query or _DIGIT.search(last):
            return SLUG_WORDS
        return len(_BETWEEN_WORDS.split(last, SLUG_WORDS - 1))


class _Site:
    """The articles' addresses. It stores little for each, since there may be a million."""

    def __init__(self, addresses: list[tuple[int, str]]) -> None:
        # Several sites may share a path; of articles that share a whole URL, the first id wins.
        self._hosts: dict[str, tuple[tuple[str, int], ...]] = {}
        self._parameters: dict[str, set[str]] = defaultdict(set)
        self._folders = {""}
        self._fewest_words: dict[tuple[str | int, ...], int] = {}
        hosts, queried = set(), []
        for number, address in addresses:
            host, path, query = split(address)
            hosts.add(host)
            if parameters := parameters_of(query):
                queried.append((number, host, _Page(path, parameters)))
            else:
                self._add(number, host, _Page(path))
        self._add_queried(queried)
        self._sites = set(map(site_of, hosts)) - {""}
        self._own_hosts = hosts
        self._names = set[str]().union(*self._parameters.values())

    def identifying_query(self, query: str) -> str:
        """The parameters of a query that tell any of the articles apart."""
        if not self._names:
            return ""
        pairs = query.split("&")
        return "&".join(p for p in pairs if unquote(p.partition("=")[0]).lower() in self._names)

    def _add_queried(self, queried: list[tuple[int, str, _Page]]) -> None:
        """A query matters in /?p=17, but not on a path that names one article by itself."""
        sharing = Counter(page.path for _, page in {(host, page) for _, host, page in queried})
        sharing.update([path for path in sharing if path in self._hosts])
        for number, host, page in queried:
            if sharing[page.path] > 1 or _Page(page.path).words < SLUG_WORDS:
                self._parameters[page.path].update(name for name, _ in page.query)
                self._add(number, host, page)
            else:
                self._add(number, host, _Page(page.path))

    def _add(self, number: int, host: str, page: _Page) -> None:
        key, shape, folder = page.key, page.shape, page.path
        if host not in dict(hosts := self._hosts.get(key, ())):
            self._hosts[key] = (*hosts, (host, number))
        while (folder := folder.rpartition("/")[0]) not in self._folders:
            self._folders.add(folder)
        self._fewest_words[shape] = min(page.words, self._fewest_words.get(shape, SLUG_WORDS))

    def find(self, host: str, path: str, query: str) -> int:
        """The article's number, UNKNOWN_ARTICLE, OTHER_PAGE, ASSET or OTHER_SITE."""
        identifying: Query = ()
        if query and (names := self._parameters.get(path)):
            identifying = tuple(pair for pair in parameters_of(query) if pair[0] in names)
        if articles := self._hosts.get(_Page(path, identifying).key if identifying else path):
            return _article_on(host, articles)
        if _ASSET.search(path):
            return ASSET
        if self._sites and site_of(host) and site_of(host) not in self._sites:
            return OTHER_SITE
        return (
            UNKNOWN_ARTICLE if self._resembles_an_article(_Page(path, identifying)) else OTHER_PAGE
        )

    def is_ours(self, host: str) -> bool:
        return host in self._own_hosts or site_of(host) in self._sites

    def adopt_hosts(self, article_urls: Iterable[str]) -> bool:
        """Where the articles have only paths, learn the site's hosts. Says whether any were new."""
        if self._sites:
            return False
        new = {split(url)[0] for url in set(article_urls)} - self._own_hosts
        self._own_hosts |= new
        return bool(new)

    def _resembles_an_article(self, page: _Page) -> bool:
        last_parts = page.path.split("/")[-2:]
        is_list = page.path in self._folders or any(map(_LISTING.fullmatch, last_parts))
        if is_list and not page.query:
            return False
        return page.words >= self._fewest_words.get(page.shape, SLUG_WORDS + 1)


def _article_on(host: str, articles: tuple[tuple[str, int], ...]) -> int:
    """The article on this host, or else on its site: a CMS often exports another subdomain."""
    for known, number in articles:
        if known == host:
            return number
    site = host and site_of(host)
    for known, number in articles:
        if not site or site_of(known) in ("", site):
            return number
    return OTHER_SITE
