"""Listing, slicing, renaming and dropping portals."""

from collections.abc import Collection
from contextlib import suppress

from tagneo.errors import NotFoundError, RefusedError, UsageError
from tagneo.messages import Command, Message, Option
from tagneo.model import COUNTS
from tagneo.results import Table
from tagneo.services.lookup import open_portal, portal_to_drop, spelled, valid_name
from tagneo.services.portal_files import delete_files, move_files
from tagneo.services.selection import EVERYTHING, Day, selection_of
from tagneo.store import catalog
from tagneo.store.background_drop import drop_without_waiting
from tagneo.store.connection import Connection
from tagneo.store.history import read_runs
from tagneo.store.portal import PortalStore
from tagneo.store.scope import Scope


def list_portals(connection: Connection, only: Collection[str] | None = None) -> Table:
    """Each portal, or `only` some, with its size and the days of its first and last article."""
    figures, rows = ["articles", "tags", "first", "last"], []
    for name in catalog.read_portals(connection):
        if only is None or name in only:
            with suppress(NotFoundError):  # dropped or renamed this very moment
                state = Scope(connection, name).read_state()
                summary = catalog.read_summary(connection, state)
                slice_of = state.parent and f"{state.parent}: {state.selection}"
                rows.append([name, *(summary[figure] for figure in figures), slice_of])
    notes = (
        Message(
            f"The drop of {name} has not finished, and may be going on in the background. ",
            *(Command("portals drop", name), " deletes the rest now."),
        )
        for name in catalog.half_dropped(connection)
    )
    return Table.of_rows(["portal", *figures, "slice_of"], rows).with_notes(*notes)


def history(store: PortalStore) -> Table:
    """A portal's imports and removals, newest first. An unfinished one has no counts."""
    columns = ["started", "status", *COUNTS, "seconds", "sources", "rejections"]
    return Table.of_rows(columns, ([*map(run.get, columns)] for run in read_runs(store)))


def create_slice(
    parent: PortalStore,
    name: str,
    *,
    since: Day | None = None,
    until: Day | None = None,
    days: int | None = None,
    section: str | None = None,
) -> PortalStore:
    """Make a portal of some of the parent's articles, which follows the parent from then on."""
    if grandparent := parent.state.parent:
        raise RefusedError(f"{parent.name} is a slice itself. Slice {grandparent} instead.")
    selection = selection_of(parent, since, until, section, days)
    if selection == EVERYTHING:
        raise UsageError(
            *("Say what the slice holds: ", Option("days"), ", ", Option("since"), ", "),
            *(Option("until"), " or ", Option("section"), "."),
        )
    name = _available_name(parent.connection, name)
    catalog.create_slice(parent.connection, name, parent.name, selection)
    parent.catch_up()
    return PortalStore(parent.connection, name)


def rename(connection: Connection, name: str, new_name: str) -> None:
    """Give a portal another name. Its slices and matches follow."""
    store = open_portal(connection, name)
    if (new_name := _available_name(connection, new_name, owner=store.name)) != store.name:
        old_name = store.name
        catalog.rename_portal(store, new_name)
        move_files(old_name, new_name)


def drop(connection: Connection, name: str, *, wait: bool = True) -> bool:
    """Delete a portal, with its slices, decisions and visits.

    Without `wait`, a large portal's nodes are deleted in the background. The result says if so.
    """
    name = portal_to_drop(connection, name)
    delete_files(connection, name)
    if not wait:
        return drop_without_waiting(connection, name)
    catalog.drop_portal(connection, name)
    return False


def _available_name(connection: Connection, name: str, owner: str | None = None) -> str:
    """The name, tidied. It is refused if it is not valid, or a portal other than `owner` has it."""
    if (taken := spelled(name, catalog.read_portals(connection))) not in (None, owner):
        raise RefusedError(f"There is already a portal “{taken}”. Choose another name.")
    return valid_name(name)
