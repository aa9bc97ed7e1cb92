"""`tags`, `tag`, `neighbourhood` and `articles`."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from tagneo.cli.network import ExactOption, WithoutSectionsOption
from tagneo.cli.options import (
    AllOption,
    Format,
    FormatOption,
    Panel,
    PortalOption,
    SectionOption,
    SinceOption,
    UntilOption,
    open_store,
)
from tagneo.cli.output import TOP_ROWS, print_notes, print_record, print_rows, say
from tagneo.messages import Command, Message
from tagneo.progress import note
from tagneo.results import Table

app = typer.Typer()


class Figure(StrEnum):
    """The figures of a tag that are computed only on request."""

    CLUSTERING = "clustering"
    BETWEENNESS = "betweenness"
    EIGENVECTOR = "eigenvector"
    PAGERANK = "pagerank"


FiguresOption = Annotated[
    list[Figure] | None, typer.Option("--with", help="Also compute this figure. May be repeated.")
]
TagArgument = Annotated[str, typer.Argument(metavar="TAG", help="In any letter case.")]
_SHARES = {"share_followed", "share_same_tag", "estimated_share"}


def _names(figures: list[Figure] | None) -> list[Any]:
    return [figure.value for figure in figures or ()]


@app.command(rich_help_panel=Panel.EXPLORE)
def tags(
    portal: PortalOption = None,
    sort: Annotated[
        str,
        typer.Option(
            metavar="COLUMN",
            help="articles, degree, strength, clustering, betweenness, eigenvector, pagerank,"
            " views, share_followed or tag.",
        ),
    ] = "articles",
    figures: FiguresOption = None,
    kind: Annotated[
        str | None,
        typer.Option(help="Only tags of this kind, such as person. See `topics tags`."),
    ] = None,
    community: Annotated[
        int | None, typer.Option(help="Only the tags of this community (a number).")
    ] = None,
    since: SinceOption = None,
    until: UntilOption = None,
    section: SectionOption = None,
    without_sections: WithoutSectionsOption = False,
    exact: ExactOption = False,
    everything: AllOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """List tags with their articles, degree, strength and audience."""
    from tagneo.services.tags import list_tags

    table = list_tags(
        open_store(portal),
        sort,
        figures=_names(figures),
        kind=kind,
        community=community,
        since=since,
        until=until,
        section=section,
        without_sections=without_sections,
        exact=exact,
    )
    print_rows(table, output, everything, percent=_SHARES, empty="No tag matches.")
    if "estimated_share" in table.columns and output is Format.TABLE:
        note("Sorted by the estimated share, which allows for chance. Little-read tags come last.")


@app.command(rich_help_panel=Panel.EXPLORE)
def tag(
    name: TagArgument,
    portal: PortalOption = None,
    figures: FiguresOption = None,
    everything: AllOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """One tag: its figures, its spellings and the tags that it appears with."""
    from tagneo.services.tags import describe_tag

    profile = describe_tag(open_store(portal), name, figures=_names(figures))
    facts = {
        **profile.figures,
        "kind": profile.kind,
        "section_tag": profile.section_tag,
        "first": profile.first,
        "last": profile.last,
        "also_written": profile.spellings,
    }
    neighbours = profile.neighbours.head(None if everything else TOP_ROWS)
    if output is Format.TABLE:
        say(profile.tag, bold=True)
        print_record(facts, output)
        say()
        shown = {"appears_with": neighbours["tag"], **neighbours.without("tag").columns}
        table = Table(shown, neighbours.total)
        print_rows(table, output, percent={"share"}, empty="It appears with no tag.")
    else:
        print_record({"tag": profile.tag, **facts, "neighbours": neighbours}, output)
    print_notes(profile.notes)


@app.command(rich_help_panel=Panel.EXPLORE)
def neighbourhood(
    name: TagArgument,
    portal: PortalOption = None,
    everything: AllOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """The pairs among a tag and its neighbours, heaviest first."""
    from tagneo.services import tags

    pairs = tags.neighbourhood(open_store(portal), name)
    print_rows(pairs, output, everything, empty="It appears with no tag.")
    if output is Format.TABLE and len(pairs):
        note(Message("For its own pairs alone, run ", Command("tag", name, portal=portal), "."))


@app.command(rich_help_panel=Panel.EXPLORE)
def articles(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TAG]...", help="Only articles with all of these tags."),
    ] = None,
    portal: PortalOption = None,
    since: SinceOption = None,
    until: UntilOption = None,
    section: SectionOption = None,
    everything: AllOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """List articles, newest first: all of them, or those with a tag or a set of tags."""
    from tagneo.services import tags

    store, top = open_store(portal), None if everything else TOP_ROWS
    found = tags.articles(store, *names or (), since=since, until=until, section=section, top=top)
    print_rows(found, output, hide={"url", "tags"}, empty="No article matches.")
