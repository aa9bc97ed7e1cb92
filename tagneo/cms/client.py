"""A polite HTTP client: a few requests at once, and a pause whenever the site asks for one."""

import ipaddress
import json
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Any, Self

import httpx

from tagneo.errors import RefusedError, SiteError, UsageError
from tagneo.progress import note
from tagneo.readers import web

AT_ONCE = 4  # requests
PAUSES = (1.0, 2.0, 4.0, 8.0)  # seconds before each further try, unless the site names a time
LONGEST_PAUSE = 600.0  # seconds
SILENCE_SECONDS = 60.0
TOTAL_SECONDS = 300.0  # for one reply
MAX_REPLY = 100 * 2**20  # bytes, after decompression
_BUSY = (429, 502, 503, 504)


@dataclass(frozen=True)
class Credentials:
    """A user and password for HTTP basic authentication, and the one site that may have them."""

    site: httpx.URL
    user: str = field(repr=False)
    password: str = field(repr=False)

    def check(self, url: httpx.URL) -> None:
        """Refuse an address on another site, or one that others could listen in on."""
        upgraded = self.site.copy_with(scheme="https")
        if _origin(url) not in (_origin(self.site), _origin(upgraded)):
            raise RefusedError(
                f"{shown(self.site)} leads to another address, {shown(url)}, so the credentials"
                " were not sent. If that is your site, give its address instead."
            )
        if url.scheme != "https" and not _is_loopback(url):
            raise RefusedError(
                f"{shown(url)} is not encrypted, so the credentials were not sent."
                " Give the site's https:// address."
            )


@dataclass(frozen=True)
class Reply:
    """A whole reply. `url` is where it came from, after any redirects."""

    url: httpx.URL
    status: int
    headers: httpx.Headers
    links: Mapping[str | None, Mapping[str, str]]  # the Link header, by relation
    content: bytes = field(repr=False)

    def json(self) -> Any:
        """The reply's JSON, or an error that says what may have answered instead."""
        try:
            return json.loads(self.content)
        except ValueError, RecursionError:
            raise SiteError(
                f"{shown(self.url)} did not answer with JSON. A firewall or a plug-in may be"
                " in the way."
            ) from None


class StatusError(SiteError):
    """The site answered with an error."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply
        phrase = httpx.codes.get_reason_phrase(reply.status)
        super().__init__(f"{shown(reply.url)} answered {reply.status} {phrase}".rstrip() + ".")


class UnavailableError(SiteError):
    """The site is busy or cannot be reached. `pause` is how long it asks to be left alone."""

    def __init__(self, url: httpx.URL, problem: str, pause: float | None = None) -> None:
        self.pause = pause
        super().__init__(f"{shown(url)} {problem}. Check the address, or try later.")


class Client:
    """Requests to one site. It may be used from several threads."""

    def __init__(self, site: httpx.URL) -> None:
        self._quiet_until = 0.0
        self._http = httpx.Client(
            headers={"User-Agent": "tagneo"},
            timeout=httpx.Timeout(SILENCE_SECONDS, pool=None),
            limits=httpx.Limits(max_connections=AT_ONCE),
            # A proxy would see the credentials that go unencrypted to a site on this machine.
            trust_env=site.scheme == "https" or not _is_loopback(site),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def get(self, url: httpx.URL, credentials: Credentials | None = None) -> Reply:
        """Fetch an address, trying again while the site is busy."""
        return self.with_retries(lambda: self.send("GET", url, credentials))

    def send(
        self, method: str, url: httpx.URL, credentials: Credentials | None = None, body: Any = None
    ) -> Reply:
        """Make a request once. One with credentials never follows a redirect."""
        if credentials:
            credentials.check(url)
        while (pause := self._quiet_until - time.monotonic()) > 0:
            time.sleep(pause)
        auth = (credentials.user, credentials.password) if credentials else None
        try:
            with self._http.stream(
                method, url, json=body, auth=auth, follow_redirects=not credentials
            ) as response:
                content = _read(response)
        except httpx.TimeoutException:
            raise UnavailableError(url, "took too long to answer") from None
        except httpx.ConnectError as error:
            raise SiteError(
                f"{shown(url)} cannot be reached: {error}. Check the address."
            ) from None
        except httpx.NetworkError, httpx.RemoteProtocolError:
            raise UnavailableError(url, "broke the connection") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise SiteError(f"{shown(url)} cannot be fetched ({type(error).__name__}).") from None
        reply = Reply(response.url, response.status_code, response.headers, response.links, content)
        if reply.status in _BUSY:
            problem = f"answered {reply.status} {HTTPStatus(reply.status).phrase}"
            raise UnavailableError(url, problem, _retry_after(reply.headers))
        if not response.is_success:
            raise StatusError(reply)
        return reply

    def with_retries[T](self, action: Callable[[], T]) -> T:
        """Run an action, and again after a pause if the site is busy. All threads pause."""
        for usual in PAUSES:
            try:
                return action()
            except UnavailableError as error:
                pause = usual if error.pause is None else error.pause
                if pause > LONGEST_PAUSE:
                    raise
                if pause > max(PAUSES):
                    note(f"The site asks for a pause of {pause:.0f} seconds.")
                self._quiet_until = max(self._quiet_until, time.monotonic() + pause)
        return action()


def a_few_at_once[T, R](fetch: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Like `map`, with a few calls under way at a time. A failure stops the rest."""
    pool = ThreadPoolExecutor(AT_ONCE)
    waiting: deque[Future[R]] = deque()
    try:
        for item in items:
            waiting.append(pool.submit(fetch, item))
            if len(waiting) >= 2 * AT_ONCE:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def site_url(address: str) -> httpx.URL:
    """A site's address as someone typed it. Without a scheme it is taken as https://."""
    address = address.strip()
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(address if "://" in address else f"https://{address}")
        if url.userinfo:
            raise UsageError("Leave the user and password out of the site's address.")
        if url.scheme in ("http", "https") and url.host:
            return url
    raise UsageError("That is not a site's address. Write it as in https://example.org/.")


def shown(url: httpx.URL) -> str:
    """The address without its query or password, which may be secret."""
    return web.shown(str(url))


def _read(response: httpx.Response) -> bytes:
    deadline, content = time.monotonic() + TOTAL_SECONDS, bytearray()
    for piece in response.iter_bytes():
        content += piece
        if len(content) > MAX_REPLY:
            raise SiteError(f"{shown(response.url)} sent more than {MAX_REPLY >> 20} MB at once.")
        if time.monotonic() > deadline:
            raise SiteError(f"{shown(response.url)} took too long to answer. Try later.")
    return bytes(content)


def _retry_after(headers: httpx.Headers) -> float | None:
    """The header holds either seconds or a date."""
    value = headers.get("Retry-After", "").strip()
    with suppress(ValueError, OverflowError):
        if value.isdecimal():
            return float(value)
        return max(parsedate_to_datetime(value).timestamp() - time.time(), 0)
    return None


def _origin(url: httpx.URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port


def _is_loopback(url: httpx.URL) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(url.host).is_loopback
    return url.host == "localhost"
