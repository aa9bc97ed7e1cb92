"""The options that commands share, and the database that they name."""

from __future__ import annotations

from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from tagneo.store.connection import Connection
    from tagneo.store.portal import PortalStore


class Format(StrEnum):
    """The ways to print a result."""

    TABLE = "table"
    JSON = "json"
    CSV = "csv"


PortalOption = Annotated[
    str | None,
    typer.Option(
        "--portal",
        "-p",
        metavar="NAME",
        envvar="TAGNEO_PORTAL",
        help="The portal to use, if there is more than one.",
    ),
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]
AllOption = Annotated[bool, typer.Option("--all", help="Every row, not only the top ones.")]
DryRunOption = Annotated[bool, typer.Option("--dry-run", help="Show what would change, and stop.")]
EncodingOption = Annotated[
    str, typer.Option(metavar="NAME", help="The file's encoding, if not UTF-8, such as cp1252.")
]
SinceOption = Annotated[
    str | None, typer.Option(metavar="DAY", help="Only articles from this day on (2026-01-31).")
]
UntilOption = Annotated[
    str | None, typer.Option(metavar="DAY", help="Only articles up to and including this day.")
]
SectionOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Only articles in this section.")
]


def reading_option(explanation: str, metavar: str = "NAME") -> Any:
    """An option that says how to read a file, for when tagneo's own guess is wrong."""
    return typer.Option(help=explanation, metavar=metavar, rich_help_panel="If a file is misread")


class Panel(StrEnum):
    """The headings of `tagneo --help`."""

    START = "Get articles in"
    EXPLORE = "Explore the tags"
    READERS = "Follow the readers"
    TOPICS = "Topics and other portals"
    CLEAN = "Clean up"
    SHARE = "Share results"
    MANAGE = "Look after the data"


@cache
def connection() -> Connection:
    """The command's connection to the database, opened on first use."""
    from tagneo.services.connecting import connect

    return connect()


def close_connection() -> None:
    """Close the command's connection, if it opened one."""
    if connection.cache_info().currsize:
        connection().close()
        connection.cache_clear()


def open_store(name: str | None) -> PortalStore:
    """The portal that --portal names, or the only one."""
    from tagneo.services import lookup

    return lookup.open_portal(connection(), name)
