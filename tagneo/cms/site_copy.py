"""A copy on disk of a site's posts, so that an import need only fetch what has changed.

The copy describes the site and not the portal, so an undo or a dry run cannot make it wrong. It
may be deleted at any time. Each line of its file is a JSON object with one change, and the last
line of a finished reading has `since` and `surplus`.
"""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tagneo.errors import TagneoError
from tagneo.files import atomic_write


class CopiedPost(NamedTuple):
    """A published post. `terms` has the ids of its tags, categories and so on."""

    type: str
    date: str | None
    title: str | None
    link: str | None
    terms: list[int]


class SiteCopy:
    """The posts by id, with every change that the site had made before the time `since`.

    `surplus` says by how much the site's count of a term exceeded the copy's, where it did.
    `finished` is false until the site has once been read to the end. `unsaved` says that the file
    could not be written, which costs nothing but a longer reading next time.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.posts: dict[int, CopiedPost] = {}
        self.since = ""
        self.surplus: dict[int, int] = {}
        self.finished = self.unsaved = False
        with suppress(OSError), path.open("rb") as lines:
            for line in lines:
                with suppress(ValueError, TypeError, AttributeError):  # cut short by a kill
                    self._apply(json.loads(line))

    def start(self, since: str) -> None:
        """Begin again with no posts."""
        self.posts, self.surplus, self.finished = {}, {}, False
        with suppress(OSError):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.unlink()
        self._change({"since": since})

    def put(self, posts: Mapping[int, CopiedPost]) -> None:
        """Add posts to the copy, or replace them."""
        self._change({"posts": posts})

    def remove(self, ids: Iterable[int]) -> None:
        """Take the posts with these ids out of the copy."""
        self._change({"gone": list(ids)})

    def finish(self, since: str, surplus: Mapping[int, int]) -> None:
        """Record that the copy is up to date, and write it afresh without the old versions."""
        self._apply(last := {"since": since, "surplus": surplus})
        try:
            with atomic_write(self.path, private=True) as scratch:
                scratch.write_text(_line({"posts": self.posts} | last))
        except TagneoError:
            self.unsaved = True

    def _change(self, change: dict[str, Any]) -> None:
        self._apply(change)
        with suppress(OSError), self.path.open("a") as file:
            file.write(_line(change))

    def _apply(self, change: Mapping[str, Any]) -> None:
        self.posts |= {int(id): CopiedPost(*post) for id, post in change.get("posts", {}).items()}
        for id in change.get("gone", ()):
            self.posts.pop(id, None)
        self.since = change.get("since", self.since)
        if "surplus" in change:
            self.surplus = {int(id): count for id, count in change["surplus"].items()}
            self.finished = True


def _line(change: Mapping[str, Any]) -> str:
    """It begins with the line break, so that it never continues a line that was cut short."""
    return "\n" + json.dumps(change, separators=(",", ":"))
