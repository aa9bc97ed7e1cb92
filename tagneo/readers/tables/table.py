"""A table whose wanted columns have been found."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple, cast

from tagneo.errors import InputError
from tagneo.files import PathLike, unguarded
from tagneo.messages import Part
from tagneo.model import Rejection
from tagneo.readers.documents import Document, is_json, is_xml
from tagneo.readers.sources import Origin, Source, is_frame, source_of
from tagneo.readers.tables.columns import Wanted, missing, positions_in
from tagneo.readers.tables.delimited import Delimited
from tagneo.readers.tables.grid import Grid
from tagneo.readers.tables.records import Records

if TYPE_CHECKING:
    import pandas as pd


class Chunk(NamedTuple):
    """Some rows: their line numbers, and a list of cells for each column that was found."""

    lines: Sequence[int]
    cells: dict[str, list[str]]


@dataclass(frozen=True)
class Row:
    """A row, with a cell for every wanted column: empty where the table has no such column."""

    source: str
    line: int
    cells: dict[str, str]

    def __getitem__(self, key: str) -> str:
        return self.cells[key]

    def error(self, problem: Part) -> InputError:
        """An error that names this row's file and line."""
        return InputError(problem, self.source, self.line)


class InputTable:
    """A user's table, open for reading. `found` has the heading of each wanted column in it."""

    def __init__(self, source: str, grid: Grid, wanted: Wanted) -> None:
        self.source, self.format, self.header = source, grid.format, grid.header
        self._grid, self._positions = grid, positions_in(grid.header, wanted)
        for key, column in wanted.items():
            if key not in self._positions and (column.required or not self._positions):
                raise missing(key, column, grid.header, source)
        self.found = {key: grid.header[position] for key, position in self._positions.items()}
        self.unit, self.understood = grid.unit, dict(grid.understood)
        self.rejected: list[Rejection] = []

    def reject(self, line: int, reason: str) -> None:
        """Record that a row was left out, and why."""
        self.rejected.append(Rejection(self.source, f"{self.unit} {line}", reason))

    def chunks(self) -> Iterator[Chunk]:
        """The rows, some thousands at a time. Malformed ones are left in `rejected`."""
        for lines, columns in self._grid.blocks(list(self._positions.values()), self.reject):
            first = next(iter(self.found.values()))
            if "" in columns[0] or first in columns[0]:
                # Empty rows, and the header again where files were joined.
                headings = tuple(self.found.values())
                rows = zip(*columns, strict=True)
                kept = [any(row) and (row != headings or len(row) == 1) for row in rows]
                lines = list(compress(lines, kept))
                columns = [list(compress(column, kept)) for column in columns]
            if lines:
                yield Chunk(lines, dict(zip(self._positions, columns, strict=True)))


def open_table(
    origin: Origin | Source | Document,
    wanted: Wanted,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
) -> InputTable:
    """Find the wanted columns in a table of any format, which is told from its content."""
    if isinstance(origin, Document):
        return InputTable(origin.source.name, Records(origin, wanted), wanted)
    if is_frame(origin):
        from tagneo.readers.tables.frames import Frame

        return InputTable("the DataFrame", Frame(cast("pd.DataFrame", origin)), wanted)
    source = origin if isinstance(origin, Source) else source_of(cast(PathLike, origin), encoding)
    return InputTable(source.name, _grid_of(source, wanted, sheet), wanted)


def _grid_of(source: Source, wanted: Wanted, sheet: str | None) -> Grid:
    if source.head.startswith(b"PK\x03\x04"):
        from tagneo.readers.tables.workbook import Workbook

        return Workbook(source, wanted, sheet)
    if source.head.startswith(b"PAR1"):
        from tagneo.readers.tables.frames import Parquet

        return Parquet(source)
    if source.head.startswith(b"\xd0\xcf\x11\xe0"):
        problem = "this is an old or password-protected workbook. Save it as plain .xlsx or CSV."
        raise InputError(problem, source.name)
    if not source.opening:
        raise InputError("the file is empty. Check the export that wrote it.", source.name)
    if is_xml(source):
        raise InputError("this is a web page or XML, and a table is needed.", source.name)
    return Records(Document(source), wanted) if is_json(source) else Delimited(source, wanted)


def read_table(
    origin: Origin | Source,
    wanted: Wanted,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
) -> list[Row]:
    """All rows of a table that a person may have edited. Any malformed row is an error."""
    table = open_table(origin, wanted, encoding=encoding, sheet=sheet)
    restored = unguarded if table.format in ("CSV", "TSV") else str
    blank = dict.fromkeys(wanted, "")
    rows = [
        Row(table.source, line, blank | {key: restored(cells[key][n]) for key in cells})
        for lines, cells in table.chunks()
        for n, line in enumerate(lines)
    ]
    if table.rejected:
        raise InputError(f"{table.rejected[0]}.")
    return rows
