"""From logs and tables to stored counts of views and moves."""

from typing import Any

from tagneo.errors import TooLittleDataError, UsageError
from tagneo.messages import Command, Option
from tagneo.readers.sources import Origin
from tagneo.readers.visits import VisitOptions, open_views
from tagneo.services.file_contents import ARTICLES, pointing_out
from tagneo.services.visit_import.events import count_views
from tagneo.services.visit_import.reading import read_files
from tagneo.services.visit_import.summary import AddedCounts, VisitSummary
from tagneo.services.visit_import.totals import count_totals
from tagneo.services.visits import notes_on_moves
from tagneo.store.graph import read_tagging
from tagneo.store.portal import PortalStore
from tagneo.store.visits.counts import VisitCounts


def import_visits(
    store: PortalStore,
    *origins: Origin,
    timeout: float | None = None,
    source: str | None = None,
    part: str | None = None,
    **options: Any,
) -> VisitSummary:
    """Count the views and moves in files or DataFrames. `timeout` is in minutes.

    `options` are the fields of `VisitOptions`. Every file is read before anything is written,
    since a visitor's views may lie anywhere in any of them. A run that is cut short is finished by
    the next.
    """
    if timeout is not None and not timeout > 0:
        raise UsageError(Option("timeout"), " takes a number of minutes above 0.")
    store.refuse_if_slice()
    articles = read_tagging(store, "id", "url").details
    if articles.empty:
        raise TooLittleDataError(
            f"{store.name} has no articles to match views to. Run ", Command("import"), " first."
        )
    files = open_views(origins, VisitOptions(**options))
    with pointing_out(ARTICLES):
        read = read_files(files, articles, store.name, source)
    counts = store.read(lambda: VisitCounts(store, articles["id"]))
    outcome = AddedCounts()
    for name, logs in read.logs.items():
        count_views(counts, name, logs, timeout and timeout * 60, outcome)
    for export in read.exports:
        count_totals(counts, export, part, outcome)
    outcome.fill(read.summary)
    read.summary.notes += notes_on_moves(store)
    return read.summary
