"""Importing from addresses: a whole WordPress site, or anything else to its last page."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import httpx

from tagneo.cms.client import Client, Reply, StatusError, shown, site_url
from tagneo.cms.paging import PageFollower
from tagneo.cms.site_copy import SiteCopy
from tagneo.cms.wordpress import PASSWORD, USER, WordPressApi, advertised_root, credentials_for
from tagneo.cms.wordpress_site import SiteReader
from tagneo.errors import InputError, SiteError, UsageError
from tagneo.messages import Message, Option
from tagneo.model import Reading
from tagneo.readers import web
from tagneo.readers.documents import is_xml
from tagneo.readers.formats import is_web_page, note_untagged, note_unused
from tagneo.readers.memory import Memory
from tagneo.readers.options import ReadOptions
from tagneo.readers.sources import Source
from tagneo.services.portal_files import site_copy_path
from tagneo.store.articles import article_ids
from tagneo.store.portal import PortalStore
from tagneo.store.site import read_site_posts, write_site
from tagneo.store.undo import Recorder

# The API's root or its list of posts, with no parameter that narrows the list.
_ALL_POSTS = re.compile(r"(/wp/v2(/posts)?)?/?")
_NOT_FILTERS = {"rest_route", "_embed", "_fields", "per_page", "order", "orderby"}
_PAGE_PARAMETERS = {"p", "page_id", "cat", "tag", "author", "s", "m", "feed"}  # as in /?p=12


class AddressReader:
    """Reads one import's addresses, and remembers which posts came from a WordPress site."""

    def __init__(self, store: PortalStore, exists: bool, options: ReadOptions, whole: bool) -> None:
        self._store, self._exists, self._options, self._whole = store, exists, options, whole
        self._sites: dict[str, set[int]] = {}  # the ids of their posts, by address

    def read(self, address: str, memory: Memory) -> Reading:
        """The articles at a web address."""
        try:
            url = httpx.URL(address)
        except httpx.InvalidURL:
            raise InputError("this is not a valid address.", web.shown(address)) from None
        with Client(url) as client, _as_input_error():
            if root := _root_named_by(url):
                return self._read_site(WordPressApi(client, root), url)
            try:
                first = client.get(url)
            except StatusError:
                # A firewall may guard the front page and not the API, or a site may have no pages.
                if url.path != "/" or url.query or not (root := _guessed_root(client, url)):
                    raise
            else:
                follower = PageFollower(client, url, self._options, memory)
                if not _is_page_of_a_site(first, follower.source(first)):
                    return follower.read(first, self._whole)
                root = _root_behind(client, url, first)
            return self._read_site(WordPressApi(client, root), url)

    def remember(self, run: Recorder) -> None:
        """Record the sites and their posts. It comes before the articles, in case of a kill."""
        for site, ids in self._sites.items():
            write_site(self._store, run, site, ids)

    def _read_site(self, api: WordPressApi, typed: httpx.URL) -> Reading:
        site = str(_home_of(api.root))
        if self._options.sign_in:
            if not (credentials := credentials_for(site_url(str(typed)))):
                raise UsageError(f"To sign in, set {USER} and {PASSWORD}.")
            api = api.signed_in(credentials)
        brought = read_site_posts(self._store, site) if self._exists else None
        stored = _post_ids(article_ids(self._store)) if self._exists else set()
        expected = stored.intersection(brought or ())
        copy = SiteCopy(site_copy_path(self._store.name, site))
        with _explaining_refusal(site, self._options.sign_in):
            reading = SiteReader(api, copy, site).read(
                self._options,
                stored if self._whole else expected,
                afresh=self._whole or brought is None,
            )
        reading.withdrawn = [str(id) for id in sorted(expected - copy.posts.keys())]
        reading.skipped += len(reading.withdrawn)  # as a file's unpublished items are counted
        self._sites[site] = expected | copy.posts.keys()
        note_unused(reading, self._options)
        note_untagged(reading)
        return reading


def _post_ids(ids: list[str]) -> set[int]:
    """Those of these ids that WordPress could have given."""
    return {int(id) for id in ids if re.fullmatch(r"[1-9][0-9]{0,17}", id)}


def _root_named_by(url: httpx.URL) -> httpx.URL | None:
    """The API's root, if the address is that root or asks it for all posts."""
    if not _NOT_FILTERS.issuperset(url.params):
        return None
    bare = url.copy_with(query=None, fragment=None)
    if "rest_route" in url.params:
        asks_for_all = _ALL_POSTS.fullmatch(url.params["rest_route"])
        return bare.copy_set_param("rest_route", "/") if asks_for_all else None
    folder, found, route = url.path.partition("/wp-json")
    if found and _ALL_POSTS.fullmatch(route):
        return bare.copy_with(path=f"{folder}/wp-json/")
    return None


def _home_of(root: httpx.URL) -> httpx.URL:
    path = re.sub(r"(/index\.php)?(/wp-json)?/?$", "", root.path, count=1)
    return root.copy_with(userinfo=b"", path=f"{path}/", query=None, fragment=None)


def _is_page_of_a_site(reply: Reply, source: Source) -> bool:
    """A WordPress page may also be empty, or begin with a warning from PHP."""
    is_no_data = not is_xml(source) and source.opening[:1] in ("", "<")
    return is_web_page(source) or (
        is_no_data and (reply.url.path == "/" or bool(advertised_root(reply)))
    )


def _root_behind(client: Client, typed: httpx.URL, page: Reply) -> httpx.URL:
    """The API of the site whose front page this is. Another page does not stand for the site."""
    if not (root := advertised_root(page) or _guessed_root(client, typed)):
        raise InputError(
            "this is a web page, and no WordPress API can be found behind it. Import the site's"
            " feed, news sitemap, API or export.",
            shown(typed),
        )
    home = _home_of(root)
    folder = typed.path.removesuffix("index.php").rstrip("/") + "/"
    if not (_PAGE_PARAMETERS.isdisjoint(typed.params) and home.path.startswith(folder)):
        problem = f"this is one page of a WordPress site. To import all its posts, give {home}"
        raise InputError(problem, shown(typed))
    return root


def _guessed_root(client: Client, typed: httpx.URL) -> httpx.URL | None:
    """The API of a site that does not advertise it."""
    try:
        root = WordPressApi.find(client, typed).root
    except SiteError:
        return None
    # Every page of a site answers to rest_route, so that is no sign of the front page.
    return None if "rest_route" in root.params and typed.path != "/" else root


@contextmanager
def _explaining_refusal(site: str, signed_in: bool) -> Iterator[None]:
    try:
        yield
    except StatusError as error:
        if error.reply.status not in (401, 403):
            raise
        if signed_in:
            raise SiteError(f"{error} Check {USER} and {PASSWORD}.") from None
        raise SiteError(
            f"{error} If {site} is your site, set {USER} and {PASSWORD}, and add ",
            Option("sign_in", True),
            ".",
        ) from None


@contextmanager
def _as_input_error() -> Iterator[None]:
    """Any source that cannot be read raises the same error, be it a file or an address."""
    try:
        yield
    except SiteError as error:
        raise InputError(Message(error.message, " Nothing was imported.")) from error
