"""Tables that come as typed columns: a DataFrame, or Parquet."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import pandas as pd

from tagneo.errors import InputError
from tagneo.readers.sources import MAX_UNPACKED, Source, too_large
from tagneo.readers.tables.grid import BLOCK_ROWS, Block, Reject
from tagneo.readers.values import text_of


class Frame:
    """A DataFrame as a grid of text. A named index counts as a column."""

    format, unit = "DataFrame", "row"

    def __init__(self, frame: pd.DataFrame) -> None:
        named = [name for name in frame.index.names if name and name not in frame.columns]
        self._frame = frame.reset_index(named) if named else frame
        self.header = [str(name) for name in self._frame.columns]
        self.understood: dict[str, str] = {}

    def blocks(self, positions: Sequence[int], reject: Reject) -> Iterator[Block]:
        for start in range(0, len(self._frame), BLOCK_ROWS):
            part = self._frame.iloc[start : start + BLOCK_ROWS]
            numbers = range(start + 1, start + 1 + len(part))
            yield numbers, [_texts(part.iloc[:, position]) for position in positions]


class Parquet:
    """A Parquet file as a grid of text."""

    format, unit = "Parquet", "row"

    def __init__(self, source: Source) -> None:
        self._name = source.name
        with self._parsing():
            from pyarrow import parquet

            self._file = parquet.ParquetFile(io.BytesIO(source.read_bytes()))
            self.header = list(self._file.schema_arrow.names)
            layout = self._file.metadata
            size = sum(layout.row_group(n).total_byte_size for n in range(layout.num_row_groups))
        if size > MAX_UNPACKED:
            raise too_large(source.name, MAX_UNPACKED)
        self.understood: dict[str, str] = {}

    def blocks(self, positions: Sequence[int], reject: Reject) -> Iterator[Block]:
        names, start = [self.header[position] for position in positions], 1
        with self._parsing():
            for batch in self._file.iter_batches(BLOCK_ROWS, columns=list(set(names))):
                columns = [batch[name].to_pandas(integer_object_nulls=True) for name in names]
                yield range(start, start + len(batch)), [_texts(column) for column in columns]
                start += len(batch)

    @contextmanager
    def _parsing(self) -> Iterator[None]:
        try:
            from pyarrow import ArrowException
        except ImportError as error:
            problem = "reading Parquet needs an extra: pip install 'tagneo[parquet]'."
            raise InputError(problem, self._name) from error
        try:
            yield
        except (ArrowException, OSError, ValueError, KeyError) as error:
            problem = "the Parquet file is damaged or cut short. Export it again."
            raise InputError(problem, self._name) from error


def _texts(column: pd.Series[Any]) -> list[str]:
    if column.dtype.kind in "iuM":
        texts: list[str] = column.astype("string").fillna("").tolist()
        return texts
    return [
        "" if lacking else text_of(value)
        for value, lacking in zip(column.tolist(), column.isna().tolist(), strict=True)
    ]
