"""How results reach a Python program: as DataFrames, with their notes sent to the logger."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from tagneo.messages import Note
from tagneo.progress import note
from tagneo.results import Table

if TYPE_CHECKING:
    import pandas as pd


class _HasNotes(Protocol):
    @property
    def notes(self) -> Sequence[Note]: ...


def logged[Result: _HasNotes](result: Result) -> Result:
    """The result, after its notes have gone to the `tagneo` logger."""
    for remark in result.notes:
        note(remark)
    return result


def as_frame(table: Table) -> pd.DataFrame:
    """The table as a DataFrame, after its notes have gone to the `tagneo` logger."""
    return logged(table).to_frame()
