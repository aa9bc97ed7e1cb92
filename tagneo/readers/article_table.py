"""A table of articles: which column is which, and whether they hold what they should."""

import re
from dataclasses import replace
from itertools import compress, islice

from tagneo.errors import InputError
from tagneo.messages import Message, Option
from tagneo.model import Layout, Reading
from tagneo.readers import dates
from tagneo.readers.article_cells import clean_cells, clean_ids, is_deleted, is_unpublished
from tagneo.readers.article_collector import ArticleCollector
from tagneo.readers.article_columns import article_columns, own_id_heading, updated_column_layout
from tagneo.readers.article_layout import date_order, tag_layout
from tagneo.readers.article_rows import Columns, add_joined_rows, add_rows
from tagneo.readers.documents import Document
from tagneo.readers.memory import Memory, updated_cell_layout
from tagneo.readers.options import DateOrder, ReadOptions, RowPer
from tagneo.readers.separators import NONE
from tagneo.readers.sources import Origin, Source
from tagneo.readers.tables import ABSENT, InputTable, open_table
from tagneo.readers.tables.columns import folded, missing
from tagneo.readers.tag_cells import TagColumn, is_list

_NAME = re.compile(r"""[^\s\[\]{}()'",;|]""")  # more than an empty list, or separators alone
_ID_ROLES = ("id", "url", "slug")  # the first that a table has gives its ids
_NOT_TEXT = ("Excel workbook", "Parquet", "DataFrame")
_SEARCH_LOG_HEADINGS = ("keyword", "term")
_QUIET_NIGHT = 20  # so many new articles may all be untagged; more is a broken export


def read_article_table(
    origin: Origin | Source | Document, options: ReadOptions, memory: Memory
) -> Reading:
    """Read articles from a table of any format, or from a DataFrame."""
    table = _opened(origin, options, memory.layout)
    roles = _roles(table, options, memory.layout)
    headings = {role: table.found[key] for role, key in roles.items()}
    understood = table.understood | {f"{role} column": name for role, name in headings.items()}
    reading = Reading(table.source, table.format, rejected=table.rejected, understood=understood)
    reading.new_columns = _new_columns(roles, headings, options, memory.layout)
    lines, columns, withdrawn = _published_rows(table, roles, reading)

    found = {key: table.found[key] for key in roles.values()}
    if roles.get("tags") == "section":
        del found["section"]
    layout = updated_column_layout(memory.layout, found, table.header)
    layout = replace(layout, blank=clean_cells(columns, layout.blank))
    if options.encoding and table.format not in _NOT_TEXT:
        layout = replace(layout, encoding=options.encoding)
    order = options.date_order
    if "date" in columns:
        order, layout = date_order(columns["date"], headings["date"], options, layout, reading)
        _require_dates(columns["date"], headings["date"], order, table.source)
    if order:
        understood["date order"] = str(order)

    rows, tags = RowPer.ARTICLE, TagColumn([], NONE)
    if "tags" in columns:
        _require_tags(columns, headings["tags"], memory, table.source)
        rows, tags, shown = tag_layout(columns, headings["tags"], options, memory, table.source)
        layout = updated_cell_layout(layout, shown, options, reading)
        understood["rows"] = "one for each article" + (" and tag" if rows == RowPer.TAG else "")
        if rows == RowPer.ARTICLE or tags.name != NONE:
            understood["separator"] = str(tags)
    else:
        understood["tags column"] = "none, so stored tags stay as they are"
    _note_unused(options, reading, roles, tags)

    collector = ArticleCollector(reading, replace(options, date_order=order), table.unit)
    for id in withdrawn:
        collector.withdraw(id)
    add = add_joined_rows if rows == RowPer.TAG else add_rows
    add(collector, lines, columns, tags, _sections(columns, headings, options))
    reading.layout, reading.row_per_tag = layout, rows == RowPer.TAG
    return collector.finish()


def _opened(origin: Origin | Source | Document, options: ReadOptions, known: Layout) -> InputTable:
    table = open_table(origin, article_columns(options, known), sheet=options.sheet)
    lacks_ids = options.id_column is None and table.found.keys().isdisjoint(_ID_ROLES)
    if lacks_ids and (heading := own_id_heading(table.header)):
        return _opened(origin, replace(options, id_column=heading), known)
    return table


def _roles(table: InputTable, options: ReadOptions, known: Layout) -> dict[str, str]:
    """The found column that serves as the id, as the tags, as the date and so on."""
    found, wanted = table.found, article_columns(options, known)
    roles = {key: key for key in wanted if key in found and key != "slug"}
    if not (id := next((key for key in _ID_ROLES if key in found), None)):
        raise missing("id", wanted["id"], table.header, table.source)
    usual = _usual_id_role(known) or id
    if usual in found and not options.id_column:
        id = usual  # articles known by their URLs stay so when the export gains a column of ids
    if "tags" not in found and options.tags_column is None:
        only_categories = folded(found.get("section", "")) == "categories"
        if only_categories and not options.section_column and "tags" not in known.columns:
            roles["tags"] = roles.pop("section")
        elif len(found) == 1 or len([*filter(None, table.header)]) > len(found):
            # With no unknown column that could hold the tags, the file is meant to have none.
            raise missing("tags", wanted["tags"], table.header, table.source)
    roles.pop("id", None)
    return {"id": id} | roles


def _new_columns(
    roles: dict[str, str], headings: dict[str, str], options: ReadOptions, known: Layout
) -> dict[str, str]:
    """The headings of the ids and tags, if neither an option nor an earlier file named them."""
    tags = folded(headings.get("tags", ""))
    if usual := _usual_id_role(known):
        # A column of ids may be renamed, but a URL or a slug in its place is another kind of id.
        new_id = roles["id"] != usual
        new_tags = tags not in map(folded, known.columns.get("tags", []))
    else:
        new_id = new_tags = roles["id"] == "slug" and tags in _SEARCH_LOG_HEADINGS
    new = {"id": new_id and not options.id_column, "tags": new_tags and not options.tags_column}
    return {role: headings[role] for role in new if new[role] and role in headings}


def _usual_id_role(known: Layout) -> str | None:
    return next((key for key in _ID_ROLES if key in known.columns), None)


def _published_rows(
    table: InputTable, roles: dict[str, str], reading: Reading
) -> tuple[list[int], Columns, list[str]]:
    """The published rows' line numbers and cells (by role), and the ids of the unpublished ones."""
    lines: list[int] = []
    columns: Columns = {role: [] for role in roles}
    for numbers, cells in table.chunks():
        lines += numbers
        for role, key in roles.items():
            columns[role] += cells[key]
    ids = columns["id"] = clean_ids(columns["id"])
    statuses, deletions = columns.pop("status", []), columns.pop("deleted", [])
    unpublished = {row for row, status in enumerate(statuses) if is_unpublished(status)}
    unpublished |= {row for row, cell in enumerate(deletions) if is_deleted(cell)}
    # WordPress's revisions and attachments have the status "inherit".
    left_out = {row for row, status in enumerate(statuses) if status.lower() == "inherit"}
    left_out -= unpublished
    withdrawn = [ids[row] for row in sorted(unpublished)]
    if unpublished:
        last_row = {id: row for row, id in enumerate(ids) if row not in left_out}
        left_out |= {row for row, id in enumerate(ids) if id and last_row.get(id) in unpublished}
    reading.skipped += len(left_out - unpublished)
    left_out |= unpublished
    if table.format in ("CSV", "TSV"):
        for row, cell in enumerate(columns.get("tags", [])):
            if cell is ABSENT and row not in left_out:
                left_out.add(row)
                table.reject(lines[row], "ends before its tags")
    if left_out:
        kept = [row not in left_out for row in range(len(lines))]
        lines = list(compress(lines, kept))
        columns = {role: list(compress(cells, kept)) for role, cells in columns.items()}
    return lines, columns, withdrawn


def _require_tags(columns: Columns, heading: str, memory: Memory, source: str) -> None:
    """Refuse an empty column, unless it is the usual one and the articles are few and new."""
    ids = columns["id"]
    if not ids or any(map(_NAME.search, columns["tags"])):
        return
    usual = heading in memory.layout.columns.get("tags", [])
    if not usual or len(ids) > _QUIET_NIGHT or memory.has_any(ids):
        problem = f"there are no tags in column “{heading}”."
        raise _wrong_column(problem, "tags_column", "import without tags", source)


def _require_dates(cells: list[str], heading: str, order: DateOrder | None, source: str) -> None:
    sample = list(islice(filter(None, cells), 100))
    if len(sample) > 1 and not any(_is_date(text, order) for text in sample):
        if order and all(_is_date(text, None) for text in sample):
            misfit = Message(
                f"dates such as {sample[0][:40]} do not fit ",
                Option("date_order", str(order)),
                ". Leave the option out, or give the other order.",
            )
            raise InputError(misfit, source)
        problem = f"column “{heading}” holds “{sample[0][:40]}” and no dates."
        raise _wrong_column(problem, "date_column", "import without dates", source)


def _wrong_column(problem: str, option: str, without_it: str, source: str) -> InputError:
    remedy = Message("Name the right one with ", Option(option), ", or give ", Option(option, ""))
    return InputError(Message(f"{problem} ", remedy, f" to {without_it}."), source)


def _is_date(text: str, order: DateOrder | None) -> bool:
    try:
        dates.moment_of(text, order)
    except ValueError:
        return False
    return True


def _note_unused(
    options: ReadOptions, reading: Reading, roles: dict[str, str], tags: TagColumn
) -> None:
    """Name each option that was given and can have no effect on this table."""
    no_tags = "tags" not in roles and "it has no column of tags"
    reasons = {
        "sheet": reading.format != "Excel workbook" and "it is no workbook",
        "encoding": reading.format in _NOT_TEXT and "it is no text file",
        "separator": no_tags or (tags.only_lists and "its tags are written as lists"),
        "row_per": no_tags,
        "date_order": "date" not in roles and "it has no column of dates",
        "categories_as_tags": "section" not in roles and "it has no column of sections",
    }
    for option, reason in reasons.items():
        if reason and getattr(options, option):
            no_effect = f" has no effect, since {reason}."
            reading.notes.append(Message(f"{reading.source}: ", Option(option), no_effect))


def _sections(columns: Columns, headings: dict[str, str], options: ReadOptions) -> TagColumn | None:
    """How to split the section column, if it needs more than taking as it is."""
    cells = columns.get("section", [])
    if folded(headings.get("section", "")) == "categories" or any(map(is_list, set(cells))):
        return TagColumn(cells, None)
    return TagColumn([], NONE) if options.categories_as_tags else None
