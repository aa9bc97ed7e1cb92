"""WordPress's REST API: finding it, signing in, and following its pages."""

import html
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

import httpx

from tagneo.cms.client import Client, Credentials, Reply, StatusError, a_few_at_once, shown
from tagneo.errors import SiteError, UsageError

USER, PASSWORD = "TAGNEO_WORDPRESS_USER", "TAGNEO_WORDPRESS_PASSWORD"
PER_PAGE = 100  # the most that WordPress gives
API_RELATION = "https://api.w.org/"
_API_LINK = re.compile(rb"""<link rel=['"]https://api\.w\.org/['"] href=['"]([^'"]+)""")


def credentials_for(site: httpx.URL) -> Credentials | None:
    """The credentials in the environment, if there are any, for this site alone."""
    user, password = (os.environ.get(name, "").strip() for name in (USER, PASSWORD))
    if bool(user) != bool(password):
        raise UsageError(f"Set both {USER} and {PASSWORD}, or neither.")
    return Credentials(site, user, password) if user else None


@dataclass(frozen=True)
class WordPressApi:
    """A site's API. `root` ends in /wp-json/ or in ?rest_route=/.

    A route is what follows the root, such as "wp/v2/posts". A list in a query is joined by commas.
    """

    client: Client
    root: httpx.URL
    credentials: Credentials | None = None

    @classmethod
    def find(cls, client: Client, site: httpx.URL) -> Self:
        """The API of the site at this address. No credentials are sent."""
        with suppress(StatusError):  # a firewall may guard the front page alone
            if root := advertised_root(client.get(site)):
                return cls(client, root)
        folder = site.copy_with(path=site.path.rstrip("/") + "/", query=None, fragment=None)
        for root in (folder.join("wp-json/"), folder.copy_set_param("rest_route", "/")):
            try:
                reply = client.get(root.copy_merge_params({"_fields": "namespaces"}))
            except StatusError:
                continue
            if b'"namespaces"' in reply.content[:100]:
                return cls(client, reply.url.copy_remove_param("_fields"))
        raise SiteError(
            f"{shown(site)} has no WordPress API that can be found. Check the address, and that no"
            " plug-in turns the REST API off."
        )

    def signed_in(self, credentials: Credentials | None) -> Self:
        """The same API, with requests made as this user."""
        return replace(self, credentials=credentials)

    def url(self, route: str, **query: Any) -> httpx.URL:
        """The address of a route with a query, whether or not the site has pretty permalinks."""
        values = {
            name: ",".join(map(str, value)) if isinstance(value, list | tuple) else value
            for name, value in query.items()
        }
        if "rest_route" in self.root.params:
            return self.root.copy_merge_params({"rest_route": f"/{route}"} | values)
        path = f"{self.root.path.rstrip('/')}/{route}"
        return self.root.copy_with(path=path).copy_merge_params(values)

    def get(self, route: str, **query: Any) -> Reply:
        """Read, trying again while the site is busy."""
        return self.client.get(self.url(route, **query), self.credentials)

    def send(self, method: str, route: str, body: Any = None, **query: Any) -> Any:
        """Make a request once, and give its JSON."""
        return self.client.send(method, self.url(route, **query), self.credentials, body).json()

    def items(self, route: str, **query: Any) -> Iterator[dict[str, Any]]:
        """Everything in a collection, in order of id."""

        def page(number: int) -> Reply:
            order = {"orderby": "id", "order": "asc", "per_page": PER_PAGE, "page": number}
            return self.get(route, **order, **query)

        first = page(1)
        yield from first.json()
        for reply in a_few_at_once(page, range(2, -(-total_of(first) // PER_PAGE) + 1)):
            yield from reply.json()


def advertised_root(page: Reply) -> httpx.URL | None:
    """The address of the API, which each page of a site gives in a header and in its HTML."""
    link = page.links.get(API_RELATION, {}).get("url")
    if not link and (found := _API_LINK.search(page.content)):
        link = html.unescape(found[1].decode(errors="replace"))
    with suppress(httpx.InvalidURL):
        return page.url.join(link) if link else None
    return None


def total_of(reply: Reply) -> int:
    """How many items a collection has, on all of its pages."""
    total = reply.headers.get("X-WP-Total", "")
    if not total.isdecimal():
        raise SiteError(
            f"{shown(reply.url)} does not say how many items it has. A proxy or a plug-in may be"
            " removing the header X-WP-Total."
        )
    return int(total)


def error_of(error: StatusError) -> dict[str, Any]:
    """WordPress's own account of an error, with its `code`; empty if it gave none."""
    with suppress(SiteError):
        if isinstance(account := error.reply.json(), dict):
            return account
    return {}
