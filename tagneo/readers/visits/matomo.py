"""Matomo's visits log, which has a row for each visit with all of its actions."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tagneo.readers.documents import objects
from tagneo.readers.sources import Source
from tagneo.readers.tables import Column, InputTable, open_table
from tagneo.readers.values import text_of
from tagneo.readers.visits.columns import MATOMO
from tagneo.readers.visits.records import Cells, Requests, ViewFile, VisitOptions
from tagneo.readers.visits.rows import requests_of
from tagneo.readers.visits.times import instants_of

_ACTIONS = "actionDetails"
_FIELDS = ("type", "url", "timestamp")
# The API heads a column "actionDetails_0_url", and the dashboard "url (actionDetails 0)".
_ACTION_NUMBER = re.compile(rf"{_ACTIONS}[ _](\d+)")


def open_visits_log(source: Source, options: VisitOptions) -> ViewFile | None:
    """Open a Matomo visits log, or return None if the source is not one."""
    if _ACTIONS not in source.opening or "idVisit" not in source.opening:
        return None
    wanted = {
        "session": Column("idVisit"),
        "visitor": Column("visitorId", required=False),
        "actions": Column(_ACTIONS, required=False),
    }
    header = "\n".join(open_table(source, wanted).header)
    numbers = sorted(set(_ACTION_NUMBER.findall(header)), key=int)
    for n in numbers:
        for name in _FIELDS:
            headings = f"{_ACTIONS}_{n}_{name}", f"{name} ({_ACTIONS} {n})"
            wanted[f"{name} {n}"] = Column(*headings, required=False)
    table = open_table(source, wanted)
    file = ViewFile(source.name, "visits log", MATOMO, rejected=table.rejected, unit=table.unit)
    file.chunks = _chunks(table, numbers, file, options)
    return file


def _chunks(
    table: InputTable, numbers: list[str], file: ViewFile, options: VisitOptions
) -> Iterator[Requests]:
    for lines, visits in table.chunks():
        actions = [
            (row, action) for row in range(len(lines)) for action in _actions(visits, row, numbers)
        ]
        if not actions:
            continue
        sessions = [visits["session"][row] for row, _ in actions]
        visitors = visits.get("visitor", visits["session"])
        cells = {
            "session": sessions,
            "visitor": [visitors[row] or visits["session"][row] for row, _ in actions],
            "event": [
                "view" if action.get("type") == "action" else "other" for _, action in actions
            ],
            "page": [text_of(action.get("url")) for _, action in actions],
            "time": [text_of(action.get("timestamp")) for _, action in actions],
        }
        times = instants_of(cells["time"], options.date_order)
        yield requests_of([lines[row] for row, _ in actions], cells, times, file)


def _actions(visits: Cells, row: int, numbers: list[str]) -> list[dict[str, Any]]:
    if "actions" in visits:
        with suppress(ValueError):
            return objects(json.loads(visits["actions"][row]))
    actions = (
        {name: visits[f"{name} {n}"][row] for name in _FIELDS if f"{name} {n}" in visits}
        for n in numbers
    )
    return [action for action in actions if action.get("type")]
