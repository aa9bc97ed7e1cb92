"""The editor's own headings in the menu. A heading need not be a tag.

They are kept in a setting of the portal, as a list of headings with the names of their tags.
"""

from collections.abc import Sequence

from tagneo.analysis.navigation import MOST_ENTRIES
from tagneo.errors import NotFoundError, RefusedError, UsageError
from tagneo.messages import Command, Message
from tagneo.names import key_of, suggestion, tidy
from tagneo.results import Table
from tagneo.services.lookup import find_tag, spelled
from tagneo.store.hierarchy import Headings, change_headings, read_headings
from tagneo.store.portal import PortalStore

_LONGEST_HEADING = 100


def add_heading(store: PortalStore, heading: str, tags: Sequence[str]) -> None:
    """Put tags under a heading, which is made if it is new. They leave any other heading."""
    title = tidy(heading)
    if not 0 < len(title) <= _LONGEST_HEADING or not title.isprintable():
        raise UsageError(f"A heading takes 1 to {_LONGEST_HEADING} printable characters.")
    if not tags:
        raise UsageError(f"Name the tags that go under “{title}”.")
    added = {tag.key: tag.name for tag in (find_tag(store, name) for name in tags)}

    def add(headings: Headings) -> Headings:
        kept = {h: [t for t in names if key_of(t) not in added] for h, names in headings.items()}
        kept.setdefault(spelled(title, kept) or title, []).extend(added.values())
        kept = {name: names for name, names in kept.items() if names}
        if len(kept) > MOST_ENTRIES[0]:
            raise RefusedError(f"A menu has at most {MOST_ENTRIES[0]} headings. Remove one first.")
        return kept

    change_headings(store, add)


def remove_heading(store: PortalStore, heading: str) -> None:
    """Remove a heading. Its tags go back to where the hierarchy has them."""

    def remove(headings: Headings) -> Headings:
        if not (title := spelled(heading, headings)):
            hint = suggestion(heading, dict.fromkeys(headings, 0))
            listing = Message(" See ", Command("hierarchy headings", portal=store.name), ".")
            raise NotFoundError(f"There is no heading “{heading}”.", hint or listing)
        return {name: tags for name, tags in headings.items() if name != title}

    change_headings(store, remove)


def list_headings(store: PortalStore) -> Table:
    """A row for each `heading` and `tag`, in the order in which they were added."""
    rows = [(heading, tag) for heading, tags in read_headings(store).items() for tag in tags]
    return Table.of_rows(["heading", "tag"], rows)
