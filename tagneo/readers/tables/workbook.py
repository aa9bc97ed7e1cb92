"""Excel workbooks. The sheet is the first on which the most wanted columns appear."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tagneo.errors import InputError
from tagneo.readers.sources import MAX_IN_MEMORY, MB, Source, check_unpacked
from tagneo.readers.tables.columns import HEADER_WITHIN, Wanted, fit, folded, header_among
from tagneo.readers.tables.grid import Block, Reject
from tagneo.readers.values import text_of

MAX_CELLS = 50_000_000  # rows × columns of a sheet, since calamine allocates the empty ones too

_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    OverflowError,
)
_COLUMN = re.compile(rb"""r=["']([A-Za-z]{1,7})\d+["']""")
_ROW = re.compile(rb"""r=["'][A-Za-z]{0,7}(\d{1,12})["']""")


class Workbook:
    """One sheet of a workbook as a grid of text."""

    format, unit = "Excel workbook", "row"

    def __init__(self, source: Source, wanted: Wanted, sheet: str | None) -> None:
        self._name, content = source.name, source.read_bytes()
        with self._parsing():
            _check_size(content, source.name)
            book = CalamineWorkbook.from_filelike(io.BytesIO(content))
            names = self._sheets(book, sheet)
            sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
            tops = {name: cells.to_python(False, HEADER_WITHIN) for name, cells in sheets.items()}
        headers = []
        for name in filter(tops.get, tops):
            rows = [[text_of(value) for value in row] for row in tops[name]]
            row = header_among(rows, wanted)
            headers.append((name, row + 1, rows[row]))
        if not headers:
            raise InputError("the workbook is empty.", source.name)
        name, self._header_row, self.header = max(headers, key=lambda h: fit(h[2], wanted))
        self._sheet = sheets[name]
        self.understood = {"sheet": name}
        if self._header_row > 1:
            self.understood["header"] = f"row {self._header_row}"

    def blocks(self, positions: Sequence[int], reject: Reject) -> Iterator[Block]:
        with self._parsing():
            rows = self._sheet.to_python(skip_empty_area=False)[self._header_row :]
        numbers = range(self._header_row + 1, self._header_row + 1 + len(rows))
        yield numbers, [[text_of(row[position]) for row in rows] for position in positions]

    def _sheets(self, book: CalamineWorkbook, chosen: str | None) -> list[str]:
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        if chosen is None:
            return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        if named := [sheet.name for sheet in sheets if folded(sheet.name) == folded(chosen)]:
            return named
        names = ", ".join(f"“{sheet.name}”" for sheet in sheets)
        raise InputError(f"there is no sheet “{chosen}”. Its sheets: {names}.", self._name)

    @contextmanager
    def _parsing(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            # A panic in calamine is no Exception, and its class cannot be imported.
            if not (isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException"):
                raise
            problem = "this is not a readable workbook. Save it again as .xlsx or CSV, or unzip it."
            raise InputError(problem, self._name) from error


def _check_size(content: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        if not any(part.filename.endswith("workbook.xml") for part in parts):
            raise zipfile.BadZipFile
        check_unpacked(name, len(content), sum(part.file_size for part in parts), MAX_IN_MEMORY)
        # Reading each part to its end also proves that it is no larger than it says.
        for part in parts:
            with archive.open(part) as stream:
                if _cells_spanned(stream) > MAX_CELLS:
                    problem = f"a sheet spans more than {MAX_CELLS:,} cells. Save it as CSV."
                    raise InputError(problem, name)


def _cells_spanned(sheet: IO[bytes]) -> int:
    columns, rows, overlap = {b"A"}, 0, b""
    while piece := sheet.read(MB):
        text = overlap + piece
        columns.update(_COLUMN.findall(text))
        rows = max(rows, max(map(int, set(_ROW.findall(text))), default=0))
        overlap = text[-32:]
    last = max(columns, key=lambda letters: (len(letters), letters.upper())).upper()
    return rows * sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
