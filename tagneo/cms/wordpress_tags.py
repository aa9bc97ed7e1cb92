"""Reading and changing the tags of a WordPress site. Tags and posts are always named by id."""

import html
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any

from tagneo.cms.client import StatusError, shown
from tagneo.cms.wordpress import PASSWORD, PER_PAGE, USER, WordPressApi, error_of, total_of
from tagneo.errors import RefusedError

TAGS = "wp/v2/tags"
_TAG_FIELDS = ["id", "name", "slug", "description", "link", "count", "meta"]
_POST_FIELDS = ["id", "tags", "status", "date_gmt", "title", "link"]
_EVERY_STATUS = ["any", "trash", "auto-draft"]  # "any" leaves out the other two
_RIGHTS = (
    *("manage_categories", "edit_others_posts", "edit_published_posts"),
    *("edit_private_posts", "read_private_posts"),
)


@dataclass(frozen=True)
class SiteTag:
    """A tag. `name` is plain text, and `count` counts published posts only."""

    id: int
    name: str
    slug: str = ""
    description: str = ""
    link: str = ""
    count: int = 0
    meta: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class SitePost:
    """A post of any type. `route` is that of its type, such as "wp/v2/posts"."""

    route: str
    id: int
    tags: list[int]
    status: str
    date_gmt: str | None
    title: str
    link: str

    @property
    def is_overdue(self) -> bool:
        """Whether it is scheduled and due, so that WordPress would publish it on any change."""
        soon = datetime.now(UTC) + timedelta(minutes=2)
        return self.status == "future" and (self.date_gmt or "") < f"{soon:%Y-%m-%dT%H:%M:%S}"


class TaggedSite:
    """A site's tags and the posts that have them. Without credentials it sees published posts."""

    def __init__(self, api: WordPressApi) -> None:
        self.api = api
        self._scope = {"context": "edit", "status": _EVERY_STATUS} if api.credentials else {}

    def check_rights(self) -> None:
        """Refuse a user who may not change every post and tag."""
        try:
            user = self.api.get("wp/v2/users/me", context="edit", _fields="capabilities").json()
        except StatusError as error:
            if error.reply.status not in (401, 403):
                raise
            raise RefusedError(
                f"{shown(self.api.root)} did not accept {USER} and {PASSWORD}, so nothing was"
                " changed. The password must be an application password, from Users → Profile."
            ) from None
        if lacking := [right for right in _RIGHTS if not user["capabilities"].get(right)]:
            raise RefusedError(
                f"The user in {USER} may not edit all posts and tags, so nothing was changed."
                f" Use one with the role Editor or Administrator. (Missing: {', '.join(lacking)}.)"
            )

    def check_keeps_html(self, route: str, id: int) -> None:
        """Refuse a user whose change of tags would make WordPress filter the post's text too."""
        post = self.api.get(f"{route}/{id}", context="edit", _fields=["id", "_links"]).json()
        if "wp:action-unfiltered-html" not in post.get("_links", {}):
            raise RefusedError(
                f"The user in {USER} lacks the capability unfiltered_html, so WordPress would strip"
                " embeds and scripts from each post whose tags change. Nothing was changed. Use"
                " one who has it; in a multisite network that is a super administrator."
            )

    @cached_property
    def post_types(self) -> dict[str, str | None]:
        """The route of each type of post that takes tags, or None if its posts cannot be listed."""
        exposed = self.api.get("wp/v2/types").json()
        names = self.api.get("wp/v2/taxonomies/post_tag").json()["types"]
        return {name: self._listing_route(exposed.get(name)) for name in names}

    def _listing_route(self, kind: dict[str, Any] | None) -> str | None:
        if not kind:
            return None
        route = f"{kind.get('rest_namespace') or 'wp/v2'}/{kind['rest_base']}"
        try:
            self.api.get(route, per_page=1, _fields="id", **self._scope)
        except StatusError as error:
            if kind["slug"] == "post" or error.reply.status >= 500:
                raise
            return None
        return route

    def tags(self) -> dict[int, SiteTag]:
        """All of the site's tags, by id."""
        return {item["id"]: _tag(item) for item in self.api.items(TAGS, _fields=_TAG_FIELDS)}

    def tag(self, id: int) -> SiteTag | None:
        """The tag with this id, or None if it is gone."""
        found = self.api.get(TAGS, include=id, _fields=_TAG_FIELDS).json()
        return _tag(found[0]) if found else None

    def posts(self, by: str, ids: Collection[int]) -> Iterator[SitePost]:
        """The posts that have these `"tags"`, or with `"include"` those that have these ids."""
        ordered = sorted(ids)
        for route in self._routes():
            for start in range(0, len(ordered), PER_PAGE):
                query = {by: ordered[start : start + PER_PAGE], **self._scope}
                for item in self.api.items(route, _fields=_POST_FIELDS, **query):
                    yield _post(route, item)

    def tags_in_menus(self) -> set[int]:
        """The tags that classic menus link to, which WordPress shows to editors from 5.9 on."""
        fields = ["id", "object", "object_id"]
        try:
            items = list(self.api.items("wp/v2/menu-items", _fields=fields))
        except StatusError as error:
            if error.reply.status not in (401, 403, 404):
                raise
            return set()
        return {item["object_id"] for item in items if item["object"] == "post_tag"}

    def is_unused(self, tag: SiteTag) -> bool:
        """Whether it is certain that no post has the tag, be it a draft or in the bin."""
        query = {"tags": tag.id, "per_page": 1, "_fields": "id", **self._scope}
        return (
            not tag.count
            and all(self.post_types.values())
            and not any(total_of(self.api.get(route, **query)) for route in self._routes())
        )

    def read_post(self, route: str, id: int) -> SitePost | None:
        """The post as it is now, in a single request; None if it is gone."""
        try:
            item = self.api.send("GET", f"{route}/{id}", context="edit", _fields=_POST_FIELDS)
        except StatusError as error:
            if error_of(error).get("code") == "rest_post_invalid_id":
                return None
            raise
        return _post(route, item)

    def write_post(self, post: SitePost, tags: list[int]) -> list[int]:
        """Replace a post's tags in a single request, and give those that it has afterwards."""
        item = self.api.send("POST", f"{post.route}/{post.id}", {"tags": tags}, _fields="tags")
        return list(item["tags"])

    def create_tag(self, **fields: Any) -> SiteTag:
        """Make a tag, or give the one that has this name already."""
        try:
            return self._write_tag(TAGS, fields)
        except StatusError as error:
            account = error_of(error)
            if account.get("code") == "term_exists" and (
                tag := self.tag(account["data"]["term_id"])
            ):
                return tag
            raise

    def update_tag(self, id: int, **fields: Any) -> SiteTag:
        """Change some fields of a tag, and return it as it then is."""
        return self._write_tag(f"{TAGS}/{id}", fields)

    def delete_tag(self, id: int) -> None:
        """Delete a tag in a single request. WordPress takes it off any post that has it."""
        self.api.send("DELETE", f"{TAGS}/{id}", force="true")

    def _write_tag(self, route: str, fields: dict[str, Any]) -> SiteTag:
        if "name" in fields:  # WordPress would strip "<b>" from a name
            fields = fields | {"name": html.escape(fields["name"], quote=False)}
        return _tag(self.api.client.with_retries(lambda: self.api.send("POST", route, fields)))

    def _routes(self) -> list[str]:
        return [route for route in self.post_types.values() if route]


def _tag(item: dict[str, Any]) -> SiteTag:
    fields = {name: item[name] for name in _TAG_FIELDS if item.get(name)}
    fields["name"] = html.unescape(item["name"])
    return SiteTag(**fields)


def _post(route: str, item: dict[str, Any]) -> SitePost:
    title = html.unescape(item.get("title", {}).get("rendered", ""))
    return SitePost(
        route, item["id"], item["tags"], item["status"], item["date_gmt"], title, item["link"]
    )
