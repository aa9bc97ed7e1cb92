"""Results as tables, JSON or CSV on standard output."""

import csv
import json
import math
import re
import shutil
import sys
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import typer

from tagneo.cli.options import Format
from tagneo.files import guarded
from tagneo.messages import Note
from tagneo.progress import note
from tagneo.results import Table, plain

TOP_ROWS = 20
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def print_rows(
    table: Table,
    output: Format,
    everything: bool = True,
    *,
    top: int = TOP_ROWS,
    percent: Collection[str] = (),
    hide: Collection[str] = (),
    empty: Note = "Nothing to show.",
) -> None:
    """Print a list, and then its notes.

    In the table format, `percent` columns are percentages and `hide` columns are left out.
    """
    rows, total = table.head(None if everything else top).records(), table.total or len(table)
    if output is Format.JSON:
        print_json(rows)
    elif output is Format.CSV:
        _print_csv(list(table.columns), [row.values() for row in rows])
    elif rows:
        shown = [c for c in table.columns if c not in hide and any(r[c] is not None for r in rows)]
        print_table(
            [column.replace("_", " ") for column in shown],
            [[Percent.of(row[c]) if c in percent else row[c] for c in shown] for row in rows],
        )
    if not rows:
        note(empty)
    elif len(rows) < total:
        note(f"The top {len(rows)} of {total:,}. --all shows the rest.")
    print_notes(table.notes)


def print_notes(notes: Iterable[Note]) -> None:
    """Print each note, apart from the result."""
    for remark in notes:
        note(remark)


def print_record(record: Any, output: Format) -> None:
    """Print one result (a dataclass or a mapping): as an object, a CSV row, or a line per field."""
    values = plain(record)
    if output is Format.JSON:
        print_json(values)
    elif output is Format.CSV:
        _print_csv(list(values), [values.values()])
    else:
        known = {name: value for name, value in values.items() if value not in (None, [])}
        print_table(None, [[name.replace("_", " "), _text(v)] for name, v in known.items()])
    print_notes(getattr(record, "notes", ()))


def print_json(value: Any) -> None:
    """Print a value as JSON, with control characters escaped."""
    text = json.dumps(plain(value), indent=2, ensure_ascii=False, allow_nan=False)
    print(_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def say(text: str = "", *, bold: bool = False) -> None:
    """Print a line of a result. Users' text in it cannot steer the terminal."""
    typer.echo(typer.style(harmless(text), bold=True) if bold else harmless(text))


def harmless(text: str) -> str:
    """The text without the control characters that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text)


class Percent(float):
    """A share that a table shows as a percentage."""

    @classmethod
    def of(cls, share: float | None) -> Percent | None:
        return None if share is None else cls(share)


def print_table(
    header: Sequence[str] | None, rows: Sequence[Sequence[Any]], *, each_cell: bool = False
) -> None:
    """Aligned columns, numbers to the right. On a terminal, the widest texts are cut to fit.

    A column's fractions get the same number of decimals, unless `each_cell` has its own scale.
    """
    columns = list(zip(*rows, strict=True))
    numeric = [all(isinstance(v, int | float | None) for v in column) for column in columns]
    decimals = [None if each_cell else _decimals(column) for column in columns]
    texts = [[_text(v, places) for v in c] for c, places in zip(columns, decimals, strict=True)]
    if header:
        texts = [[harmless(title), *column] for title, column in zip(header, texts, strict=True)]
    widths = [max(map(_width, column)) for column in texts]
    if sys.stdout.isatty():
        room = shutil.get_terminal_size().columns - 2 * len(widths)
        while sum(widths) > room and max(widths) > 24:
            widths[widths.index(max(widths))] -= 1
    for number, line in enumerate(zip(*texts, strict=True)):
        cells = (_fitted(*cell) for cell in zip(line, widths, numeric, strict=True))
        say("  ".join(cells).rstrip(), bold=bool(header) and number == 0)


def _decimals(values: Sequence[Any]) -> int:
    """Enough for three digits of the largest fraction."""
    largest = max((abs(value) for value in values if type(value) is float), default=1) or 1
    return min(max(2 - math.floor(math.log10(largest)), 0), 6)


def _text(value: Any, decimals: int | None = None) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case Percent():
            return f"{value:.1%}"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:,.{_decimals([value]) if decimals is None else decimals}f}"
        case list():
            return " | ".join(map(_text, value))
        case _:
            return harmless(str(value)).replace("\n", " ")


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    spacing = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in spacing)


def _fitted(text: str, width: int, right: bool) -> str:
    if _width(text) > width:
        text = text[:width]
        while _width(text) >= width:
            text = text[:-1]
        text += "…"
    padding = " " * (width - _width(text))
    return padding + text if right else text + padding


def _print_csv(header: list[str], rows: Sequence[Collection[Any]]) -> None:
    def cell(value: Any) -> Any:
        if isinstance(value, dict | list):
            return json.dumps(value, ensure_ascii=False)
        return guarded(harmless(value)) if isinstance(value, str) else value

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerows(map(cell, row) for row in [header, *rows])
