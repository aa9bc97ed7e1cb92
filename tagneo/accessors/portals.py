"""`database.portals`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tagneo.accessors.notes import as_frame
from tagneo.model import COUNTS
from tagneo.services import portals
from tagneo.services.lookup import open_portal
from tagneo.services.selection import Day
from tagneo.services.undo import UndoSummary, undo
from tagneo.store.connection import Connection
from tagneo.store.portal import PortalStore

if TYPE_CHECKING:
    import pandas as pd


class Portals[PortalT]:
    """The portals in a database, and the history of their imports."""

    def __init__(self, connection: Connection, as_portal: Callable[[PortalStore], PortalT]) -> None:
        self._connection, self._as_portal = connection, as_portal

    def list(self) -> pd.DataFrame:
        """List every portal.

        Returns:
            `portal`, its numbers of `articles` and `tags`, the days of its `first` and `last`
            article, and `slice_of`: for a slice, its parent and what it holds.
        """
        return as_frame(portals.list_portals(self._connection))

    def history(self, name: str | None = None) -> pd.DataFrame:
        """List a portal's imports and removals, newest first.

        Parameters:
            name: The portal, which may be left out if there is only one.

        Returns:
            `started`, `status`, the counts `added`, `updated`, `unchanged`, `removed`, `skipped`
            and `rejected`, `seconds`, `sources`, and the first hundred `rejections`.
        """
        runs = portals.history(open_portal(self._connection, name))
        return as_frame(runs).astype(dict.fromkeys(COUNTS, "Int64"))

    def undo(
        self,
        name: str | None = None,
        *,
        earlier: bool = False,
        force: bool = False,
        dry_run: bool = False,
    ) -> UndoSummary:
        """Revert the last import or removal that changed a portal's articles.

        Added articles go, and changed and removed ones are as they were, with their visits and
        the portal's remembered layout. Decisions made since stay. A portal that the import
        created is dropped, unless it has decisions or slices.

        Parameters:
            name: The portal, which may be left out if there is only one.
            earlier: After an undo, also revert the import before it. The last ten are kept.
            force: Also delete added articles that have visits by now.
            dry_run: Change nothing.

        Returns:
            The counts of what was reverted, or would be.
        """
        store = open_portal(self._connection, name)
        return undo(store, earlier=earlier, force=force, dry_run=dry_run)

    def slice(
        self,
        name: str,
        *,
        of: str | None = None,
        since: Day | None = None,
        until: Day | None = None,
        days: int | None = None,
        section: str | None = None,
    ) -> PortalT:
        """Make a portal of a period or a section of another. It follows that one from then on.

        Parameters:
            name: The name of the new portal.
            of: The portal to slice, which may be left out if there is only one.
            since: Only articles from this day on.
            until: Only articles up to and including this day.
            days: Only articles of the last so many days, counted back from today each day anew.
            section: Only articles in this section.

        Returns:
            The new `Portal`.
        """
        parent = open_portal(self._connection, of)
        return self._as_portal(
            portals.create_slice(parent, name, since=since, until=until, days=days, section=section)
        )

    def rename(self, name: str, new_name: str) -> None:
        """Give a portal another name. Its slices and matches follow.

        Parameters:
            name: The portal's present name.
            new_name: A name that no other portal has.
        """
        portals.rename(self._connection, name, new_name)

    def drop(self, name: str) -> None:
        """Delete a portal for good, with its slices, decisions and visits.

        Parameters:
            name: The portal's name.
        """
        portals.drop(self._connection, name)
