"""`portal.sections`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tagneo.accessors.arguments import Names, flattened
from tagneo.accessors.notes import as_frame
from tagneo.services import sections
from tagneo.store.portal import PortalStore

if TYPE_CHECKING:
    import pandas as pd


class Sections:
    """A portal's section tags: those, such as Sport, that say where an article sits on the site."""

    def __init__(self, store: PortalStore) -> None:
        self._store = store

    def suggest(self) -> pd.DataFrame:
        """Find tags that look like section tags and are not declared yet.

        Returns:
            A row per tag, the most used first: `tag`, `articles`, `share` (of all articles),
            `degree` and `evidence`.
        """
        return as_frame(sections.suggest(self._store))

    def add(self, *tags: Names) -> None:
        """Declare section tags.

        `next`, `endogeneity` and `communities` leave them out, and `stats` gives its figures both
        with and without them.

        Parameters:
            tags: The tags' names, in any letter case.
        """
        sections.add(self._store, *flattened(tags))

    def remove(self, *tags: Names) -> None:
        """Make section tags ordinary tags again.

        Parameters:
            tags: The names of declared section tags, in any letter case.
        """
        sections.remove(self._store, *flattened(tags))

    def list(self) -> pd.DataFrame:
        """List the declared section tags.

        Returns:
            A row per tag, the most used first: `tag`, `articles` and `degree`.
        """
        return as_frame(sections.list_declared(self._store))
