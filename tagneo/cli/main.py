"""The `tagneo` command: its groups, and what becomes of errors and notes."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Annotated

import typer

from tagneo.cli.options import close_connection
from tagneo.cli.output import harmless
from tagneo.cli.streams import utf8_stream
from tagneo.errors import TagneoError, UsageError
from tagneo.garbage_collection import collecting_rarely
from tagneo.messages import Message
from tagneo.progress import log

# The modules of this package that hold commands, in the order of `tagneo --help`.
MODULES = (
    *("demo", "importing", "network", "tags", "sections", "transitions", "related", "visits"),
    *("hierarchy", "topics", "compare", "coverage", "duplicates", "tag_rules", "trends", "suggest"),
    *("missing", "check", "marks", "push", "report", "export", "cypher", "portals", "backup", "db"),
)
# The commands that usually need no pandas, and so spend most of their time starting up.
QUICK_COMMANDS = {
    "articles": "tags",
    "neighbourhood": "tags",
    "next": "transitions",
    "related": "related",
    "stats": "network",
    "suggest": "suggest",
    "tag": "tags",
    "tags": "tags",
}


def build_app(command: str | None = None) -> typer.Typer:
    """The program with all its commands or, for a quick command, with only that one's module."""
    app = typer.Typer(
        help="Understand a news archive's tags. New here? Try `tagneo demo`.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(_options)
    for module in [QUICK_COMMANDS[command]] if command in QUICK_COMMANDS else MODULES:
        app.add_typer(import_module(f"tagneo.cli.{module}").app)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"tagneo {version('tagneo')}")
        raise typer.Exit


def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


class _Notes(logging.Handler):
    """Prints each note once, however many parts of a command give it."""

    def __init__(self) -> None:
        super().__init__()
        self._given: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        text = record.msg.for_terminal() if isinstance(record.msg, Message) else record.getMessage()
        if text not in self._given:
            self._given.add(text)
            sys.stdout.flush()  # so that a note follows the result that it is about
            print(harmless(text), file=sys.stderr)


def run(arguments: list[str]) -> int:
    """Run a command, and give its exit code."""
    log.addHandler(notes := _Notes())
    try:
        build_app(arguments[0] if arguments else None)(arguments, prog_name="tagneo")
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 1
    except TagneoError as error:
        log.error(Message("Error: ", error.message))
        return 2 if isinstance(error, UsageError) else 1
    finally:
        log.removeHandler(notes)
        close_connection()
    return 0


def main() -> None:
    """Run the command that the process was started with, and exit with its code."""
    sys.stdout, sys.stderr = utf8_stream(sys.stdout), utf8_stream(sys.stderr)
    logging.getLogger("neo4j").addHandler(logging.NullHandler())  # we explain its errors ourselves
    # Our sums are sparse, so BLAS threads would only cost start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with collecting_rarely():
        code = _without_traceback(_run_process)
        gc.freeze()  # or Python would search every object for cycles on the way out
    sys.exit(code)


def _run_process() -> int:
    arguments = sys.argv[1:]
    if arguments and arguments[0] in QUICK_COMMANDS:
        _import_driver_alone()
    return run(arguments)


def _import_driver_alone() -> None:
    """Import the Neo4j driver without numpy, pandas and pyarrow, which it loads if it can.

    They can still be imported afterwards, but the driver then takes only plain Python values as
    parameters. So this is for the command line alone, and never for the Python API.
    """
    hidden = [name for name in ("numpy", "pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes an import fail
    try:
        import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]


def _without_traceback(command: Callable[[], int]) -> int:
    """Ends the process quietly after Ctrl-C, or a full disk or memory."""
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    try:
        code = command()
        sys.stdout.flush()
    except BaseException as error:
        # A library that is interrupted may raise anything.
        if not (interrupted or isinstance(error, OSError | MemoryError)):
            raise
        if not interrupted:
            print(f"Error: {str(error) or 'Out of memory'}.", file=sys.stderr, flush=True)
        os._exit(130 if interrupted else 1)  # what is still buffered may be unwritable
    return code
