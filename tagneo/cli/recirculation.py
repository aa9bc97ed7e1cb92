"""`recirculation`."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tagneo.analysis.recirculation.choices import Grouping
from tagneo.cli.options import AllOption, Format, FormatOption, PortalOption, open_store
from tagneo.cli.output import TOP_ROWS, Percent, print_notes, print_rows, print_table
from tagneo.messages import counted
from tagneo.progress import note
from tagneo.results import Table, plain

if TYPE_CHECKING:
    from tagneo.analysis.recirculation.estimates import SiteRates
    from tagneo.services.recirculation import Recirculation

SHARES = ("share_followed", "share_stayed", "share_elsewhere")
STAYING = {
    Grouping.TAG: "same tag",
    Grouping.SECTION: "same section",
    Grouping.BRANCH: "same branch",
    Grouping.ARTICLE: "shared tag",
}


def recirculation(
    by: Annotated[Grouping, typer.Option(help="What each row stands for.")] = Grouping.TAG,
    since: Annotated[
        str | None, typer.Option(metavar="DAY", help="Only views from this day on (2026-01-31).")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DAY", help="Only views up to and including this day.")
    ] = None,
    days: Annotated[
        int | None, typer.Option(metavar="N", help="Only the N days that end with the newest view.")
    ] = None,
    portal: PortalOption = None,
    output: FormatOption = Format.TABLE,
    everything: AllOption = False,
) -> None:
    """Which topics to push: how often their readers read on, and the page views that brings."""
    from tagneo.services import recirculation as service

    found = service.recirculation(open_store(portal), by, since=since, until=until, days=days)
    if output is Format.TABLE and found.site:
        _print_ranking(found, found.site, by, everything)
    else:
        # Without a site's rate, the table has nothing but views to show.
        rates = asdict(found.site) if found.site else dict.fromkeys((*SHARES, "extra_views"))
        site = {f"site_{name}": rate for name, rate in rates.items()}
        table = Table.of_frame(found.table.assign(**site))
        print_rows(table, output, everything, hide=("url", "traced_views"))
    print_notes(found.notes)


def _print_ranking(found: Recirculation, rates: SiteRates, by: Grouping, everything: bool) -> None:
    rows = plain(found.table if everything else found.table.head(TOP_ROWS))
    site = {"views": found.views, **asdict(rates)}
    usual = rates.extra_views
    print_table(
        [by, "views", "went on", STAYING[by], "elsewhere", "extra views", "90% range"],
        [
            _cells("(whole site)", site, usual),
            *(_cells(row.get(by) or row["title"] or row["id"], row, usual) for row in rows),
        ],
    )
    if len(rows) < len(found.table):
        note(f"The top {len(rows)} of {len(found.table):,}. --all shows the rest.")
    note(_verdict(found, usual))
    note(f"Views from {found.since} to {found.until}.")
    note("Extra views: the further page views that follow one view, to the end of the visit.")
    note("These are estimates: the fewer views a row has, the nearer it is put to the site.")


def _verdict(found: Recirculation, usual: float) -> str:
    """A ranking always has a top, so say whether that top means anything."""
    if above := int((found.table["extra_views_low"] > usual).sum()):
        return f"* Clearly above the site, since the whole range is: {counted(above, 'row')}."
    return "No row is clearly above the site's extra views, so this order may be chance."


def _cells(name: str, row: dict[str, Any], usual: float) -> list[Any]:
    low, high = row.get("extra_views_low"), row.get("extra_views_high")
    interval = None if low is None else f"{low:.2f} to {high:.2f}{'*' if low > usual else ''}"
    shares = (Percent.of(row[share]) for share in SHARES)
    # As text, so that it has the decimals of its range.
    extra = None if row["extra_views"] is None else f"{row['extra_views']:11.2f}"
    return [name, row["views"], *shares, extra, interval]
