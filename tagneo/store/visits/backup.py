"""The visits in a backup: counts by article and day, and the register. Nothing about one view."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from tagneo.store.connection import Row
from tagneo.store.portal import PortalStore
from tagneo.store.visits.counts import ARTICLE_COLUMNS, PAGE, VisitCounts
from tagneo.store.visits.format_1 import add_old_moves, add_old_views
from tagneo.store.visits.register import Register, editing_register, read_register, write_register
from tagneo.store.visits.status import read_stamp


def dump_visits(store: PortalStore) -> Iterator[Row]:
    """A portal's visits as records that JSON can hold. The caller sees to a consistent read."""
    if not read_stamp(store):
        return
    yield {"register": vars(read_register(store))}
    counts = VisitCounts(store)
    numbers = counts.first_imports()
    firsts = pd.DataFrame({"article": np.flatnonzero(numbers), "number": numbers[numbers > 0]})
    for kind, pages in (
        ("first_imports", (firsts[start : start + PAGE] for start in range(0, len(firsts), PAGE))),
        ("views", counts.every("views")),
        ("moves", counts.every("moves")),
    ):
        for page in filter(len, pages):
            page = page.sort_values(list(page.columns))
            named = {c: counts.ids[page[c]] for c in page.columns.intersection(ARTICLE_COLUMNS)}
            yield {kind: page.assign(**named).to_dict("list")}


def restore_visits(store: PortalStore, records: Iterable[Row]) -> None:
    """Put the records of a backup, of either format, into a portal that has only its articles."""
    counts = VisitCounts(store)
    for record in records:
        ((kind, content),) = record.items()
        if kind == "register":
            write_register(store, Register.of(content))
        elif kind != "receipts":  # format 1 had those, and they could give readers away
            page = pd.DataFrame(content)
            for column in page.columns.intersection(ARTICLE_COLUMNS):
                page[column] = counts.ids.get_indexer(pd.Index(page[column]))
            with editing_register(store) as register:
                _restore_page(counts, register, kind, page.astype(np.int64))


def _restore_page(counts: VisitCounts, register: Register, kind: str, page: pd.DataFrame) -> None:
    if kind == "first_imports":
        counts.set_first_imports(page["article"].to_numpy(), page["number"].to_numpy())
    elif "series" in page:
        {"views": counts.add_views, "moves": counts.add_moves}[kind](page, register.series)
    else:
        {"views": add_old_views, "moves": add_old_moves}[kind](counts, register, page)
