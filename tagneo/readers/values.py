"""The text of a typed value: 17 and never 17.0, a day as YYYY-MM-DD, a list as JSON."""

import json
from collections.abc import Mapping
from datetime import date, datetime, time
from typing import Any


class _Absent(str):
    """An empty cell that can be told from the others by identity."""


ABSENT = _Absent()  # the row has no such cell at all, as when a JSON object lacks the key

_NAME_KEYS = "name webtitle title label term tag rendered main text displayname keyword value slug"


def text_of(value: Any) -> str:
    """A cell's value as text. A missing one is empty, and 3.0 is "3"."""
    if isinstance(value, str):
        return value.strip() if value else value
    if value is None:
        return ""
    if isinstance(value, float):
        return "" if value != value else str(int(value)) if value.is_integer() else str(value)
    if isinstance(value, date):
        midnight = isinstance(value, datetime) and value.timetz() == time()
        return value.isoformat()[: 10 if midnight else None]
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape").strip()
    return _text_of_nested(value.tolist() if hasattr(value, "tolist") else value)


def _text_of_nested(value: Any) -> str:
    if isinstance(value, Mapping):
        return name_in(value)
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    if isinstance(value, list | tuple):
        return json.dumps(value, ensure_ascii=False, default=text_of, skipkeys=True)
    return str(value)


def name_in(thing: Mapping[Any, Any]) -> str:
    """What an object such as {"id": 7, "name": "Nature"} is called."""
    fields = {str(key).lower().replace("_", ""): value for key, value in thing.items()}
    return next(filter(None, (text_of(fields.get(key)) for key in _NAME_KEYS.split())), "")
