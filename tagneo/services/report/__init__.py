"""Writing the HTML report."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tagneo.errors import UsageError
from tagneo.files import PathLike, atomic_write
from tagneo.garbage_collection import collecting_rarely
from tagneo.messages import Message, Note, Option
from tagneo.progress import working
from tagneo.services.kinds import tag_kinds
from tagneo.services.lookup import portal_named
from tagneo.services.optional import if_possible
from tagneo.services.outputs import check_output
from tagneo.store.catalog import read_portals
from tagneo.store.connection import Connection
from tagneo.store.portal import PortalStore

MOST_PORTALS = 8  # every two of them are compared, and all share one file


@dataclass(frozen=True)
class WrittenReport:
    """Where the report is, and what the user should know about it."""

    path: Path
    notes: tuple[Note, ...]


@collecting_rarely()
def write_report(
    connection: Connection,
    path: PathLike,
    *portals: str,
    days: int | None = None,
    section: str | None = None,
) -> WrittenReport:
    """Write one HTML file: the full report, or with `days` the weekly edition."""
    if days is None and section is not None:
        raise UsageError(Option("section"), " goes with ", Option("days"), ".")
    check_output(path, (".html", ".htm"))
    with atomic_write(path) as scratch:  # first, so that a wrong path costs no wait
        if days is None:
            page, notes = _full_report(connection, portals)
        else:
            page, notes = _weekly_edition(connection, portals, days, section)
        scratch.write_bytes(page.encode())
    return WrittenReport(Path(path).expanduser(), tuple(dict.fromkeys(notes)))


def _full_report(connection: Connection, portals: Sequence[str]) -> tuple[str, list[Note]]:
    """The page on the named portals, or on all but the slices, with their comparison."""
    # Late, so that connecting to a database does not load every analysis.
    from tagneo.report.page import render
    from tagneo.services.report.content import portal_content

    names = _portals_to_report(connection, portals)
    notes: list[Note] = []
    if not portals and len(names) > 1:
        holds = f"The report holds {', '.join(names)}."
        notes.append(Message(holds, " Choose fewer with ", Option("portals"), "."))
    contents = []
    for name in names:
        content, portal_notes = portal_content(PortalStore(connection, name))
        contents.append(content)
        notes += [*portal_notes, *_notes_on_meaning(connection, name)]
    comparison = questions = None
    coverages = []
    if len(names) > 1:
        from tagneo.services.comparing import compare
        from tagneo.services.coverage import coverage
        from tagneo.services.marks.questions import match_questions

        comparison = if_possible(lambda: compare(connection, *names))
        notes += comparison.notes if comparison else ()
        found = (if_possible(partial(coverage, connection, names[0], name)) for name in names[1:])
        coverages = list(filter(None, found))
        questions = match_questions(connection, {each.name: each.tagging for each in contents})
    with working("Writing the report"):
        return render(contents, comparison, questions, coverages), notes


def _weekly_edition(
    connection: Connection, portals: Sequence[str], days: int, section: str | None
) -> tuple[str, list[Note]]:
    from tagneo.report.weekly import render_weekly
    from tagneo.services.report.weekly import weekly_content

    names = {portal_named(connection, name) for name in portals} or {portal_named(connection, None)}
    if len(names) > 1:
        raise UsageError("A report with ", Option("days"), " is about one portal. Name only one.")
    content, notes = weekly_content(PortalStore(connection, names.pop()), days, section)
    return render_weekly(content), [*notes, *_notes_on_meaning(connection, content.name)]


def _notes_on_meaning(connection: Connection, portal: str) -> tuple[Note, ...]:
    """Says so if the portal's kinds and topics had to do without the sentence model."""
    return tag_kinds(PortalStore(connection, portal))[1]


def _portals_to_report(connection: Connection, named: Sequence[str]) -> list[str]:
    whole = [name for name, parent in read_portals(connection).items() if not parent]
    wanted: list[str | None] = [*(named or whole)] or [None]  # None raises "There is no portal"
    names = list(dict.fromkeys(portal_named(connection, name) for name in wanted))
    if len(names) > MOST_PORTALS:
        raise UsageError(
            f"A report holds at most {MOST_PORTALS} portals. Choose with ",
            Option("portals"),
            f", from {', '.join(names)}.",
        )
    return names
