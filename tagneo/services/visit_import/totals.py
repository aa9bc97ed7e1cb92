"""Counts exports of totals. Parts of one source add up; within a part, the larger total stands."""

from pathlib import PurePath

import numpy as np
import pandas as pd

from tagneo.analysis.visits.increments import shortfall
from tagneo.analysis.visits.parts import ALL_READERS, Part, choose_part, name_and_labels
from tagneo.messages import Message, Option
from tagneo.services.visit_import.adding import add_views
from tagneo.services.visit_import.reading import Export
from tagneo.services.visit_import.summary import AddedCounts
from tagneo.store.visits import counts as stored_counts
from tagneo.store.visits.counts import VisitCounts
from tagneo.store.visits.register import Register, editing_register
from tagneo.store.visits.series import Series

_CELL = ["article", "day", "days"]


def count_totals(
    counts: VisitCounts, export: Export, part: str | None, outcome: AddedCounts
) -> None:
    """Add one export, to the `part` that the user named or else the one that it seems to be of."""
    rows = export.rows[export.rows["count"] > 0]
    if rows.empty:
        return
    with editing_register(counts.store) as register:
        part = _choose_part_for(counts, register, export._replace(rows=rows), part, outcome)
        source = f"{export.source} of all readers" if part == ALL_READERS else export.source
        numbers = {
            days: register.place_of(Series(source, part, export.traced, days))
            for days in rows["days"].unique().tolist()
        }
    rows = rows.assign(series=rows["days"].map(numbers))
    pages = rows["article"].value_counts().cumsum() // stored_counts.PAGE
    for _, page in rows.groupby(rows["article"].map(pages)):
        views = page[["article", "day", "series", "count"]]
        moves = page[page["referrer"] >= 0].drop(columns="days")
        moves = moves.rename(columns={"referrer": "first", "article": "second"})
        with editing_register(counts.store) as register:
            views = shortfall(views, counts.read("views", views["article"]))
            add_views(counts, register, views, outcome)
            moves = shortfall(moves, counts.read("moves", moves["second"]))
            outcome.moves += counts.add_moves(moves, register.series)


def _choose_part_for(
    counts: VisitCounts,
    register: Register,
    export: Export,
    chosen: str | None,
    outcome: AddedCounts,
) -> str:
    """The name of the part that an export is added to, with a note if it meets other parts."""
    name, labels = name_and_labels(export.file, export.segments)
    own = Part(labels, export.rows.groupby(_CELL)["count"].sum())
    parts = _stored_parts(counts, register, export)
    part = chosen or choose_part(name, own, parts)
    register.labels[part] = sorted(labels.union(register.labels.get(part, ())))
    met = [name for name, other in parts.items() if own.views.index.isin(other.views.index).any()]
    file = PurePath(export.file).name
    if part == ALL_READERS:
        outcome.notes.append(f"{file} holds all readers, so it was not added to other exports.")
    elif part in met:
        outcome.notes.append(
            Message(
                f"{file} repeats or updates “{part}” of the {export.source}, so it was not added to"
                " that: the larger count stands. If it holds other readers, name it with ",
                Option("part"),
                ".",
            )
        )
    elif met:
        others = ", ".join(f"“{name}”" for name in met)
        outcome.notes.append(
            f"{file} was added to {others}, as another part of one source ({export.source})."
        )
    return part


def _stored_parts(counts: VisitCounts, register: Register, export: Export) -> dict[str, Part]:
    """The parts that the export's source has so far, with their views of its articles."""
    numbers: dict[str, list[int]] = {}
    for number, series in enumerate(register.series):
        if series.source == export.source:
            numbers.setdefault(series.part, []).append(number)
    if not numbers:
        return {}
    views = counts.read("views", export.rows["article"])
    views["days"] = np.array([series.days for series in register.series])[views["series"]]

    def views_of(own: list[int]) -> pd.Series:
        return views[views["series"].isin(own)].groupby(_CELL)["count"].sum()

    return {
        part: Part(frozenset(register.labels.get(part, ())), views_of(own))
        for part, own in numbers.items()
    }
