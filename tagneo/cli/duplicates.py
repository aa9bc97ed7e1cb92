"""`duplicates`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tagneo.cli.options import (
    AllOption,
    DryRunOption,
    EncodingOption,
    Format,
    FormatOption,
    Panel,
    PortalOption,
    open_store,
)
from tagneo.cli.output import print_notes, print_rows
from tagneo.errors import UsageError
from tagneo.messages import Command, counted
from tagneo.progress import note
from tagneo.results import Table

app = typer.Typer()

ReviewOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write an .xlsx or .csv file for review."),
]
ApplyOption = Annotated[
    Path | None, typer.Option("--apply", metavar="FILE", help="Apply the marks in a reviewed file.")
]


class DuplicateKind(StrEnum):
    """The searches that `--kind` chooses from."""

    NAMES = "names"
    CLIQUES = "cliques"
    BRANCHES = "branches"


def explain_review(path: Path, apply: Command) -> None:
    """Tell the user how to mark the review table, and which command applies it."""
    note(f"Wrote {path}. Put yes or no in its first column, then run:")
    note(f"  {apply.for_terminal()}")


@app.command(rich_help_panel=Panel.CLEAN)
def duplicates(
    portal: PortalOption = None,
    kind: Annotated[
        DuplicateKind | None,
        typer.Option(
            help="Find only other spellings (names), tags on exactly the same articles (cliques),"
            " or different names that are used alike (branches)."
        ),
    ] = None,
    review: ReviewOption = None,
    marked: ApplyOption = None,
    encoding: EncodingOption = "utf-8",
    dry_run: DryRunOption = False,
    everything: AllOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Find tags that are probably the same. The first of each group is the one to keep."""
    from tagneo.services.duplicates import apply_duplicates, export_duplicates, find_duplicates

    if (marked and (review or kind)) or (dry_run and not marked):
        raise UsageError("Use either --kind and --output to propose, or --apply and --dry-run.")
    store = open_store(portal)
    if marked:
        done = apply_duplicates(store, marked, encoding=encoding, dry_run=dry_run)
        print_rows(Table.of_frame(done.merges), output, empty="Nothing to merge.")
        print_notes(done.notes)
        apart = f"{counted(done.kept_apart, 'pair')} marked as not the same."
        note(f"{apart} This was a dry run: nothing changed." if dry_run else apart)
        return
    found = export_duplicates(store, review, kind) if review else find_duplicates(store, kind)
    print_rows(found, output, everything, percent={"confidence"}, empty="No likely duplicates.")
    if review:
        explain_review(review, Command("duplicates", portal=store.name, apply=review))
    elif len(found):
        note("To review them in a spreadsheet, add: -o duplicates.xlsx")
