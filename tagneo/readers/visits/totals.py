"""Tables of totals: a number of views for each page, perhaps by date, referrer or device."""

from collections.abc import Iterator
from itertools import compress, filterfalse
from pathlib import PurePath

import numpy as np

from tagneo.errors import InputError
from tagneo.matrices import Ints
from tagneo.messages import Message, Option
from tagneo.readers.options import DateOrder
from tagneo.readers.sources import Source
from tagneo.readers.tables import InputTable
from tagneo.readers.visits.columns import DIMENSIONS, GA4
from tagneo.readers.visits.fields import standard_cells
from tagneo.readers.visits.periods import (
    ReportPeriod,
    period_in_name,
    period_of_cell,
    period_option,
)
from tagneo.readers.visits.records import TABLE, Cells, Requests, ViewFile, VisitOptions
from tagneo.readers.visits.reports import ReportLayout, layout_of
from tagneo.readers.visits.rows import requests_of
from tagneo.readers.visits.times import instant_of

_TOTAL_LABELS = frozenset(
    spelled
    for label in ("total", "totals", "grand total")
    for spelled in (label, label.upper(), label.title(), label.capitalize())
)


class Totals:
    """Reads one table, and notes in `file` what it found out about it."""

    def __init__(
        self, table: InputTable, source: Source | None, file: ViewFile, options: VisitOptions
    ) -> None:
        self._table, self._file, self._options = table, file, options
        is_text = table.format in ("CSV", "TSV")
        self._layout = (
            layout_of(source, table.found["page"]) if source and is_text else ReportLayout()
        )
        if self._layout.is_ga4 and file.kind == TABLE:
            file.kind = GA4
        if others := sum(not section.is_read for section in self._layout.sections):
            file.understood["other tables"] = f"{others} not read"
        self._periods = [] if "time" in table.found else self._periods_of_sections()

    def _periods_of_sections(self) -> list[ReportPeriod]:
        sections, path = self._layout.sections, PurePath(self._table.source)
        stated = [section.period for section in sections if section.period and section.is_read]
        if self._options.period and len(stated) < 2:
            periods = [period_option(self._options.period)] * len(sections)
        elif stated:
            periods = [section.period or stated[0] for section in sections]
        elif named := period_in_name(path.name) or period_in_name(path.parent.name):
            periods = [named] * len(sections)
        else:
            raise InputError(
                Message(
                    "its totals have no dates. Say which days they cover, as in ",
                    Option("period", "2026-03-01..2026-03-31"),
                    ", or name the column of dates with ",
                    Option("time_column"),
                    ".",
                ),
                self._table.source,
            )
        shown = stated if len(stated) > 1 else periods[:1]
        self._file.understood["period"] = " and ".join(map(str, shown))
        return periods

    def chunks(self, order: DateOrder | None) -> Iterator[Requests]:
        is_read = np.array([section.is_read for section in self._layout.sections])
        for all_lines, cells in self._table.chunks():
            lines = np.asarray(all_lines)
            places = self._layout.sections_of(lines)
            kept = is_read[places]
            for key in cells.keys() & {"page", "time"}:
                kept &= [text not in _TOTAL_LABELS for text in cells[key]]
            kept &= [not page.startswith("#") for page in cells["page"]]
            if kept.any():
                cells = {key: list(compress(texts, kept.tolist())) for key, texts in cells.items()}
                yield self._requests(lines[kept].tolist(), cells, places[kept], order)
        self._file.rejected[:] = filterfalse(self._layout.explains, self._file.rejected)

    def _requests(
        self, lines: list[int], cells: Cells, sections: Ints, order: DateOrder | None
    ) -> Requests:
        cells = standard_cells(cells, self._table.found, self._file.kind, self._options)
        if dimensions := sorted(cells.keys() & DIMENSIONS.keys()):
            named = [
                [f"{key}={value.lower().replace(';', ',')}" for value in cells[key]]
                for key in dimensions
            ]
            cells["segment"] = list(map(";".join, zip(*named, strict=True)))
        if self._periods:
            spans = np.array(list(map(_span, self._periods)))[sections]
        else:
            known = {text: _span_of_cell(text, order) for text in set(cells["time"])}
            spans = np.array([known[text] for text in cells["time"]])
        times, days = spans.T
        return requests_of(lines, cells, times, self._file, days if (days > 1).any() else None)


def _span(period: ReportPeriod) -> tuple[int, int]:
    return instant_of(period.first.isoformat()), period.days


def _span_of_cell(text: str, order: DateOrder | None) -> tuple[int, int]:
    """When the total starts and how many days it covers. A date stays the day that it names."""
    period = period_of_cell(text)
    return _span(period) if period else (instant_of(text, order, as_written=True), 1)
