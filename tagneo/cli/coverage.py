"""`coverage`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from tagneo.cli.options import (
    AllOption,
    Format,
    FormatOption,
    Panel,
    SinceOption,
    UntilOption,
    connection,
)
from tagneo.cli.output import Percent, print_notes, print_rows, print_table, say
from tagneo.progress import note
from tagneo.results import Table

if TYPE_CHECKING:
    from tagneo.analysis.coverage import Coverage

app = typer.Typer()

_TOP = 8


@app.command(rich_help_panel=Panel.TOPICS)
def coverage(
    first: Annotated[str, typer.Argument(metavar="A", help="A portal.")],
    second: Annotated[str, typer.Argument(metavar="B", help="Another portal, in any language.")],
    since: SinceOption = None,
    until: UntilOption = None,
    everything: AllOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Compare each topic's share of two portals' articles, the clearest gaps first."""
    from tagneo.services import coverage as service

    result = service.coverage(connection(), first, second, since=since, until=until)
    if output is Format.TABLE:
        _print_coverage(result, everything)
    else:
        print_rows(Table.of_frame(result.topics), output, everything)
    print_notes(result.notes)


def _print_coverage(result: Coverage, everything: bool) -> None:
    when = f", {result.since} to {result.until}" if result.since else ""
    say(
        f"{result.articles:,} articles of {result.first} and {result.other_articles:,} of"
        f" {result.second}{when}"
    )
    topics, hidden = result.topics, 0
    for name in (result.first, result.second, ""):
        rows = topics[topics["more_in"] == name]
        # Without a clear gap, the top-level topics are enough to give the picture.
        shown = rows if everything else rows[:_TOP] if name else rows[rows["broader"] == ""]
        hidden += len(rows) - len(shown)
        if len(shown):
            say()
            say(
                f"More in {name}" if name else "Alike, or perhaps only tagged differently",
                bold=True,
            )
            print_table(
                ["topic", result.first, result.second, "tags", "for example"],
                [
                    [
                        row["topic"],
                        Percent(row["share"]),
                        Percent(row["other_share"]),
                        row["leading_tags"][:2],
                        row["examples"][:1],
                    ]
                    for row in shown.to_dict("records")
                ],
            )
    if hidden:
        note(f"{len(topics) - hidden} of {len(topics)} topics. --all shows the rest.")
