"""`merge`, `unmerge`, `rename`, `ignore`, `unignore` and `rules`."""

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
from tagneo.exports import RedirectFormat
from tagneo.messages import Command, Option, counted
from tagneo.model import DecisionKind
from tagneo.progress import note
from tagneo.results import Table

app = typer.Typer()
rules = typer.Typer(no_args_is_help=True, help="List, import and export the merges and ignores.")
app.add_typer(rules, name="rules", rich_help_panel=Panel.CLEAN)

NamesArgument = Annotated[
    list[str] | None, typer.Argument(metavar="[TAG]...", help="Names, never taken as patterns.")
]
PatternsOption = Annotated[
    list[str] | None,
    typer.Option("--pattern", help="As in a shell, such as 'internal-*'. May be repeated."),
]


def _print_changes(
    changes: Table, output: Format, dry_run: bool, undo: Command | None = None
) -> None:
    print_rows(changes, output, empty="No article is affected.")
    if dry_run:
        note("This is a preview. Leave out --dry-run to make the change.")
    elif undo and len(changes):
        note(f"To undo it: {undo.for_terminal()}")


@app.command(rich_help_panel=Panel.CLEAN)
def merge(
    tags: Annotated[list[str], typer.Argument(metavar="TAG...", help="The tags to absorb.")],
    into: Annotated[str, typer.Option(metavar="TAG", help="The tag to keep. It may be new.")],
    portal: PortalOption = None,
    dry_run: DryRunOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Merge tags into another, in stored articles and in later imports."""
    from tagneo.services import tag_rules
    from tagneo.store.portal_decisions import current_decisions

    store = open_store(portal)
    before = set(current_decisions(store, DecisionKind.MERGE))
    changes = tag_rules.merge(store, tags, into, dry_run=dry_run)
    absorbed = [
        rule.tag for rule in current_decisions(store, DecisionKind.MERGE) if rule not in before
    ]
    _print_changes(changes, output, dry_run, Command("unmerge", *absorbed, portal=store.name))


@app.command(rich_help_panel=Panel.CLEAN)
def unmerge(
    tags: Annotated[list[str], typer.Argument(metavar="TAG...", help="The absorbed or old name.")],
    portal: PortalOption = None,
    dry_run: DryRunOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Undo a merge or a renaming."""
    from tagneo.services import tag_rules

    _print_changes(tag_rules.unmerge(open_store(portal), tags, dry_run=dry_run), output, dry_run)


@app.command(rich_help_panel=Panel.CLEAN)
def rename(
    tag: Annotated[str, typer.Argument(metavar="TAG")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="It may differ in case alone.")],
    portal: PortalOption = None,
    dry_run: DryRunOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Give a tag another name, in stored articles and in later imports."""
    from tagneo.services import tag_rules

    store = open_store(portal)
    changes = tag_rules.rename(store, tag, name, dry_run=dry_run)
    _print_changes(changes, output, dry_run, Command("rename", name, tag, portal=store.name))


@app.command(rich_help_panel=Panel.CLEAN)
def ignore(
    tags: NamesArgument = None,
    patterns: PatternsOption = None,
    portal: PortalOption = None,
    dry_run: DryRunOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Leave tags out of everything, by name or by pattern."""
    from tagneo.services import tag_rules

    store, tags, patterns = open_store(portal), tags or [], patterns or []
    changes = tag_rules.ignore(store, tags, patterns, dry_run=dry_run)
    undo = Command("unignore", *tags, portal=store.name)
    undo.options += [Option("patterns", pattern) for pattern in patterns]
    _print_changes(changes, output, dry_run, undo)


@app.command(rich_help_panel=Panel.CLEAN)
def unignore(
    tags: NamesArgument = None,
    patterns: PatternsOption = None,
    portal: PortalOption = None,
    dry_run: DryRunOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Undo `ignore`, given the same names or patterns."""
    from tagneo.services import tag_rules

    changes = tag_rules.unignore(open_store(portal), tags or [], patterns or [], dry_run=dry_run)
    _print_changes(changes, output, dry_run)


@rules.command("list")
def list_rules(
    portal: PortalOption = None, _: AllOption = True, output: FormatOption = Format.TABLE
) -> None:
    """Every merge, spelling and ignore."""
    from tagneo.services import tag_rules

    empty = "No rules. `tagneo check` finds what needs cleaning."
    print_rows(tag_rules.list_rules(open_store(portal)), output, empty=empty)


@rules.command("import")
def import_rules(
    thesaurus: Annotated[
        str, typer.Argument(metavar="FILE", help="With the columns “label” and “replace by”.")
    ],
    portal: PortalOption = None,
    encoding: EncodingOption = "utf-8",
    dry_run: DryRunOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Add the rules of a VOSviewer thesaurus."""
    from tagneo.services import tag_rules

    changes = tag_rules.import_rules(
        open_store(portal), thesaurus, encoding=encoding, dry_run=dry_run
    )
    _print_changes(changes, output, dry_run)


@rules.command("export")
def export_rules(
    path: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", help=".txt for VOSviewer, .csv or .xlsx."),
    ],
    portal: PortalOption = None,
) -> None:
    """Write the rules as a VOSviewer thesaurus."""
    from tagneo.services import tag_rules

    labels = tag_rules.export_rules(open_store(portal), path)
    note(f"Wrote {counted(labels, 'label')} to {path}.")


@rules.command()
def redirects(
    portal: PortalOption = None,
    url: Annotated[
        str | None,
        typer.Option(
            help="A tag's page, with {slug} or {name}. By default as the source gave it,"
            " or else /tag/{slug}/."
        ),
    ] = None,
    server: Annotated[
        RedirectFormat | None,
        typer.Option("--for", help="Write the file as this program reads it, and not as a table."),
    ] = None,
    path: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="For a table, a .csv or .xlsx file."),
    ] = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Redirects for the CMS, from the pages of merged tags."""
    from tagneo.services.redirects import redirects

    found = redirects(open_store(portal), url, path, server)
    if path:
        note(f"Wrote {counted(len(found), 'redirect')} to {path}.")
        print_notes(found.notes)
    else:
        print_rows(found, output, empty="No page needs a redirect.")
