"""`match` and `compare`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import typer

from tagneo.cli.duplicates import ApplyOption, ReviewOption, explain_review
from tagneo.cli.options import AllOption, EncodingOption, Format, FormatOption, Panel, connection
from tagneo.cli.output import print_json, print_notes, print_rows, print_table, say
from tagneo.errors import UsageError
from tagneo.messages import Command, counted
from tagneo.progress import note
from tagneo.results import Table, plain

if TYPE_CHECKING:
    import pandas as pd

    from tagneo.analysis.comparing.comparison import PairComparison, PortalComparison

app = typer.Typer()

_SOURCE_HELP = "A portal, or a taxonomy: a parent,child table or a SKOS file."
_TABLES = ("branches", "lacking", "filed_differently", "trees")
_SHARES = ("overlap", "similarity", "share_of_tags", "share_of_articles", "share_in_other")
_TOP = 8
_FEW_MATCHED_TAGS = 30

LanguagesOption = Annotated[
    bool,
    typer.Option("--languages", help="Also translate names, with the multilingual model."),
]


@app.command(rich_help_panel=Panel.TOPICS)
def match(
    first: Annotated[str, typer.Argument(metavar="A", help=_SOURCE_HELP)],
    second: Annotated[str, typer.Argument(metavar="B", help=_SOURCE_HELP)],
    languages: LanguagesOption = False,
    refused: Annotated[
        bool, typer.Option("--refused", help="List the pairs that were marked no, and stop.")
    ] = False,
    review: ReviewOption = None,
    marked: ApplyOption = None,
    encoding: EncodingOption = "utf-8",
    everything: AllOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Pair the tags of two portals. Doubtful pairs come first, and are unused until confirmed."""
    from tagneo.services import comparing

    if marked and (review or languages):
        raise UsageError("Use --apply by itself, without --output or --languages.")
    if refused:
        if marked or review or languages:
            raise UsageError("Use --refused by itself, without --apply, --output or --languages.")
        pairs = comparing.refused_matches(connection(), first, second)
        print_rows(pairs, output, everything, empty="No pair has been marked no.")
        return
    if marked:
        pairs = comparing.apply_matches(connection(), first, second, marked, encoding=encoding)
    elif review:
        pairs = comparing.export_matches(connection(), first, second, review, languages=languages)
    else:
        pairs = comparing.match(connection(), first, second, languages=languages)
    print_rows(pairs, output, everything, percent={"confidence"}, empty="No tags are alike.")
    proposed = pairs["status"].count("proposed")
    note(f"{counted(len(pairs) - proposed, 'pair')} accepted, {proposed:,} proposed.")
    if review:
        explain_review(review, Command("match", first, second, apply=review))
    elif proposed:
        note("To review them in a spreadsheet, add: -o matches.xlsx")


@app.command(rich_help_panel=Panel.TOPICS)
def compare(
    portals: Annotated[list[str], typer.Argument(metavar="A B [C]...", help=_SOURCE_HELP)],
    languages: LanguagesOption = False,
    seed: Annotated[int, typer.Option(min=0, help="The random seed for estimating LMI.")] = 0,
    everything: AllOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Measure how alike the portals' hierarchies are, and where they differ."""
    from tagneo.services import comparing

    comparison = comparing.compare(connection(), *portals, languages=languages, seed=seed)
    if output is Format.JSON:
        records = [_record(pair, everything) for pair in comparison.pairs]
        print_json(records[0] if len(portals) == 2 else records)
    elif output is Format.CSV:
        figures = [_figures(pair) for pair in comparison.pairs]
        print_rows(Table.of_rows(list(figures[0]), [list(f.values()) for f in figures]), output)
    else:
        _print_comparison(comparison, everything)
    print_notes(comparison.notes)
    typed = dict(zip(comparison.portals, portals, strict=True))
    for pair in comparison.pairs:
        if pair.matched_tags < _FEW_MATCHED_TAGS:
            few = f"{pair.first} and {pair.second} share only {pair.matched_tags} tags"
            note(f"{few}, so a single link can change their figures a lot.")
        if pair.proposed_matches:
            review = Command("match", typed[pair.first], typed[pair.second], path="matches.xlsx")
            note(
                f"{counted(pair.proposed_matches, 'doubtful pair')} left out. To review, run ",
                review,
                ".",
            )


def _figures(pair: PairComparison) -> dict[str, Any]:
    return {name: value for name, value in vars(pair).items() if name not in _TABLES}


def _record(pair: PairComparison, everything: bool) -> dict[str, Any]:
    return {name: value for name, value in vars(pair).items() if everything or name != "trees"}


def _print_comparison(comparison: PortalComparison, everything: bool) -> None:
    if len(comparison.portals) > 2:
        for title, matrix in (("LMI", comparison.matrix("lmi")), ("NMI", comparison.matrix("nmi"))):
            rows = [plain(list(row)) for row in matrix.itertuples()]
            print_table([title, *comparison.portals], rows)
            say()
    for number, pair in enumerate(comparison.pairs):
        if number:
            say()
        _print_pair(pair, None if everything else _TOP)


def _print_pair(pair: PairComparison, top: int | None) -> None:
    say(f"{pair.first} and {pair.second}, on {pair.matched_tags:,} matched tags", bold=True)
    say(f"NMI {pair.nmi:.3f}")
    say(
        f"LMI {pair.lmi:.3f} ({pair.lmi_low:.3f} to {pair.lmi_high:.3f}): {pair.lmi_first:.3f}"
        f" rewiring {pair.first}, {pair.lmi_second:.3f} rewiring {pair.second}"
    )
    branches = _branches_in_brief(pair) if top else pair.branches
    alike = branches["overlap"] >= 0.5
    _print_section("Most alike branches", branches[alike][:top])
    _print_section("Least alike branches", branches[~alike][::-1][:top])
    largest = pair.lacking.groupby("portal").head(top // 2) if top else pair.lacking
    _print_section("Large topics that the other hardly covers", largest.drop(columns="lacking_in"))
    filed = pair.filed_differently[["tag", "under", "other_under"]][:top]
    headings = ["tag", f"in {pair.first} under", f"in {pair.second} under"]
    _print_section("Filed in different branches", filed.set_axis(headings, axis=1))


def _branches_in_brief(pair: PairComparison) -> pd.DataFrame:
    """Each two branches once, and without the NMI, which can be 0 for those with the same tags."""
    rows = pair.branches
    ours = rows["portal"] == pair.first
    ends = rows.assign(
        first=rows["branch"].where(ours, rows["counterpart"]),
        second=rows["counterpart"].where(ours, rows["branch"]),
    )
    return rows[~ends.duplicated(["first", "second"])].drop(columns="similarity")


def _print_section(title: str, rows: pd.DataFrame) -> None:
    if len(rows):
        say()
        say(title, bold=True)
        print_rows(Table.of_frame(rows), Format.TABLE, percent=_SHARES)
