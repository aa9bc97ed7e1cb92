"""`db start|stop|status|browser`."""

from pathlib import Path
from typing import Annotated

import typer

from tagneo.cli.options import Format, FormatOption, Panel, PortalOption, connection
from tagneo.cli.output import print_record, say
from tagneo.progress import note
from tagneo.results import plain

app = typer.Typer()
group = typer.Typer(no_args_is_help=True, help="The Neo4j server that holds the data.")
app.add_typer(group, name="db", rich_help_panel=Panel.MANAGE)

ShowPasswordOption = Annotated[
    bool, typer.Option("--show-password", help="Print the password too.")
]


@group.command()
def start(show_password: ShowPasswordOption = False, output: FormatOption = Format.TABLE) -> None:
    """Start the local server. Any command that needs it does so too."""
    from tagneo.services.connecting import configured_address, default_address, open_connection

    if configured_address():
        note("TAGNEO_URI names a server, so the local one is not started.")
    open_connection(default_address()).close()
    status(show_password, output)


@group.command()
def stop() -> None:
    """Stop the local server. The data stays."""
    from tagneo.server import LocalServer
    from tagneo.services.connecting import configured_address

    note("Stopped the local Neo4j." if LocalServer().stop() else "No local Neo4j is running.")
    if configured_address():
        note("The server at TAGNEO_URI is left as it is.")


@group.command()
def status(show_password: ShowPasswordOption = False, output: FormatOption = Format.TABLE) -> None:
    """Show whether the server runs, where, and how to sign in."""
    from tagneo.services.db import server_status

    found = server_status()
    values = {k: value for k, value in plain(found).items() if show_password or k != "password"}
    if found.pid and output is Format.TABLE:
        values["pid"] = str(found.pid)  # without a thousands separator
    print_record(values, output)
    if not found.running:
        note("The next command starts it, as does `tagneo db start`.")
    elif not found.gds:
        note("It has no usable Graph Data Science library, which `stats` and `communities` need.")


@group.command()
def browser(
    portal: PortalOption = None,
    tag: Annotated[str | None, typer.Option(metavar="NAME", help="The tag to start from.")] = None,
    queries: Annotated[
        Path | None, typer.Option("-o", "--output", help="Where to write the saved queries.")
    ] = None,
    launch: Annotated[
        bool, typer.Option("--open/--no-open", help="Open it, or else print its full address.")
    ] = True,
    show_password: ShowPasswordOption = False,
) -> None:
    """Open Neo4j Browser on the server, with a style sheet and queries to start from."""
    import webbrowser

    from tagneo.services.browser import browser_for

    found, address = browser_for(connection(), portal, tag), connection().address
    saved = found.save_queries(queries)
    opened = launch and webbrowser.open(found.url)
    say(f"Opened {found.page}" if opened else f"Open {found.url}")
    password = (
        address.password if show_password else "that `tagneo db status --show-password` shows"
    )
    say(f"\n1. Sign in as {address.user}, with the password {password}")
    say("2. Run the line in the editor, which chooses a portal and two tags")
    say(f"3. Once, drop {saved} on the page")
    say(
        "4. Under the star, in the folder tagneo, run “Apply the style” and"
        " “Draw branches as trees” once, and then any query"
    )
