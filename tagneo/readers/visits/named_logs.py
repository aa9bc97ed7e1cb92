"""Access logs that name their fields: W3C extended logs, and a JSON object on each line."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise, repeat
from typing import Any, NamedTuple

from tagneo.readers.sources import Source
from tagneo.readers.tables.columns import Wanted, missing, positions_in
from tagneo.readers.values import text_of
from tagneo.readers.visits.columns import DIMENSIONS, kind_of, wanted_columns
from tagneo.readers.visits.fields import standard_cells
from tagneo.readers.visits.log_lines import SYSLOG_PREFIX, batches, first_lines, readable
from tagneo.readers.visits.records import SERVER_LOG, Requests, ViewFile, VisitOptions
from tagneo.readers.visits.rows import requests_of
from tagneo.readers.visits.times import instants_of

_FIELDS = "#Fields:"
_SYSLOG_PREFIX = re.compile(SYSLOG_PREFIX)
_QUOTED_OR_BARE = re.compile(r'"[^"]*"|\S+')
_DECODER = json.JSONDecoder(strict=False)
_DEPTH = 3  # Caddy's request.headers.Referer


class _Rows(NamedTuple):
    numbers: Sequence[int]
    columns: Mapping[str, Sequence[Any]]  # by the name of the field


def open_named_log(source: Source, options: VisitOptions) -> ViewFile | None:
    """Open a W3C or JSON access log, or return None if the source is not one."""
    lines, wanted = first_lines(source), wanted_columns(options)
    for key in (*DIMENSIONS, "views"):  # a log's "hits" are those of its cache
        if not wanted[key].chosen:
            del wanted[key]
    if any(line.startswith(_FIELDS) for line in lines):
        file = ViewFile(source.name, "W3C extended log", SERVER_LOG)
        rows = _w3c_rows(source, file)
    else:
        header = list(_JsonColumns(list(filter(None, map(_object_in, lines)))))
        found = _found(header, wanted)
        if not {"time", "page"} <= found.keys() or kind_of(header, found) != SERVER_LOG:
            return None
        file = ViewFile(source.name, "JSON log", SERVER_LOG)
        rows = _json_rows(source, file)
    file.chunks = _chunks(rows, wanted, file, options)
    return file


def _found(header: list[str], wanted: Wanted) -> dict[str, str]:
    return {key: header[position] for key, position in positions_in(header, wanted).items()}


def _chunks(
    blocks: Iterable[_Rows], wanted: Wanted, file: ViewFile, options: VisitOptions
) -> Iterator[Requests]:
    """The log's requests, block by block. Each block may have fields that the last lacked."""
    found: dict[str, str] = {}
    for numbers, columns in blocks:
        found |= _found(list(columns), wanted)
        for key, column in wanted.items():
            if key not in found and (column.required or key == "time"):
                raise missing(key, column, list(columns), file.source)
        cells = {key: _texts(columns.get(name, [""] * len(numbers))) for key, name in found.items()}
        cells = standard_cells(cells, found, SERVER_LOG, options)
        yield requests_of(numbers, cells, instants_of(cells["time"], options.date_order), file)


def _texts(values: Sequence[Any]) -> list[str]:
    kinds = set(map(type, values))
    if kinds <= {str, int}:
        return list(map(str, values))
    # Caddy writes each header as a list.
    return [text_of(value[0] if value and type(value) is list else value) for value in values]


def _w3c_rows(source: Source, file: ViewFile) -> Iterator[_Rows]:
    """The rows of a W3C log. Its fields are named again at each restart, and may change then."""
    names: list[str] = []
    for all_numbers, text in batches(source):
        lines = text.split("\n")[:-1]
        changes = [place for place, line in enumerate(lines) if line.startswith(_FIELDS)]
        for start, end in pairwise(sorted({0, *changes, len(lines)})):
            if start in changes:
                names = lines[start].removeprefix(_FIELDS).split()
            parsed = [_w3c_fields(line, len(names)) for line in lines[start:end]]
            problem = f"does not have the {len(names)} fields that the line {_FIELDS} names"
            numbers, rows = readable(
                all_numbers[start:end], lines[start:end], parsed, file, problem
            )
            if rows:
                texts = list(chain.from_iterable(rows))
                columns = {name: texts[place :: len(names)] for place, name in enumerate(names)}
                if "\t" not in lines[end - 1] and (agents := columns.get("cs(User-Agent)")):
                    columns["cs(User-Agent)"] = [agent.replace("+", " ") for agent in agents]
                yield _Rows(numbers, columns)


def _w3c_fields(line: str, width: int) -> list[str] | None:
    fields = line.rstrip(" ").split("\t") if "\t" in line else line.split()
    if '"' in line:
        quoted = fields if len(fields) == width else _QUOTED_OR_BARE.findall(line)
        fields = [field.strip('"') for field in quoted]
    return fields if len(fields) == width and not line.startswith("#") else None


def _json_rows(source: Source, file: ViewFile) -> Iterator[_Rows]:
    for all_numbers, text in batches(source):
        lines = text.split("\n")[:-1]
        parsed = list(map(_object_in, lines))
        numbers, records = readable(all_numbers, lines, parsed, file, "is not valid JSON")
        if records:
            yield _Rows(numbers, _JsonColumns(records))


def _object_in(line: str) -> dict[str, Any] | None:
    prefix = line[:1] == "<" and _SYSLOG_PREFIX.match(line)
    try:
        value = _DECODER.decode(line[prefix.end() :] if prefix else line)
    except ValueError, RecursionError:
        return None
    return value if isinstance(value, dict) else None


class _JsonColumns(Mapping[str, Sequence[Any]]):
    """The values of JSON objects, by key. A log has dozens, so each is gathered only if wanted."""

    def __init__(self, records: list[dict[str, Any]]) -> None:
        self._places: dict[str, tuple[list[dict[str, Any]], str]] = {}
        self._add(records, "", _DEPTH)

    def _add(self, records: list[dict[str, Any]], prefix: str, depth: int) -> None:
        examples: dict[str, Any] = {}
        for record in records:
            examples.update(record)
        for key, example in examples.items():
            if not isinstance(example, dict):
                self._places[prefix + key] = records, key
            elif depth > 1:
                values = map(dict.get, records, repeat(key))
                inner = [value if isinstance(value, dict) else {} for value in values]
                self._add(inner, f"{prefix}{key}.", depth - 1)

    def __getitem__(self, name: str) -> list[Any]:
        records, key = self._places[name]
        return [record.get(key, "") for record in records]

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
