"""Previews and applies a file of marks, through the functions that apply review tables."""

from collections import defaultdict

import pandas as pd

from tagneo.messages import Command, Message, Note, Option, counted
from tagneo.progress import note
from tagneo.readers.sources import Origin
from tagneo.results import Table
from tagneo.services.comparing import apply_matches
from tagneo.services.duplicates import apply_duplicates
from tagneo.services.edits import mark_edits
from tagneo.services.hierarchy import pin_table
from tagneo.services.marks.planning import DONE, REVERSES, SKIPPED, TO_DO, Mark, plan_marks
from tagneo.store.connection import Connection
from tagneo.store.portal import PortalStore
from tagneo.tag_edits import EditKind, TagEdit

# What a mark does, by its question and by whether it says yes.
_CHANGES = {
    ("duplicate", True): "merge “{tag}” into “{other}”",
    ("duplicate", False): "keep “{tag}” apart from “{other}”",
    ("link", True): "pin “{tag}” under “{other}”",
    ("link", False): "never put “{tag}” under “{other}”",
    ("missing", True): "add “{tag}” to the article {id}",
    ("missing", False): "do not add “{tag}” to the article {id}",
    ("match", True): "match “{tag}” with “{other}” in {other_portal}",
    ("match", False): "do not match “{tag}” with “{other}” in {other_portal}",
}


def apply_marks(connection: Connection, file: Origin, *, yes: bool = False) -> Table:
    """List what each mark of a file changes and, with `yes`, change it. See `Database.apply`."""
    planned = plan_marks(connection, file)
    groups: dict[tuple[str, str, str], list[Mark]] = defaultdict(list)
    for mark, status, _ in planned:
        if status == TO_DO:
            groups[mark.kind, mark.portal, mark.other_portal].append(mark)
    if yes:
        try:
            for (kind, portal, _), marks in groups.items():  # as planned, so merges come first
                _apply(PortalStore(connection, portal), kind, marks)
        except BaseException:
            note("Some of the marks may have been applied. To finish, apply the same file again.")
            raise
    rows = [
        (
            mark.portal,
            mark.kind,
            _CHANGES[mark.kind, mark.yes].format_map(mark._asdict()),
            "applied" if yes and status == TO_DO else status,
            problem,
        )
        for mark, status, problem in planned
    ]
    table = Table.of_rows(["portal", "question", "change", "status", "problem"], rows)
    new = [mark for marks in groups.values() for mark in marks]
    notes = _notes(table["status"], new, yes)
    if reversals := table["problem"].count(REVERSES):
        notes.insert(1, f"Stored decisions are reversed by {counted(reversals, 'mark')}.")
    return table.with_notes(*notes)


def _apply(store: PortalStore, kind: str, marks: list[Mark]) -> None:
    answers = ["yes" if mark.yes else "no" for mark in marks]
    tags, others = [mark.tag for mark in marks], [mark.other for mark in marks]
    match kind:
        case "duplicate":
            apply_duplicates(store, pd.DataFrame({"same": answers, "tag": tags, "into": others}))
        case "link":
            rulings = ["pin" if mark.yes else "forbid" for mark in marks]
            pin_table(store, pd.DataFrame({"parent": others, "child": tags, "ruling": rulings}))
        case "missing":
            mark_edits(store, [TagEdit(EditKind.ADD, m.tag, m.id, m.yes) for m in marks])
        case "match":
            table = pd.DataFrame({"same": answers, "tag": tags, "other": others})
            apply_matches(store.connection, store.name, marks[0].other_portal, table)


def _notes(statuses: list[str], new: list[Mark], applied: bool) -> list[Note]:
    counts = [
        f"{counted(len(new), 'mark')} {'applied' if applied else 'to apply'}",
        *(f"{n:,} {status}" for status in (DONE, SKIPPED) if (n := statuses.count(status))),
    ]
    notes: list[Note] = [f"{', '.join(counts)}."]
    if new and not applied:
        notes.append(Message("Nothing has changed yet. To apply them, add ", Option("yes"), "."))
    elif any(mark.yes and mark.kind in ("duplicate", "missing") for mark in new):
        notes.append(
            Message(
                "Merges and added tags reach your site with ",
                Command("push"),
                " for WordPress, or ",
                Command("edits export"),
                " for any other system.",
            )
        )
    return notes
