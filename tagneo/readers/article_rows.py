"""The rows of a table as articles, whether each has one row or a row for each of its tags."""

from collections.abc import Iterable
from itertools import repeat

from tagneo.model import Article
from tagneo.readers.article_collector import ArticleCollector
from tagneo.readers.kinds import kind_of
from tagneo.readers.tables import ABSENT
from tagneo.readers.tag_cells import TagColumn, Tags, is_list

type Columns = dict[str, list[str]]

DETAILS = ("date", "title", "section", "url")


def add_rows(
    collector: ArticleCollector,
    lines: list[int],
    columns: Columns,
    tags: TagColumn,
    sections: TagColumn | None,
) -> None:
    """Add an article for each row. `sections` splits a column that holds several categories."""
    given = (_given(columns, role) for role in ("tags", *DETAILS))
    for line, id, cell, day, title, section, url in zip(lines, columns["id"], *given, strict=False):
        try:
            names, kinds = (None, None) if cell is None else tags.read(cell)
            _add(collector, sections, line, id, names, day, title, section, url, kinds)
        except ValueError as error:
            collector.reject(line, str(error))


def add_joined_rows(
    collector: ArticleCollector,
    lines: list[int],
    columns: Columns,
    tags: TagColumn,
    sections: TagColumn | None,
) -> None:
    """Add an article for all the rows of each id, with the last value given for each field."""
    rows_of: dict[str | int, list[int]] = {}
    for row, id in enumerate(columns["id"]):
        rows_of.setdefault(id or row, []).append(row)
    for rows in rows_of.values():
        line, id = lines[rows[0]], columns["id"][rows[0]]
        day, title, section, url = (_last(columns.get(role), rows) for role in DETAILS)
        try:
            names, kinds = _tags_of(columns, rows, tags)
            _add(collector, sections, line, id, names, day, title, section, url, kinds)
        except ValueError as error:
            collector.reject(line, str(error))
        if title and (first := columns["title"][rows[0]]) not in ("", title):
            cells = (columns["tags"][rows[0]],), (columns["tags"][rows[-1]],)
            versions = Article(id, cells[0], title=first), Article(id, cells[1], title=title)
            collector.reading.repeats.append(versions)


def _add(
    collector: ArticleCollector,
    sections: TagColumn | None,
    line: int,
    id: str,
    names: list[str] | None,
    day: str | None,
    title: str | None,
    section: str | None,
    url: str | None,
    kinds: dict[str, str] | None,
) -> None:
    if id.startswith("[") and is_list(id):
        raise ValueError("has a list for its id")
    if sections and section:
        section, names = collector.section_and_tags(sections.read(section)[0], names)
    collector.add(line, id, names, day, title, section, url, kinds)


def _tags_of(columns: Columns, rows: list[int], tags: TagColumn) -> Tags:
    names: list[str] = []
    kinds: dict[str, str] = {}
    for row in rows:
        in_cell, marked = tags.read(columns["tags"][row])
        names += in_cell
        kinds |= marked
        if "kind" in columns and (kind := kind_of(columns["kind"][row])):
            kinds |= dict.fromkeys(in_cell, kind)
    return names, kinds


def _last(cells: list[str] | None, rows: list[int]) -> str | None:
    if cells is None:
        return None
    given = [cells[row] for row in reversed(rows) if cells[row] is not ABSENT]
    return next(filter(None, given), "") if given else None


def _given(columns: Columns, role: str) -> Iterable[str | None]:
    if role not in columns:
        return repeat(None)
    return [None if cell is ABSENT else cell for cell in columns[role]]
