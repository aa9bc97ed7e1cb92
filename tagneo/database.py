"""The Python API for what spans portals. Each method documents a service and calls it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from tagneo.accessors.arguments import PortalLike, store_if_portal
from tagneo.accessors.cypher import cypher_frame
from tagneo.accessors.notes import as_frame, logged
from tagneo.accessors.portals import Portals
from tagneo.analysis.comparing.comparison import PortalComparison
from tagneo.files import PathLike
from tagneo.model import Address
from tagneo.portal import Portal
from tagneo.readers import ReadOptions
from tagneo.services import backup, comparing, demo, importing
from tagneo.services.browser import Browser, browser_for
from tagneo.services.connecting import connect
from tagneo.services.coverage import coverage
from tagneo.services.cypher import run_cypher
from tagneo.services.importing import ImportSummary
from tagneo.services.lookup import open_portal
from tagneo.services.marks.applying import apply_marks
from tagneo.services.report import write_report
from tagneo.services.selection import Day

if TYPE_CHECKING:
    from tagneo.readers.sources import Origin

type Comparable = PortalLike | PathLike | pd.DataFrame
"""A portal or its name, or a taxonomy: a table of parent and child, or a SKOS file."""


class Database:
    """The portals in one Neo4j database. `tagneo.connect()` gives one."""

    def __init__(self, address: Address | None = None) -> None:
        self.connection = connect(address)

    def portal(self, name: str | None = None) -> Portal:
        """Open a portal.

        Parameters:
            name: Its name in any letter case. It may be left out if the database has only one
                portal, not counting slices.
        """
        return Portal(open_portal(self.connection, name))

    @property
    def portals(self) -> Portals[Portal]:
        """List, slice, rename and drop portals, and see and undo their imports."""
        return Portals(self.connection, Portal)

    def demo(self) -> tuple[Portal, Portal]:
        """Import two small invented news portals to try things on. Your own are left alone.

        Returns:
            The Courier, which has visits, and its rival, the Herald.
        """
        courier, herald = demo.load_demo(self.connection)
        return Portal(courier), Portal(herald)

    def close(self) -> None:
        """Close the connection. The server goes on running."""
        self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def import_articles(
        self,
        *sources: PathLike | pd.DataFrame,
        portal: str | None = None,
        whole: bool = False,
        force: bool = False,
        dry_run: bool = False,
        **read_options: Any,
    ) -> ImportSummary:
        """Add and update articles, and remove those that a source marks as not published.

        Parameters:
            sources: Files, folders, DataFrames, or the addresses of WordPress sites, feeds and
                APIs. An address is read to its last page.
            portal: The portal's name. It is created if need be, and may be left out if there is
                only one.
            whole: The sources are the entire archive, so remove the articles that they lack. A
                WordPress site is fetched in full, and not only what has changed.
            force: Go ahead even if the sources look wrong: their ids are damaged, they would turn
                stored articles into different ones, or they remove over a tenth of the portal.
            dry_run: Count what would change, and write nothing.
            read_options: The fields of `tagneo.readers.ReadOptions`, such as `tags_column`. The
                portal remembers how its tables are laid out, so later imports can do without.

        Returns:
            The counts, the rejected rows, and how each source was understood.
        """
        return logged(
            importing.import_articles(
                self.connection,
                sources,
                ReadOptions(**read_options),
                portal=portal,
                whole=whole,
                force=force,
                dry_run=dry_run,
            )
        )

    def match(
        self, first: Comparable, second: Comparable, *, languages: bool = False
    ) -> pd.DataFrame:
        """Pair the tags of two portals one to one, and store the accepted pairs as SAME_AS.

        Parameters:
            first: A portal or its name, or a taxonomy (a parent and child table, or a SKOS file).
            second: The other portal or taxonomy.
            languages: Also translate names, with the multilingual sentence model.

        Returns:
            `tag`, `other`, `status`, `reason`, `articles`, `other_articles` and `confidence`.
            The status is "accepted", or "proposed" for a pair that is not used until confirmed.
        """
        return as_frame(
            comparing.match(
                self.connection,
                store_if_portal(first),
                store_if_portal(second),
                languages=languages,
            )
        )

    def export_matches(
        self, first: Comparable, second: Comparable, path: PathLike, *, languages: bool = False
    ) -> pd.DataFrame:
        """Pair the tags as `match` does, and write the pairs as a table for an editor to mark.

        Parameters:
            first: A portal or a taxonomy, as for `match`.
            second: The other portal or taxonomy.
            path: An .xlsx or .csv file. One that already has marks is never overwritten.
            languages: Also translate names, as for `match`.

        Returns:
            The table that `match` returns.
        """
        return as_frame(
            comparing.export_matches(
                self.connection,
                store_if_portal(first),
                store_if_portal(second),
                path,
                languages=languages,
            )
        )

    def apply_matches(
        self, first: Comparable, second: Comparable, table: Origin, *, encoding: str = "utf-8"
    ) -> pd.DataFrame:
        """Store an editor's marks as decisions, which every later match and comparison follows.

        Parameters:
            first: A portal or a taxonomy, as for `match`.
            second: The other one. At least one of the two must be a portal.
            table: A marked file from `export_matches`, or a DataFrame of `same`, `tag`, `other`.
            encoding: The text encoding of the file.

        Returns:
            The table that `match` returns, with the decisions applied.
        """
        return as_frame(
            comparing.apply_matches(
                self.connection,
                store_if_portal(first),
                store_if_portal(second),
                table,
                encoding=encoding,
            )
        )

    def refused_matches(self, first: Comparable, second: Comparable) -> pd.DataFrame:
        """List the pairs that an editor marked as not the same.

        Parameters:
            first: A portal or a taxonomy, as for `match`.
            second: The other one.

        Returns:
            `tag`, `other`, `articles` and `other_articles`.
        """
        return as_frame(
            comparing.refused_matches(
                self.connection, store_if_portal(first), store_if_portal(second)
            )
        )

    def coverage(
        self,
        first: str | Portal,
        second: str | Portal,
        *,
        since: Day | None = None,
        until: Day | None = None,
    ) -> pd.DataFrame:
        """Compare each standard topic's share of two portals' articles, over the same dates.

        Parameters:
            first: A portal or its name.
            second: Another one, in any language.
            since: The first day to compare, such as "2026-01-31".
            until: The last day to compare.

        Returns:
            `topic`, `code`, `broader`, `share`, `other_share`, `articles`, `other_articles`,
            `more_in` and `examples`, the clearest gaps first. `more_in` names the portal that
            clearly covers the topic more, or is empty.
        """
        portals = store_if_portal(first), store_if_portal(second)
        return logged(coverage(self.connection, *portals, since=since, until=until)).topics

    def compare(
        self, *portals: Comparable, languages: bool = False, seed: int = 0
    ) -> PortalComparison:
        """Measure how alike the hierarchies of every two portals are, on their matched tags.

        Missing hierarchies are built, and the stored matches are brought up to date.

        Parameters:
            portals: Two or more portals or taxonomies, as for `match`.
            languages: Also translate names, as for `match`.
            seed: The seed of the random simulation behind LMI.

        Returns:
            The figures and tables of each pair in `pairs`. `matrix("nmi")` and `matrix("lmi")`
            give one figure for all pairs.
        """
        return logged(
            comparing.compare(
                self.connection, *map(store_if_portal, portals), languages=languages, seed=seed
            )
        )

    def report(
        self, path: PathLike, *portals: str, days: int | None = None, section: str | None = None
    ) -> Path:
        """Write a report for editors: one HTML file that works offline and can be mailed.

        Several portals are also compared. A portal that has no hierarchy gets one built.

        Parameters:
            path: The file to write. An existing one is replaced once the new one is complete.
            portals: The names of up to eight portals. By default, all that are not slices.
            days: Write the short weekly edition of one portal instead, on this many days. They
                end with the portal's newest article.
            section: With `days`, keep the edition to this section.

        Returns:
            The path of the file.
        """
        written = write_report(self.connection, path, *portals, days=days, section=section)
        return logged(written).path

    def apply(self, marks: Origin, *, yes: bool = False) -> pd.DataFrame:
        """Preview the marks that an editor saved from a report, and with `yes` apply them.

        Parameters:
            marks: The file that the report saved. It names its portals.
            yes: Apply the marks. Without it, nothing changes.

        Returns:
            A row for each mark: its `portal`, `question`, `change` and `status` (to apply,
            applied, applied before or skipped), and the `problem` of one that is skipped.
        """
        return as_frame(apply_marks(self.connection, marks, yes=yes))

    def cypher(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        portal: str | None = None,
        write: bool = False,
    ) -> pd.DataFrame:
        """Run your own Cypher statements in turn, each in its own transaction.

        Parameters:
            query: One statement, or several with semicolons between them.
            parameters: The value of each `$name` in the query.
            portal: The portal whose name `$portal` stands for. It may be left out if there is
                only one.
            write: Allow the statements to change the graph. Otherwise the server refuses that.

        Returns:
            The rows of the last statement. Nodes and relationships are given as their properties.
            `attrs["changes"]` counts what was written.
        """
        return cypher_frame(
            run_cypher(self.connection, query, parameters, portal=portal, write=write)
        )

    def browser(self, portal: str | None = None, tag: str | None = None) -> Browser:
        """Get the address that opens Neo4j Browser on this server, set to a portal and a tag.

        Parameters:
            portal: The portal for the saved queries. By default, the first.
            tag: The tag to start from. By default, one of the portal's most used.

        Returns:
            The `url` to open, and `save_queries()` to write the saved queries.
        """
        return browser_for(self.connection, portal, tag)

    def backup(self, path: PathLike, portals: Sequence[str] = ()) -> pd.DataFrame:
        """Write portals to one file, each as it was at one moment, while the server runs.

        Parameters:
            path: The file, such as "tagneo.jsonl.gz". Only its owner can read it.
            portals: The portals to save, or all if empty. A slice and its parent go together.

        Returns:
            The saved portals, as `portals.list()` shows them.
        """
        return as_frame(backup.backup(self.connection, path, portals))

    def restore(
        self, path: PathLike, portals: Sequence[str] = (), *, replace: bool = False
    ) -> pd.DataFrame:
        """Bring portals back from a backup. If it fails or is interrupted, all stay as they were.

        Parameters:
            path: A file that `backup` wrote.
            portals: The portals to restore, or all if empty. A slice and its parent go together.
            replace: Overwrite portals of the same names, and drop their present slices.

        Returns:
            The restored portals, as `portals.list()` shows them.
        """
        return as_frame(backup.restore(self.connection, path, portals, replace=replace))
