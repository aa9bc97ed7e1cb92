"""`suggest`."""

from typing import Annotated

import typer

from tagneo.cli.options import AllOption, Format, FormatOption, Panel, PortalOption, open_store
from tagneo.cli.output import print_rows

app = typer.Typer()

ALL_TAGS = 50  # with --all

TagOption = Annotated[
    list[str] | None,
    typer.Option("--tag", metavar="TAG", help="A tag that the draft has already. Repeatable."),
]


@app.command(rich_help_panel=Panel.CLEAN)
def suggest(
    headline: Annotated[str, typer.Argument(metavar="HEADLINE", help="The draft's headline.")],
    tags: TagOption = None,
    portal: PortalOption = None,
    output: FormatOption = Format.TABLE,
    everything: AllOption = False,
) -> None:
    """The portal's own tags for a draft, with the evidence."""
    from tagneo.services import suggest as service

    top = ALL_TAGS if everything else service.TOP_TAGS
    found = service.suggest(open_store(portal), headline, tags or (), top=top)
    print_rows(found, output, percent={"confidence"}, empty="The portal has no tag to add.")
