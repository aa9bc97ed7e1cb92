"""`portals list|history|undo|slice|rename|drop`."""

import sys
from dataclasses import asdict, replace
from typing import Annotated

import typer

from tagneo.cli.options import (
    AllOption,
    Format,
    FormatOption,
    Panel,
    PortalOption,
    SectionOption,
    SinceOption,
    UntilOption,
    connection,
    open_store,
)
from tagneo.cli.output import harmless, print_record, print_rows, say
from tagneo.errors import UsageError
from tagneo.messages import counted
from tagneo.progress import note, working

app = typer.Typer()
group = typer.Typer(
    no_args_is_help=True, help="List, slice, rename and drop portals, and see their imports."
)
app.add_typer(group, name="portals", rich_help_panel=Panel.MANAGE)


@group.command("list")
def list_portals(_: AllOption = True, output: FormatOption = Format.TABLE) -> None:
    """Every portal, with its size and period."""
    from tagneo.services import portals

    empty = "There is no portal yet. Make one with `tagneo import FILE --portal NAME`."
    print_rows(portals.list_portals(connection()), output, empty=empty)


@group.command()
def history(
    name: Annotated[str | None, typer.Argument(metavar="[PORTAL]")] = None,
    portal: PortalOption = None,
    everything: AllOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """A portal's imports, newest first. JSON and CSV also name the rejected rows."""
    from tagneo.services import portals

    runs = portals.history(open_store(name or portal))
    if output is Format.TABLE:
        started = [f"{moment[:10]} {moment[11:19]} UTC" for moment in runs["started"]]
        runs = replace(runs, columns={**runs.columns, "started": started})
    print_rows(runs, output, everything, hide={"rejections"}, empty="Nothing was imported into it.")


@group.command()
def undo(
    name: Annotated[str | None, typer.Argument(metavar="[PORTAL]")] = None,
    portal: PortalOption = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would be reverted, and change nothing.")
    ] = False,
    earlier: Annotated[
        bool, typer.Option("--earlier", help="After an undo, also revert the import before it.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Also delete added articles that have visits by now.")
    ] = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Revert the last import or removal that changed a portal's articles."""
    from tagneo.services.undo import undo

    done = undo(open_store(name or portal), earlier=earlier, force=force, dry_run=dry_run)
    if output is not Format.TABLE:
        print_record({**asdict(done), "dry_run": dry_run}, output)
        return
    say(f"{done.portal}: {'would undo' if dry_run else 'undid'} {done.run}", bold=True)
    for count, outcome in [
        (done.added, "that it added: deleted"),
        (done.updated, "that it updated: changed back"),
        (done.removed, "that it removed: brought back, with any visits"),
    ]:
        if count:
            say(f"  {counted(count, 'article')} {outcome}")
    if not (done.added or done.updated or done.removed):
        say("  it had changed no article")
    if done.dropped:
        say("  the portal is dropped, since that import created it")
    elif done.settings:
        say("  what the portal learned from it about its sources is forgotten")
    if dry_run:
        note("This is a preview. Leave out --dry-run to make the change.")


@group.command("slice")
def slice_portal(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The name of the new portal.")],
    portal: PortalOption = None,
    days: Annotated[int | None, typer.Option(help="The last so many days, up to today.")] = None,
    since: SinceOption = None,
    until: UntilOption = None,
    section: SectionOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Make a portal of a period or a section. It follows its parent from then on."""
    from tagneo.services import portals

    parent = open_store(portal)
    with working("Slicing"):
        made = portals.create_slice(
            parent, name, days=days, since=since, until=until, section=section
        )
    print_rows(row := portals.list_portals(connection(), only=[made.name]), output)
    if not any(row["articles"]):
        note("No article falls in it yet. `tagneo portals list` shows the parent's period.")


@group.command()
def rename(name: str, new_name: str) -> None:
    """Give a portal another name."""
    from tagneo.services import portals

    with working("Renaming"):
        portals.rename(connection(), name, new_name)
    note(f"{name} is now {new_name}.")


@group.command()
def drop(
    name: str,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    wait: Annotated[
        bool,
        typer.Option("--wait", help="Delete a large portal's nodes now, not in the background."),
    ] = False,
) -> None:
    """Delete a portal, with its slices, decisions and visits."""
    from tagneo.services import portals
    from tagneo.services.lookup import portal_to_drop

    name = portal_to_drop(connection(), name)
    if not yes:
        question = f"This deletes {name} for good, with its slices, decisions and visits."
        if not sys.stdin.isatty():
            raise UsageError(f"{question} Add --yes to go ahead.")
        typer.confirm(harmless(f"{question} Go ahead?"), abort=True, err=True)
    with working("Dropping"):
        goes_on = portals.drop(connection(), name, wait=wait)
    note(f"Dropped {name}, with any slices of it.")
    if goes_on:
        note("Its nodes are being deleted in the background.")
