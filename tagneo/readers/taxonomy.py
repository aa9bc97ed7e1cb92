"""Tables about hierarchies: a known taxonomy, pins, and counts of tags from elsewhere."""

import math
import re
from collections.abc import Container
from contextlib import suppress

from tagneo.model import DecisionKind
from tagneo.names import key_of
from tagneo.readers.sources import Origin, Source, is_frame, source_of
from tagneo.readers.tables import Column, Row, read_table

_LINKS = {
    "parent": Column("parent", "broader", "parent tag"),
    "child": Column("child", "narrower", "tag", "child tag"),
}
_TURTLE = re.compile(r"(#.*\n\s*)*(@prefix|@base|(?i:prefix\s+\S*:|base\s+<)|<[^\s>]*>\s+(<|a\s))")
_RULINGS = {"": DecisionKind.PIN, "pin": DecisionKind.PIN, "forbid": DecisionKind.FORBID}


def read_taxonomy(
    origin: Origin, tags: Container[str] = (), encoding: str = "utf-8"
) -> list[tuple[str, str]]:
    """Each (parent, child) of a table or a SKOS file. A tag with no parent has an empty one.

    Of a SKOS concept's labels, one whose key is among `tags` is preferred.
    """
    source, syntax = table_or_rdf(origin, encoding)
    if syntax:
        from tagneo.readers.skos import read_skos

        assert isinstance(source, Source)
        return read_skos(source, syntax, tags)
    return _links(read_table(source, _LINKS))


def table_or_rdf(origin: Origin, encoding: str) -> tuple[Origin | Source, str | None]:
    """What to read, and its RDF syntax ("turtle" or "xml"), which is None for a table."""
    if is_frame(origin):
        return origin, None
    # UTF-8 is the commands' default, which must not overrule what RDF/XML declares.
    source = source_of(origin, None if encoding == "utf-8" else encoding)  # type: ignore[arg-type]
    if _TURTLE.match(source.opening):
        return source, "turtle"
    return source, "xml" if source.opening.startswith("<") else None


def _links(rows: list[Row]) -> list[tuple[str, str]]:
    return [(row["parent"], row["child"]) if row["child"] else ("", row["parent"]) for row in rows]


def read_pins(origin: Origin, encoding: str = "utf-8") -> list[tuple[DecisionKind, Row]]:
    """Each row's `parent` and `child`, and whether to pin that link (the default) or forbid it."""
    wanted = _LINKS | {"ruling": Column("ruling", "action", required=False)}
    rows = read_table(origin, wanted, encoding=encoding)
    for row in rows:
        if row["ruling"].lower() not in _RULINGS:
            raise row.error(f"the ruling is “{row['ruling']}”. Write pin or forbid.")
        if not row["child"]:
            raise row.error("there is no child. Name the tag that the ruling is about.")
    return [(_RULINGS[row["ruling"].lower()], row) for row in rows]


def read_counts(origin: Origin, encoding: str = "utf-8") -> dict[str, float]:
    """A table of tag and count, by key. The counts of one tag's spellings add up."""
    wanted = {
        "tag": Column("tag", "name", "keyword"),
        "count": Column("count", "articles", "hits", "frequency"),
    }
    counts: dict[str, float] = {}
    for row in read_table(origin, wanted, encoding=encoding):
        if row["count"]:
            counts[key_of(row["tag"])] = counts.get(key_of(row["tag"]), 0) + _number(row)
    return counts


def _number(row: Row) -> float:
    with suppress(ValueError):
        if math.isfinite(number := float(row["count"])):
            return number
    raise row.error(f"the count is “{row['count']}”. Write a plain number.")
