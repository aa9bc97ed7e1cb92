"""Redirects as files for the Redirection plug-in of WordPress, nginx, Apache and Ghost.

Addresses are percent-encoded before they are written, so no tag's text can end a string or a
line, or be read as a variable.
"""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote_to_bytes, urlsplit

from tagneo.errors import UsageError
from tagneo.exports import RedirectFormat
from tagneo.files import PathLike, atomic_write

_BELOW = r"(?:/|/((?:feed|rss|page/[0-9]+)/?))?"  # a tag's feed and later pages go along
_GUESSED = "# The next rule has a guessed address."


class Redirect(NamedTuple):
    """A redirect from the address of a tag that is gone to that of the tag it went `into`."""

    source: str
    target: str
    status: int
    tag: str
    into: str
    guessed: bool


def write_redirects(redirects: Sequence[Redirect], kind: RedirectFormat, path: PathLike) -> None:
    """Write the redirects in the format of one server or plug-in."""
    lines = _WRITERS[kind](list(map(_encoded, redirects)))
    text = "".join(f"{line}\n" for line in lines)
    with atomic_write(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def _redirection(redirects: Iterable[Redirect]) -> Iterator[str]:
    """The plug-in reads the columns by position, and would take a byte-order mark as an address."""
    text = io.StringIO()
    rows = ((redirect.source, redirect.target, 0, redirect.status) for redirect in redirects)
    csv.writer(text).writerows([("source", "target", "regex", "code"), *rows])
    yield from text.getvalue().splitlines()


def _nginx(redirects: Iterable[Redirect]) -> Iterator[str]:
    yield "# Include this file in the site's server block."
    for redirect in redirects:
        pattern, target = _rule(redirect, "$1")
        query = "" if "?" in target else "$is_args$args"
        yield from [_GUESSED] * redirect.guessed
        yield f'if ($request_uri ~ "^{pattern}(?:[?&]|$)") {{ return 301 "{target}{query}"; }}'


def _apache(redirects: Iterable[Redirect]) -> Iterator[str]:
    yield "# Put these rules before those of the CMS, in .htaccess or the virtual host."
    yield "RewriteEngine On"
    for redirect in redirects:
        pattern, target = _rule(redirect._replace(target=redirect.target.replace("%", r"\%")), "%1")
        yield from [_GUESSED] * redirect.guessed
        yield f'RewriteCond %{{THE_REQUEST}} "^[A-Z]+ {pattern}[?& ]"'
        yield f'RewriteRule ^ "{target}" [R=301,NE,L]'


def _ghost(redirects: Sequence[Redirect]) -> Iterator[str]:
    if any("?" in redirect.source for redirect in redirects):
        raise UsageError("Ghost cannot redirect an address that has a query, as /?tag=art does.")
    yield "301:" if redirects else "301: {}"
    for redirect in redirects:
        pattern, target = _rule(redirect, "$1")
        yield from [f"  {_GUESSED}"] * redirect.guessed
        yield f"  {json.dumps(f'^{pattern}$')}: {json.dumps(target)}"


_WRITERS: dict[RedirectFormat, Callable[[Sequence[Redirect]], Iterator[str]]] = {
    RedirectFormat.REDIRECTION: _redirection,
    RedirectFormat.NGINX: _nginx,
    RedirectFormat.APACHE: _apache,
    RedirectFormat.GHOST: _ghost,
}


def _encoded(redirect: Redirect) -> Redirect:
    """The source without its host, and both addresses in characters that are safe anywhere."""
    source = urlsplit(redirect.source)._replace(scheme="", netloc="", fragment="").geturl()
    source, target = (quote(url, safe="%/:?=&") for url in (source, redirect.target))
    return redirect._replace(source=source, target=target)


def _rule(redirect: Redirect, first_group: str) -> tuple[str, str]:
    """A regular expression for the source as it is requested, and the target to go with it."""
    source, target = redirect.source, redirect.target
    if "?" in source + target:
        return _pattern(source), target
    if not target.endswith("/"):
        return f"{_pattern(source.rstrip('/'))}/?", target
    return _pattern(source.rstrip("/")) + _BELOW, target + first_group


def _pattern(address: str) -> str:
    """Browsers differ in the case of %c3, and in whether they encode + or ' at all."""

    def escaped(found: re.Match[str]) -> str:
        if len(text := found[0]) == 1:
            return f"[{text}]"
        encoded = "".join(f"[{c.upper()}{c.lower()}]" if c.isalpha() else c for c in text)
        (byte,) = unquote_to_bytes(text)
        return f"(?:{encoded}|\\x{byte:02x})" if chr(byte) in "!$'()*+,;@" else encoded

    return re.sub(r"%[0-9A-Fa-f]{2}|[.?]", escaped, address)
