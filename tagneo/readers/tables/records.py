"""JSON objects as the rows of a table. A nested key is the column `outer.inner`."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from tagneo.readers.documents import Document, objects
from tagneo.readers.tables.columns import Wanted, fit, positions_in
from tagneo.readers.tables.grid import BLOCK_ROWS, Block, Reject
from tagneo.readers.values import ABSENT, text_of

_DEPTH = 4


class Records:
    """JSON objects as a grid of text, with a column for each key."""

    def __init__(self, document: Document, wanted: Wanted) -> None:
        self._document, self._wanted = document, wanted
        self.format, self.unit = ("JSON Lines", "line") if document.by_line else ("JSON", "item")
        self.understood: dict[str, str] = {}
        # Any record may bring a new key, so the search goes on until none is lacking.
        keys: dict[str, Any] = {}
        records = self._records(lambda *_: None)
        while some := list(islice(records, 1000)):
            for _, record in some:
                keys |= record
            if fit(list(keys), wanted)[1] == len(wanted):
                break
        self.header = list(keys)

    def blocks(self, positions: Sequence[int], reject: Reject) -> Iterator[Block]:
        keys = [self.header[position] for position in positions]
        records = self._records(reject)
        while some := list(islice(records, BLOCK_ROWS // 10)):
            columns = [[text_of(record.get(key, ABSENT)) for _, record in some] for key in keys]
            yield [number for number, _ in some], columns

    def _records(self, reject: Reject) -> Iterator[tuple[int, dict[str, Any]]]:
        items = 0
        for line, value in self._document.values(reject):
            for record in self._rows_in(value):
                items += 1
                number = line if self._document.by_line else items
                if isinstance(record, dict):
                    yield number, _flat(record)
                else:
                    reject(number, "is not a JSON object")

    def _rows_in(self, value: Any) -> list[Any]:
        """The value itself, or the lists that it wraps, as in {"data": {"articles": [...]}}."""
        if not isinstance(value, dict):
            return value if isinstance(value, list) else [value]
        if (rows := _from_pandas(value)) is not None:
            return rows
        if not any(_is_rows(inner) or isinstance(inner, dict) for inner in value.values()):
            return [value]
        lists = {key: inner for key, inner in _flat(value).items() if _is_rows(inner)}
        choices = [[value], *lists.values()]
        best = max(choices, key=lambda rows: fit(list(_flat(rows[0])), self._wanted))
        return best if best is choices[0] else self._joined(lists, best)

    def _joined(self, lists: dict[str, list[Any]], best: list[Any]) -> list[Any]:
        """The rows of every list like the best one, as in {"news": [...], "regional": [...]}.

        Those have its two foremost columns, such as id and tags, which a list of authors lacks.
        """
        keys = _keys_in(best)
        foremost = {keys[at] for at in list(positions_in(keys, self._wanted).values())[:2]}
        alike = [key for key, rows in lists.items() if foremost.issubset(_keys_in(rows))]
        if len(lists) > 1:
            self.understood["lists read"] = ", ".join(alike)
        if left_out := [key for key in lists if key not in alike]:
            self.understood["lists left out"] = ", ".join(left_out)
        return [row for key in alike for row in lists[key]]


def _from_pandas(table: dict[str, Any]) -> list[Any] | None:
    """The rows of a table that `DataFrame.to_json` wrote by column, by index or split."""
    names, rows, parts = table.get("columns"), table.get("data"), list(table.values())
    if isinstance(names, list) and isinstance(rows, list) and not _is_rows(rows):
        keys = list(map(text_of, names))
        return [
            dict(zip(keys, row, strict=False)) if isinstance(row, list) else row for row in rows
        ]
    if not parts or not all(isinstance(p, dict) and p.keys() == parts[0].keys() for p in parts):
        return None
    if all(map(str.isdigit, table)):
        return parts
    if all(map(str.isdigit, parts[0])):
        return [{name: column[row] for name, column in table.items()} for row in parts[0]]
    return None


def _keys_in(rows: list[Any]) -> list[str]:
    return list({key: None for row in objects(rows[:1000]) for key in _flat(row)})


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _flat(record: dict[str, Any], depth: int = _DEPTH) -> dict[str, Any]:
    nested = {
        f"{key}.{inner}": value
        for key, outer in record.items()
        if depth and isinstance(outer, dict)
        for inner, value in _flat(outer, depth - 1).items()
    }
    return record | nested if nested else record
