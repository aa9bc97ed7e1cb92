"""Review tables: proposals that an editor marks "yes" or "no" in a spreadsheet."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from tagneo.errors import InputError, NotFoundError, RefusedError
from tagneo.exports import TABLE_SUFFIXES
from tagneo.exports.tables import write_table
from tagneo.files import PathLike
from tagneo.messages import Option, Part
from tagneo.names import key_of
from tagneo.readers.sources import Origin
from tagneo.readers.tables import Column, Row, read_table
from tagneo.services.outputs import check_output

_MARK = "same"
_APPLY = Option("apply")
_YES = ("yes", "y", "x", "1", "true", "ok", "same", "merge", "ja", "oui", "si", "sí", "sim", "✓")
_NO = ("no", "n", "0", "false", "different", "nein", "nee", "non", "não", "nao", "✗")

type Finder = Callable[[str], str]
"""Gives the present name of a tag, or raises `NotFoundError`."""


class MarkedPair(NamedTuple):
    """A marked row: its two tags by their present names, and whether they are the same."""

    tag: str
    other: str
    same: bool
    row: Row


def write_review(
    rows: pd.DataFrame, path: PathLike, mark: str = _MARK, apply: Part = _APPLY
) -> None:
    """Write the rows behind an empty column `mark`. A marked file is never overwritten.

    `apply` is the option or command that reads the marks.
    """
    headings = [mark, *rows.columns]
    check_output(path, TABLE_SUFFIXES, headings)
    if _has_marks(path, mark):
        raise RefusedError(
            f"{path} already has marks, so it was not overwritten. Use them with ",
            apply,
            ", or choose another name.",
        )
    write_table(rows.round(2).assign(**{mark: ""})[headings], path)


def _has_marks(path: PathLike, mark: str) -> bool:
    for encoding in ("utf-8", "cp1252", "utf-16") if Path(path).expanduser().is_file() else ():
        with suppress(InputError):
            rows = read_table(path, {mark: Column(mark)}, encoding=encoding)
            return any(row[mark] for row in rows)
    return False


def read_marks(
    table: Origin, columns: dict[str, Column], encoding: str, mark: str = _MARK
) -> list[tuple[Row, bool]]:
    """The marked rows of a review table, each with whether its mark says yes."""
    rows = read_table(table, {mark: Column(mark), **columns}, encoding=encoding)
    if not (marked := [row for row in rows if row[mark]]):
        problem = f"no row is marked. Write yes or no in the column “{mark}”."
        raise InputError(problem, rows[0].source if rows else "")
    for row in marked:
        if key_of(row[mark]) not in _YES + _NO:
            raise row.error(
                f"“{row[mark]}” is not a mark. Write yes or no, or leave the cell empty."
            )
    return [(row, key_of(row[mark]) in _YES) for row in marked]


def read_review(
    table: Origin, columns: tuple[Column, Column], finders: tuple[Finder, Finder], encoding: str
) -> list[MarkedPair]:
    """Read the marked rows of a review table. A faulty row raises an error that names its line.

    `columns` are the two that hold tags, and `finders` look up the tags of each.
    """
    pairs: dict[tuple[str, str], MarkedPair] = {}
    for row, same in read_marks(table, {"tag": columns[0], "other": columns[1]}, encoding):
        pair = _marked_pair(row, same, finders)
        earlier = pairs.setdefault((pair.tag, pair.other), pair)
        if earlier.same != pair.same:
            raise row.error(f"line {earlier.row.line} says the opposite. Clear one of the marks.")
    return list(pairs.values())


def _marked_pair(row: Row, same: bool, finders: tuple[Finder, Finder]) -> MarkedPair:
    if not (row["tag"] and row["other"]):
        raise row.error("a marked row needs two tags. Fill in the other, or clear the mark.")
    try:
        return MarkedPair(finders[0](row["tag"]), finders[1](row["other"]), same, row)
    except NotFoundError as error:
        raise InputError(error.message, row.source, row.line) from error
