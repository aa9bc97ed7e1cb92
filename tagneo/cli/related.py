"""`related`."""

from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from tagneo.cli.options import AllOption, Format, FormatOption, Panel, PortalOption, open_store
from tagneo.cli.output import print_notes, print_rows, say
from tagneo.cli.suggest import TagOption
from tagneo.errors import UsageError
from tagneo.files import atomic_write
from tagneo.messages import counted
from tagneo.progress import note
from tagneo.results import Table

app = typer.Typer()

HEADINGS = {"same": "The same story", "onward": "Onward, to other themes"}
ALL_ARTICLES = 20  # in each list, with --all


@app.command(rich_help_panel=Panel.READERS)
def related(
    article: Annotated[
        str | None,
        typer.Argument(metavar="[ARTICLE]", help="An id, a URL, or a draft's headline."),
    ] = None,
    tags: TagOption = None,
    since: Annotated[
        str | None, typer.Option(metavar="DAY", help="Only link to articles from this day on.")
    ] = None,
    section: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only link to articles in this section.")
    ] = None,
    days: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="In place of ARTICLE: every article of the archive's last N days."
        ),
    ] = None,
    path: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write a .json or .csv file."),
    ] = None,
    portal: PortalOption = None,
    output: FormatOption = Format.TABLE,
    everything: AllOption = False,
) -> None:
    """Articles to link to: on the same story, and onward to other themes."""
    from tagneo.services import related as service

    if (days is None) == (article is None and not tags):
        raise UsageError(
            "Give either an article (an id, a URL or a headline), or --days 7 for all recent ones."
        )
    if path:
        output = _file_format(path, output, service.RECENT_COLUMNS if days else service.COLUMNS)
    store, top = open_store(portal), ALL_ARTICLES if everything else service.TOP_ARTICLES
    if days is None:
        found = service.related(
            store, article or "", tags or (), since=since, section=section, top=top
        )
    else:
        found = service.related_for_recent(store, days, since=since, section=section, top=top)
    if path:
        with (
            atomic_write(path) as scratch,
            scratch.open("w", encoding="utf-8", newline="") as file,
            redirect_stdout(file),
        ):
            print_rows(found, output)
        note(f"Wrote {counted(len(found), 'link')} to {path}.")
    elif output is Format.TABLE and days is None and len(found):
        _print_lists(found)
    else:
        print_rows(found, output, hide=["url"], empty="No article shares a tag or a word with it.")


def _file_format(path: Path, asked: Format, headings: Sequence[str]) -> Format:
    """The format of a file that may be written: the one asked for, or else that of its name."""
    from tagneo.services.outputs import check_output

    by_name = Format.CSV if path.suffix.lower() == ".csv" else Format.JSON
    chosen = by_name if asked is Format.TABLE else asked
    check_output(path, [f".{chosen}"], headings)
    return chosen


def _print_lists(found: Table) -> None:
    """Three lines for each article, since a headline, a reason and an address fit no table."""
    for kind, heading in HEADINGS.items():
        if rows := [row for row in found.records() if row["kind"] == kind]:
            say(heading, bold=True)
            for number, row in enumerate(rows, 1):
                day = f" ({row['published']})" if row["published"] else ""
                say(f"{number:2}. {row['title'] or 'Untitled'}{day}")
                say(f"    {row['reason']}")
                say(f"    {row['url'] or row['id']}")
            say()
    print_notes(found.notes)
