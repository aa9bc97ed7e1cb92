"""What services return, and how it becomes a DataFrame or JSON. Nothing here needs pandas.

A list is a `Table`. A single result is a frozen dataclass, with a field `notes` if it can have any.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import date, datetime, time
from typing import TYPE_CHECKING, Any, Self

from tagneo.messages import Command, Message, Note

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Table:
    """Rows and columns, with what the user should know about them.

    Attributes:
        columns: The values under each heading, as a list or as a numpy or pandas array.
        total: How many rows there were, if only the first ones are held.
        notes: Remarks on the result, such as that a figure is an estimate.
    """

    columns: Mapping[str, Any]
    total: int | None = None
    notes: tuple[Note, ...] = ()

    @classmethod
    def of_rows(cls, headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> Self:
        """A table of these rows, each with a value for each heading."""
        columns = list(zip(*rows, strict=True)) or [() for _ in headings]
        return cls(dict(zip(headings, map(list, columns), strict=True)))

    @classmethod
    def of_frame(cls, frame: pd.DataFrame) -> Self:
        """The frame's columns with their types. Its index is left behind."""
        return cls({str(heading): values.array for heading, values in frame.items()})

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def __getitem__(self, heading: str) -> list[Any]:
        values = self.columns[heading]
        return values if isinstance(values, list) else list(values.tolist())

    def with_notes(self, *notes: Note) -> Self:
        """The same table, with these notes after its own."""
        return replace(self, notes=(*self.notes, *notes))

    def with_columns(self, **columns: Any) -> Self:
        """The table with these columns added, or in place of those of the same names."""
        return replace(self, columns={**self.columns, **columns})

    def without(self, *headings: str) -> Self:
        """The table without these columns."""
        return replace(self, columns={h: v for h, v in self.columns.items() if h not in headings})

    def take(self, rows: Sequence[int]) -> Self:
        """The rows with these numbers, in this order."""
        if not len(rows):  # pandas takes an empty list for floats, and refuses it
            return replace(self.head(0), total=None)
        columns = {
            heading: [values[row] for row in rows]
            if isinstance(values, list)
            else values.take(rows)
            for heading, values in self.columns.items()
        }
        return replace(self, columns=columns, total=None)

    def where(self, wanted: Iterable[bool]) -> Self:
        """The rows for which `wanted` is true."""
        return self.take([row for row, is_wanted in enumerate(wanted) if is_wanted])

    def head(self, rows: int | None) -> Self:
        """The first rows, or all for None. `total` remembers how many there were."""
        columns = {heading: values[:rows] for heading, values in self.columns.items()}
        return replace(self, columns=columns, total=self.total or len(self))

    def to_frame(self) -> pd.DataFrame:
        """The table as a DataFrame, without its notes."""
        import pandas as pd

        # pandas would take an empty list for a column of floats, on which `.str` fails.
        empty = {h: object for h, v in self.columns.items() if isinstance(v, list) and not v}
        return pd.DataFrame(self.columns).astype(empty)

    def records(self) -> list[dict[str, Any]]:
        """A dictionary for each row, of values that JSON can hold."""
        rows = zip(*(map(plain, self[heading]) for heading in self.columns), strict=True)
        return [dict(zip(self.columns, row, strict=True)) for row in rows]


def plain(value: Any) -> Any:
    """A result as values that JSON can hold, without its notes. Missing values become None."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Table):
        return value.records()
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if is_dataclass(value):
        names = (field.name for field in fields(value) if field.name != "notes")
        return {name: plain(getattr(value, name)) for name in names}
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return _plain_object(value)


def _plain_object(value: Any) -> Any:
    """Dates, messages, and the types of numpy and pandas, told without importing either."""
    if isinstance(value, Command | Message):
        return value.for_terminal()
    if type(value).__name__ in ("NaTType", "NAType"):
        return None
    if isinstance(value, date):
        midnight = isinstance(value, datetime) and value.time() == time() and not value.tzinfo
        return value.isoformat()[:10] if midnight else value.isoformat()
    if hasattr(value, "columns"):
        return Table.of_frame(value).records()
    return plain(value.tolist()) if hasattr(value, "tolist") else str(value)
