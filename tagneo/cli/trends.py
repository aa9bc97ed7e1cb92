"""`trends`."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from tagneo.cli.options import (
    AllOption,
    Format,
    FormatOption,
    Panel,
    PortalOption,
    SectionOption,
    open_store,
)
from tagneo.cli.output import print_rows, say
from tagneo.progress import note
from tagneo.results import Table

if TYPE_CHECKING:
    from tagneo.analysis.trends import Trends

app = typer.Typer()

TOP_TRENDS = 10  # of each kind
_NO_TRENDS = "No change is beyond chance. Longer periods may show some: try --days."
_SHARES = {f"{of}_{when}" for of in ("share", "views", "output") for when in ("before", "after")}


class Measure(StrEnum):
    """What a trend counts."""

    ARTICLES = "articles"
    VIEWS = "views"


@app.command(rich_help_panel=Panel.EXPLORE)
def trends(
    portal: PortalOption = None,
    days: Annotated[int | None, typer.Option(help="The length of the recent period.")] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DAY", help="The first day of the recent period.")
    ] = None,
    until: Annotated[
        str | None,
        typer.Option(
            metavar="DAY", help="The last day of the recent period. By default, of the archive."
        ),
    ] = None,
    earlier_since: Annotated[
        str | None, typer.Option(metavar="DAY", help="The first day of the earlier period.")
    ] = None,
    earlier_until: Annotated[
        str | None, typer.Option(metavar="DAY", help="The last day of the earlier period.")
    ] = None,
    section: SectionOption = None,
    by: Annotated[Measure, typer.Option(help="Rank by shares of this.")] = Measure.ARTICLES,
    everything: AllOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Rising, fading and new tags, and new pairs, between two periods."""
    from tagneo.services.trends import trends

    found = trends(
        open_store(portal),
        since=since,
        until=until,
        days=days,
        earlier_since=earlier_since,
        earlier_until=earlier_until,
        section=section,
        by=by.value,
    )
    note(f"{by.capitalize()} of {found.recent} (after), against {found.earlier} (before).")
    if output is Format.TABLE:
        _print_trends(found, everything)
    else:
        rows = found.table(None if everything else TOP_TRENDS)
        print_rows(Table.of_frame(rows), output, empty=_NO_TRENDS)


def _print_trends(found: Trends, everything: bool) -> None:
    titles = ["Rising", "Fading", "New tags", "New pairs"]
    for title, rows in zip(titles, found.lists().values(), strict=True):
        if len(rows):
            say(f"\n{title}", bold=True)
            zeros = [name for name in rows if title.startswith("New") and "before" in str(name)]
            table = Table.of_frame(rows.drop(columns=zeros))
            print_rows(table, Format.TABLE, everything, top=TOP_TRENDS, percent=_SHARES)
    if found.table().empty:
        note(_NO_TRENDS)
