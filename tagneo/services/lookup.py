"""Finding a portal, a tag or a choice by the name that the user typed."""

import os
from collections.abc import Iterable
from enum import StrEnum

from tagneo.errors import NotFoundError, UsageError
from tagneo.messages import Command, Message, Option
from tagneo.model import TagRecord
from tagneo.names import key_of, suggestion, tidy
from tagneo.store import catalog, tags
from tagneo.store.connection import Connection
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import read_rules

LONGEST_NAME = 100


def find_tag(store: PortalStore, name: str) -> TagRecord:
    """The tag of this name, whatever its case, or the one that it was merged into."""

    def find() -> TagRecord:
        if tag := tags.find_tag(store, key_of(name)):
            return tag
        key = read_rules(store).filed_as(name)
        if tag := tags.find_tag(store, key):
            return tag
        if key_of(name) and not key:
            raise NotFoundError(
                f"“{name}” is ignored in {store.name}. See ", Command("rules list"), "."
            )
        known = tags.read_tag_columns(store)
        hint = suggestion(name, dict(zip(known["tag"], known["articles"], strict=True)))
        raise NotFoundError(
            f"{store.name} has no tag “{name}”.", hint or Message(" See ", Command("tags"), ".")
        )

    return store.read(find)


def open_portal(connection: Connection, name: str | None) -> PortalStore:
    """The portal of this name, which may be None if there is only one (slices aside)."""
    return PortalStore(connection, portal_named(connection, name))


def valid_name(name: str) -> str:
    """A new portal's name, tidied. One that is empty, too long or unprintable is refused."""
    if not 0 < len(name := tidy(name)) <= LONGEST_NAME or not name.isprintable():
        raise UsageError(f"A portal's name takes 1 to {LONGEST_NAME} printable characters.")
    return name


def spelled(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that differs from `name` in case at most."""
    return next((known for known in names if key_of(known) == key_of(name)), None)


def portal_named(connection: Connection, name: str | None) -> str:
    """The stored name of the portal that `name` means, or of the only portal if it is None."""
    portals = catalog.read_portals(connection)
    if not portals:
        raise NotFoundError(
            "There is no portal yet. Make one with ",
            Command("import", "FILE", portal="NAME"),
            ", or try ",
            Command("demo"),
            ".",
        )
    if name is None:
        whole = [portal for portal, parent in portals.items() if not parent]
        if len(whole) > 1:
            raise UsageError(
                "Say which portal, with ", Option("portal"), f": {', '.join(portals)}."
            )
        return whole[0]
    if found := spelled(name, portals):
        return found
    if os.path.isfile(name):  # noqa: PTH113 (it never raises)
        first = Command("import", name, portal="NAME")
        raise NotFoundError(f"“{name}” is a file, not a portal. Make one of it with ", first, ".")
    hint = suggestion(name, dict.fromkeys(portals, 0))
    raise NotFoundError(
        f"There is no portal “{name}”.", hint or Message(" See ", Command("portals list"), ".")
    )


def portal_to_drop(connection: Connection, name: str) -> str:
    """As `portal_named`, but it also finds a portal whose drop was interrupted."""
    names = [*catalog.read_portals(connection), *catalog.half_dropped(connection)]
    return name if name in names else spelled(name, names) or portal_named(connection, name)


def choice_of[Choice: StrEnum](kind: type[Choice], name: str) -> Choice:
    """The member of an enumeration that has this value."""
    try:
        return kind(name)
    except ValueError:
        problem = f"There is no {kind.__name__.lower()} “{name}”. Choose from {', '.join(kind)}."
        raise UsageError(problem) from None
