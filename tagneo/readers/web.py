"""Fetching a feed or a sitemap, within a time and a size."""

import io
import string
import time
from http.client import HTTPException
from urllib import error as failures
from urllib import request
from urllib.parse import quote

from tagneo.errors import InputError
from tagneo.readers.sources import MB, too_large

SILENCE_SECONDS = 30.0
TOTAL_SECONDS = 120.0
MAX_DOWNLOAD = 100 * MB


def shown(url: str) -> str:
    """The URL without its query or password, which may be secret, for messages and history."""
    scheme, _, rest = url.partition("?")[0].partition("#")[0].partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme}://{host.rpartition('@')[2]}{slash}{path}"


def download(url: str) -> tuple[io.BytesIO, str | None]:
    """The content, and the charset that its Content-Type header names."""
    try:
        return _fetch(url)
    except failures.HTTPError as error:
        error.close()
        problem = f"the server answered {error.code} {error.reason}"
    except (TimeoutError, failures.URLError) as error:
        reason = getattr(error, "reason", error)
        problem = "the server took too long" if isinstance(reason, TimeoutError) else str(reason)
    except OSError, HTTPException:
        problem = "the connection broke"
    except ValueError:
        problem = "it is not a valid address"
    raise InputError(f"cannot be fetched: {problem}. Check the URL, or try later.", shown(url))


def _fetch(url: str) -> tuple[io.BytesIO, str | None]:
    deadline = time.monotonic() + TOTAL_SECONDS
    escaped = quote(url, safe=string.punctuation)
    asked = request.Request(escaped, headers={"User-Agent": "tagneo", "Accept-Encoding": "gzip"})
    content = io.BytesIO()
    with _http_only().open(asked, timeout=SILENCE_SECONDS) as reply:
        while piece := reply.read1(MB):
            content.write(piece)
            if content.tell() + (reply.length or 0) > MAX_DOWNLOAD:
                raise too_large(shown(url), MAX_DOWNLOAD)
            if time.monotonic() > deadline:
                raise TimeoutError
        if reply.length:
            raise ConnectionError
    content.seek(0)
    return content, reply.headers.get_content_charset()


def _http_only() -> request.OpenerDirector:
    """A URL opener that does not follow a redirect to ftp: or file:."""
    opener = request.OpenerDirector()
    for handler in (
        request.ProxyHandler,
        request.HTTPHandler,
        request.HTTPSHandler,
        request.HTTPRedirectHandler,
        request.HTTPErrorProcessor,
        request.HTTPDefaultErrorHandler,
        request.UnknownHandler,
    ):
        opener.add_handler(handler())
    return opener
