"""Tables of page views: a row for each view (GA4, Matomo, Snowplow), or totals."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tagneo.errors import MissingColumnError
from tagneo.messages import Message, Option
from tagneo.readers.dates import order_of
from tagneo.readers.options import DateOrder
from tagneo.readers.sources import Origin, Source
from tagneo.readers.tables import InputTable, open_table
from tagneo.readers.tables.columns import folded, missing
from tagneo.readers.visits.columns import PARSELY, kind_of, wanted_columns
from tagneo.readers.visits.fields import standard_cells
from tagneo.readers.visits.records import SERVER_LOG, Requests, ViewFile, VisitOptions
from tagneo.readers.visits.rows import requests_of
from tagneo.readers.visits.times import instants_of
from tagneo.readers.visits.totals import Totals

_DESCRIBED = "time page visitor address session referrer views event action agent status method"
_STARTS_WITH_DAY_OR_MONTH = re.compile(r"\d\d? ?[-/.]")


def open_view_table(origin: Origin | Source, options: VisitOptions) -> ViewFile:
    """Open a table of page views, whether it has a row for each view or totals."""
    wanted = wanted_columns(options)
    table = open_table(origin, wanted, encoding=options.encoding, sheet=options.sheet)
    found, kind = table.found, kind_of(table.header, table.found)
    if better := _better_options(table, kind, options):
        return open_view_table(origin, better)
    file = ViewFile(table.source, table.format, kind, rejected=table.rejected, unit=table.unit)
    described = {f"{key} column": found[key] for key in _DESCRIBED.split() if key in found}
    file.understood = table.understood | described
    has_visitors = options.visitor_column != "" and found.keys() & {"visitor", "session", "address"}
    order = options.date_order or _date_order(table)
    if "views" in found and not has_visitors:
        source = origin if isinstance(origin, Source) else None
        file.chunks = Totals(table, source, file, options).chunks(order)
    elif not has_visitors and not _is_of_anonymous_views(table, kind):
        raise MissingColumnError(
            Message(
                "a table of visits needs a page, and either a number of views or a visitor and a"
                " time. Name the missing one with ",
                Option("views_column"),
                " or ",
                Option("visitor_column"),
                ".",
            ),
            table.source,
        )
    elif "time" not in found:
        raise missing("time", wanted["time"], table.header, table.source)
    else:
        file.chunks = _views(table, file, options, order)
    return file


def _better_options(table: InputTable, kind: str, options: VisitOptions) -> VisitOptions | None:
    """New options, if the other columns show that a heading has an unusual meaning."""
    found = table.found
    if kind == PARSELY and options.page_column is None and "URL" in table.header:
        return replace(options, page_column="URL")  # its "Post id" need not be the article's id
    if options.views_column is None:
        if "views" not in found and {"event", "event count"} <= found.keys():
            return replace(options, views_column=found["event count"])
        if kind == SERVER_LOG and "address" in found and folded(found.get("views", "")) == "hits":
            return replace(options, views_column="")  # they are a cache's hits
    return None


def _is_of_anonymous_views(table: InputTable, kind: str) -> bool:
    """Whether each row is a view. Rows with only a date are totals whose column was not found."""
    heading = folded(table.found.get("time", ""))
    has_clock = "time" in heading or "stamp" in heading or heading == "ts"
    return has_clock and (kind == SERVER_LOG or "referrer" in table.found)


def _views(
    table: InputTable, file: ViewFile, options: VisitOptions, order: DateOrder | None
) -> Iterator[Requests]:
    for chunk in table.chunks():
        cells = standard_cells(chunk.cells, table.found, file.kind, options)
        yield requests_of(chunk.lines, cells, instants_of(cells["time"], order), file)


def _date_order(table: InputTable) -> DateOrder | None:
    """Whether the day or the month comes first. The table is read twice only if that is unclear."""

    def dates() -> Iterator[str]:
        for number, chunk in enumerate(table.chunks()):
            texts = chunk.cells.get("date", []) + chunk.cells["time"]
            if not number and not any(map(_STARTS_WITH_DAY_OR_MONTH.match, texts)):
                return
            yield from texts

    if "time" not in table.found:
        return None
    order = order_of(dates(), table.source)
    table.rejected.clear()
    return order
