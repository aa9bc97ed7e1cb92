"""`portal.edits`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tagneo.accessors.arguments import Names, flattened
from tagneo.accessors.notes import as_frame
from tagneo.files import PathLike
from tagneo.services import edits
from tagneo.services.changed_articles import changed_articles
from tagneo.store.portal import PortalStore

if TYPE_CHECKING:
    import pandas as pd

    from tagneo.readers.sources import Origin


class TagEdits:
    """Missing tags and removals that editors accept, for the CMS to carry out.

    A change is "add" or "remove" for one article's tag, or "delete" for a tag everywhere.
    The portal itself changes only when the CMS is imported again.
    """

    def __init__(self, store: PortalStore) -> None:
        self._store = store

    def review(self, path: PathLike | None = None) -> pd.DataFrame:
        """Propose ignored tags to delete and missing tags to add, apart from those answered.

        Parameters:
            path: An .xlsx or .csv file to write them to, behind an empty column `accept`.

        Returns:
            `change`, `tag` and `evidence`; for a missing tag also its `confidence`, and the
            article's `id`, `title` and `url`.
        """
        return as_frame(edits.propose_edits(self._store, path))

    def apply(
        self, table: Origin, *, encoding: str = "utf-8", dry_run: bool = False
    ) -> pd.DataFrame:
        """Store the marks of a reviewed table. If one row is faulty, none is stored.

        Parameters:
            table: A file or DataFrame with the columns `accept` (yes or no), `change`, `tag`, `id`.
            encoding: The file's encoding.
            dry_run: Only check the table.

        Returns:
            The marked edits, as `list` gives them.
        """
        return as_frame(edits.apply_edits(self._store, table, encoding=encoding, dry_run=dry_run))

    def accept(self, change: str, tag: str, *ids: Names) -> pd.DataFrame:
        """Accept a change of a tag, on the articles with these ids. A deletion takes no ids.

        Returns:
            The edits, as `list` gives them.
        """
        return as_frame(edits.mark(self._store, change, tag, flattened(ids), accepted=True))

    def reject(self, change: str, tag: str, *ids: Names) -> pd.DataFrame:
        """Reject a change, so that it is neither pushed nor proposed. It is named as for `accept`.

        Returns:
            The edits, as `list` gives them.
        """
        return as_frame(edits.mark(self._store, change, tag, flattened(ids), accepted=False))

    def list(self) -> pd.DataFrame:
        """List every edit that has an answer.

        Returns:
            `change`, `tag`, the article's `id` and `title`, and `status`: accepted, rejected
            or pushed.
        """
        return as_frame(edits.list_edits(self._store))

    def export(self, path: PathLike | None = None) -> pd.DataFrame:
        """List the articles that merges, renames and accepted edits change, for any CMS.

        Parameters:
            path: An .xlsx or .csv file to write them to as well.

        Returns:
            `id`, the lists `old_tags` and `corrected_tags`, `title` and `url`.
        """
        return as_frame(changed_articles(self._store, path))
