"""`next` and `endogeneity`."""

from dataclasses import replace
from typing import Annotated

import typer

from tagneo.analysis.transitions.choices import Model, Order
from tagneo.cli.options import AllOption, Format, FormatOption, Panel, PortalOption, open_store
from tagneo.cli.output import TOP_ROWS, print_notes, print_rows, say
from tagneo.cli.recirculation import recirculation
from tagneo.progress import note
from tagneo.results import Table

app = typer.Typer()
app.command(rich_help_panel=Panel.READERS)(recirculation)

MEANINGS = {
    Model.ENDOGENOUS: "tags that share articles with it. --model exogenous looks a step further",
    Model.EXOGENOUS: "tags two steps away",
    Model.BLENDED: "what readers did, filled in from the tagging",
}
HEADINGS = {
    "tagging": {
        "keeps": "Tagged within a close circle of tags",
        "leads": "Tagged with the most scattered tags",
    },
    "visits": {
        "keeps": "Readers go on to related tags most, compared with chance",
        "leads": "Readers go on to related tags least, compared with chance",
    },
}
BASES = {
    "tagging": "This describes tagging, not readers: the score says how often two steps through"
    " shared articles end among a tag's neighbours, beyond what popularity alone would give.",
    "visits": "Ranked by what readers did: the share of their next tags that are a tag's"
    " neighbours (one hop), less the share expected from popularity alone. Readers who left are not"
    " counted: `tagneo recirculation` says how many read on.",
}
SHARES = ("expected", "one_hop", "two_hops", "farther")


@app.command("next", rich_help_panel=Panel.READERS)
def next_tags(
    tags: Annotated[list[str], typer.Argument(metavar="TAG...", help="A tag, or a draft's tags.")],
    model: Annotated[
        Model | None, typer.Option(help="By default blended if there are visits, else endogenous.")
    ] = None,
    binary: Annotated[bool, typer.Option("--binary", help="Give every pair the weight 1.")] = False,
    literal: Annotated[
        bool, typer.Option("--literal", help="Let the exogenous model end on a neighbour too.")
    ] = False,
    order: Annotated[
        Order | None,
        typer.Option(help="By default distinctive in a table, and probability in JSON and CSV."),
    ] = None,
    portal: PortalOption = None,
    output: FormatOption = Format.TABLE,
    everything: AllOption = False,
) -> None:
    """The tags that a reader is likely to meet in the next article."""
    from tagneo.services import transitions

    order = order or (Order.DISTINCTIVE if output is Format.TABLE else Order.PROBABILITY)
    top = None if everything else TOP_ROWS
    found = transitions.next_tags(
        open_store(portal), *tags, model=model, binary=binary, literal=literal, order=order, top=top
    )
    nowhere = f"The {found.model} model leads nowhere from here. `tagneo tag` lists the neighbours."
    print_rows(
        _with_sort_figure(found, order) if output is Format.TABLE else found, output, empty=nowhere
    )
    if len(found) and output is Format.TABLE:
        note(f"The {found.model} model: {MEANINGS[found.model]}.")
        if order is Order.DISTINCTIVE:
            note(
                "Sorted by distinctiveness, which discounts common tags; the first row is 100."
                " --order probability puts the likeliest first."
            )


def _with_sort_figure(table: Table, order: Order) -> Table:
    """The table with the figure that it is sorted by next to the tag."""
    scores, rest = table["distinctiveness"], table.without("distinctiveness")
    if order is not Order.DISTINCTIVE:
        return rest
    highest = max(scores, default=1)
    relative = [round(100 * score / highest, 1) for score in scores]
    return replace(rest, columns={"tag": table["tag"], "distinctiveness": relative, **rest.columns})


@app.command(rich_help_panel=Panel.READERS)
def endogeneity(
    articles: Annotated[
        bool, typer.Option("--articles", help="Rank the last 7 days' articles, by their tags.")
    ] = False,
    days: Annotated[
        int | None,
        typer.Option(metavar="N", help="Only the N days that end with the newest article."),
    ] = None,
    min_articles: Annotated[
        int | None,
        typer.Option(metavar="N", help="Leave out rarer tags. The default grows with the portal."),
    ] = None,
    portal: PortalOption = None,
    output: FormatOption = Format.TABLE,
    everything: AllOption = False,
) -> None:
    """Which tags are most and least often followed by related tags."""
    from tagneo.services import endogeneity as service

    store = open_store(portal)
    if articles:
        days = 7 if days is None else days
        found = service.article_endogeneity(store, days, min_articles=min_articles)
    else:
        found = service.endogeneity(store, days, min_articles=min_articles)
    table = Table(found.columns)  # its notes come last
    hidden = ["basis", "end", "observed", "id", "url"]
    if "visits" not in table["basis"]:
        hidden.append("network")
    if everything or len(table) <= TOP_ROWS:
        nothing = "No tag has enough articles and pairs to be ranked. Try --min-articles 1."
        print_rows(table, output, percent=SHARES, hide=hidden, empty=nothing)
    else:
        ends = table.where(end in ("keeps", "leads") for end in table["end"])
        _print_ends(ends, output, hidden)
        note(f"{len(ends)} of {len(table):,}, picked for variety. --all shows the whole ranking.")
    if len(table):
        note(BASES[table["basis"][0]])
        note(_against_chance(table["endogeneity"]))
    print_notes(found.notes)


def _against_chance(scores: list[float]) -> str:
    """A sentence on how many of the scores are below what chance would give."""
    if not (below := sum(score < 0 for score in scores)):
        return "A score of 0 is chance, and none of these is below it, even at the low end."
    return f"A score of 0 is chance. Scores below it: {below:,} of {len(scores):,}."


def _print_ends(ends: Table, output: Format, hidden: list[str]) -> None:
    """Print the highest and the lowest rows: in the table format, each under its own heading."""
    if output is not Format.TABLE:
        print_rows(ends, output)
        return
    for end in sorted(set(ends["end"])):
        rows = [row for row, marked in enumerate(ends["end"]) if marked == end]
        say(HEADINGS[ends["basis"][0]][end], bold=True)
        shown = ends.take(rows if end == "keeps" else rows[::-1])
        print_rows(shown, output, percent=SHARES, hide=hidden)
        say()
