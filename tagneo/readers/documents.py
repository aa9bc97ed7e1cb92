"""JSON and JSON Lines, as the values they hold, and telling them and XML from other text."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from tagneo.errors import InputError
from tagneo.readers.sources import Source
from tagneo.readers.values import text_of

# Comments are no JSON, but the error should say so, not that a column is missing.
_JSON = re.compile(r"""((//|#|```).*\n\s*)*(\{\s*["}]|\[\s*[\[{\]"])""")
_XML = re.compile(r"<(\?xml|!--|!doctype|(\w+:)?(rss|feed|rdf|urlset|sitemapindex|html)\b)", re.I)
_DECODER = json.JSONDecoder(strict=False)
_LAST_COMMA = re.compile(r",\s*[\]}]")
_VISIBLE = re.compile(r"\S")


def is_json(source: Source) -> bool:
    return bool(_JSON.match(source.opening))


def is_xml(source: Source) -> bool:
    return bool(_XML.match(source.opening))


class Document:
    """A JSON file: one value, several one after another, or one on each line."""

    def __init__(self, source: Source) -> None:
        self.source = source
        with source.text() as text:
            top = list(islice(filter(str.strip, text), 3))
        # The first line may be the broken one, and an indented object has no whole line.
        whole = [line[0] in "{[" and _is_json(line) for line in top] if len(top) > 1 else []
        self.by_line = any(whole) and not any(line.rstrip().endswith("[") for line in top[:2])
        self._values = [] if self.by_line else list(self._parse(source.read_text()))

    def values(self, reject: Callable[[int, str], None]) -> Iterator[tuple[int, Any]]:
        """Each top-level value, with its line if there is one on each."""
        if not self.by_line:
            yield from enumerate(self._values, 1)
            return
        with self.source.text() as text:
            for number, line in enumerate(text, 1):
                if not line.isspace():
                    try:
                        yield number, _DECODER.decode(line)
                    except ValueError, RecursionError:
                        reject(number, "is not valid JSON")

    def _parse(self, text: str) -> Iterator[Any]:
        position = 0
        try:
            while start := _VISIBLE.search(text, position):
                value, position = _DECODER.raw_decode(text, start.start())
                yield value
        except json.JSONDecodeError as error:
            raise InputError(_explained(error), self.source.name, error.lineno) from None
        except ValueError, RecursionError:
            problem = "the JSON is nested too deeply, or holds an endless number."
            raise InputError(problem, self.source.name) from None


def _explained(error: json.JSONDecodeError) -> str:
    """A JSON syntax error in plain words, for the faults that come of editing by hand."""
    if error.doc.startswith(("//", "/*", "#", "```"), error.pos):
        return "JSON allows no comments or code fences. Delete this one."
    # Python 3.13 points at the comma, and earlier versions at the bracket.
    if _LAST_COMMA.match(error.doc, max(0, error.doc.rfind(",", 0, error.pos + 1))):
        return "JSON allows no comma before a closing bracket. Delete it."
    return f"this is not valid JSON ({error.msg}, column {error.colno}). Export it again."


def _is_json(line: str) -> bool:
    try:
        _DECODER.decode(line)
    except ValueError, RecursionError:
        return False
    return True


def dig(value: Any, *path: str | int) -> Any:
    """The value at this path of keys and indexes, or None if there is none."""
    try:
        for step in path:
            value = value[step]
    except LookupError, TypeError:
        return None
    return value


def field(item: dict[str, Any], *keys: str) -> str | None:
    """The first text under one of these keys: "" if all are empty, None if there is none."""
    texts = [text_of(item[key]) for key in keys if key in item]
    return next(filter(None, texts), "") if texts else None


def objects(value: Any) -> list[dict[str, Any]]:
    """The objects in what should be a list of them."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
