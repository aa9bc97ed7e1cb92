"""Web addresses, without what makes no difference to the page that they name."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, unquote

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

type Query = tuple[tuple[str, str], ...]

_URL = re.compile(
    r"(?:(?:(?:[a-zA-Z-]++:)?//|(?=[\w-]++(?:\.[\w-]++)++(?::\d++)?[/?]))([^/?#]*+))?"
    r"([^?#]*+)(?:\?([^#]*+))?"
)
_SAME_PAGE = re.compile(r"(?:^|/)(?:amp|index\.(?:html?|php|aspx?))$")
_SAME_PAGE_ENDINGS = ("amp", "index.html", "index.htm", "index.php", "index.asp", "index.aspx")
_SAME_HOST = re.compile(r"^(?:www\d*|m|mobile|amp)\.(?=.*\.)")
# A server's log may name the machine, or the CDN's own host, in place of the site.
_MACHINE = re.compile(
    r"[^.]*|[\d.]+|\[.*|.*\.(?:internal|local|localdomain|lan|cloudfront\.net|b-cdn\.net"
    r"|elb\.amazonaws\.com|azurefd\.net|azureedge\.net|fastly\.net|akamaized\.net)"
)
_TRACKING = re.compile(
    r"(?:utm|mtm|pk|mc|at|ns|ga|wt|hsa|itm)[_.].*|_.*|.*(?:clid|braid)|cmp|cmpid|ref|smid|smtyp"
    r"|partner|emc|ito|ocid|ncid|xtor|igshid|source|src|from|amp|share|feed|rss"
)


def split(url: str) -> tuple[str, str, str]:
    """The host, the path and the query. The first two lose their case, www and outer slashes."""
    parts = _URL.match(url)
    assert parts  # every part of the pattern is optional
    host, path, query = parts.groups("")
    if "%" in path or not path.isascii():
        path = unicodedata.normalize("NFC", unquote(path))
    path = path.lower().strip("/")
    if "//" in path:
        path = re.sub("/+", "/", path)
    if path.endswith(_SAME_PAGE_ENDINGS):
        path = _SAME_PAGE.sub("", path)
    return host and _plain_host(host), path, query


@lru_cache(maxsize=2**14)
def _plain_host(authority: str) -> str:
    host = re.sub(r"\.?(?::\d*)?$", "", authority.rpartition("@")[2][:300].lower(), count=1)
    return _SAME_HOST.sub("", host)


def parameters_of(query: str) -> Query:
    """The query's parameters in order, without those that only track readers."""
    pairs = parse_qsl(query.lower()) if query else []
    return tuple(sorted(pair for pair in pairs if not _TRACKING.fullmatch(pair[0])))


@lru_cache(maxsize=2**14)
def site_of(host: str) -> str:
    """The domain that somebody registered, such as news.co.uk. Empty if the host names no site."""
    if _MACHINE.fullmatch(host):
        return ""
    with suppress(UnicodeError):
        host = host.encode("idna").decode()
    return _public_suffixes().privatesuffix(host) or host


@cache
def _public_suffixes() -> PublicSuffixList:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()
