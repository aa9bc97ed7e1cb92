"""The tags in a cell: separated by a character, or written as a list in some language."""

import ast
import csv
import json
import re
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from tagneo.readers.article_collector import unescaped
from tagneo.readers.kinds import kind_of
from tagneo.readers.memory import Memory
from tagneo.readers.separators import NONE, character_of, separator_in
from tagneo.readers.tables.columns import folded
from tagneo.readers.values import name_in, text_of

type Tags = tuple[list[str], dict[str, str]]

_BRACKETS = "brackets"
_MALFORMED = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)
_OBJECT = re.compile(r"""\{u?["']\w+["']:""")
_OPENERS = "[{(c"
_LIST = re.compile(
    r"""\[\s*(u?["'{]|\]$|(-?\d+|null|None|nan)\s*(,|\]$))"""  # even if it is cut short
    r"""|\{\s*('.*)?\}$|c?\(\s*["'].*["',]\s*\)$""",
    re.DOTALL,
)
_QUOTED_TAG = re.compile(r'(^|,) ?"([^"]|"")*+" ?(,|$)')
_QUOTED = re.compile(r"""u?("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')""", re.DOTALL)
_ONLY_QUOTED = re.compile(rf"(?:[\s,]|{_QUOTED.pattern})*+", re.DOTALL)
_LONGEST_LIST = 1_000_000  # characters; parsing one as Python takes a hundred times its size


class TagColumn:
    """How a column writes its tags, decided from all of its cells.

    `separator` is the user's choice, and `usual` that of the portal's earlier files. `several`
    counts the cells that are lists or hold the separator.
    """

    def __init__(
        self,
        cells: Iterable[str],
        separator: str | None,
        memory: Memory | None = None,
        usual: str | None = None,
        source: str = "",
    ) -> None:
        filled = list(filter(None, cells))
        plain = [unescaped(cell) for cell in filled if not (cell[0] in _OPENERS and is_list(cell))]
        self.only_lists = bool(filled) and not plain
        self._lists = 2 * len(plain) < len(filled)
        self._bracketed = separator in (None, ",") and _are_bracketed(plain, usual == _BRACKETS)
        if self._bracketed:
            self._separator = ","
        elif separator is not None:
            self._separator = character_of(separator)
        elif self._lists:
            self._separator = ""  # among lists, a bare text is a list of one
        else:
            usual = None if usual == _BRACKETS else usual
            self._separator = separator_in(plain, usual, memory or Memory(), source)
        mark = self._separator
        holding = len(plain) if self._bracketed else sum(mark in c for c in plain) if mark else 0
        self.several = len(filled) - len(plain) + holding

    @property
    def name(self) -> str | None:
        """The separator as the portal remembers it. Quoted lists need none."""
        if self._bracketed:
            return _BRACKETS
        return None if self._lists else self._separator or NONE

    def __str__(self) -> str:
        if self._bracketed or self.only_lists or (self.several and not self._separator):
            return "lists"
        return {"\n": "line break", "\t": "tab", "": NONE}.get(self._separator, self._separator)

    def read(self, cell: str) -> Tags:
        """The names in a cell, and the kinds of those that have one."""
        if cell[:1] in _OPENERS and is_list(cell):
            return _listed_in(cell)
        cell = unescaped(cell[1:-1] if self._bracketed else cell)
        if self._separator == "," and '"' in cell and _QUOTED_TAG.search(cell):
            return next(csv.reader([" ".join(cell.split())], skipinitialspace=True)), {}
        return cell.split(self._separator) if self._separator else [cell], {}


def is_list(cell: str) -> bool:
    """Whether the cell is written as a list in some programming language."""
    return bool(_LIST.match(cell))


def name_in_object(cell: str) -> str:
    """The name in a cell such as {'main': 'A headline'}. Any other text stays as it is."""
    if _OBJECT.match(cell) and len(cell) <= _LONGEST_LIST:
        with suppress(*_MALFORMED):
            thing = json.loads(cell) if cell[1] == '"' else _literal(cell)
            return name_in(thing) if isinstance(thing, dict) else cell
    return cell


def _are_bracketed(cells: list[str], as_usual: bool) -> bool:
    """Whether these are lists without quotes: [a, b] from Spark, {a,"b, c"} from PostgreSQL."""
    enclosed = all(cell[0] + cell[-1] in ("[]", "{}") and "]" not in cell[:-1] for cell in cells)
    return enclosed and any(as_usual or "," in cell or cell[0] == "{" for cell in cells)


def _listed_in(cell: str) -> Tags:
    """The names in a JSON, Python, NumPy or R list, and the kinds of those that have one."""
    if len(cell) > _LONGEST_LIST:
        raise ValueError(f"the list of tags is longer than {_LONGEST_LIST:,} characters")
    try:
        items = _items(cell)
    except _MALFORMED:
        raise ValueError(f"the list of tags “{cell[:30]}…” is malformed or cut short") from None
    return named(items)


def named(items: Sequence[Any]) -> Tags:
    """The names in a list of texts or of objects, and the kinds of those that have one."""
    names, kinds = [], {}
    for item in items:
        if not isinstance(item, dict):
            names.append(text_of(item))
        elif _is_topic(item):
            name, mark = name_in(item), text_of(item.get("kind") or item.get("type"))
            # The New York Times writes {"name": "persons", "value": "Doe, Jane"}.
            if "value" in item and (name.lower() == "subject" or kind_of(name)):
                name, mark = text_of(item["value"]), name
            names.append(name)
            if kind := kind_of(mark):
                kinds[name] = kind
    return names, kinds


def _is_topic(tag: dict[Any, Any]) -> bool:
    """False for Ghost's internal tags, and for the Guardian's contributors, tones and so on."""
    guardian = "webTitle" in tag and folded(str(tag.get("type", "keyword"))) != "keyword"
    internal = tag.get("visibility") == "internal"
    return not (guardian or internal)


def _items(cell: str) -> list[Any]:
    try:
        items = json.loads(cell, strict=False)
    except ValueError:
        inside = cell.removeprefix("c")[1:-1]
        if cell[-1] in "])}" and _ONLY_QUOTED.fullmatch(inside):
            # Not as Python: it would join NumPy's ['a' 'b'] into 'ab'.
            return [
                _literal(text) if "\\" in text else text[1:-1] for text in _QUOTED.findall(inside)
            ]
        items = _literal(re.sub(r"(?<=[\[ ])nan(?=[,\]])", "None", cell))
    return [items] if isinstance(items, dict | str) else list(items)


def _literal(text: str) -> Any:
    with warnings.catch_warnings(action="ignore"):
        return ast.literal_eval(text)
