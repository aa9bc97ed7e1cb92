"""What the readers of page views take and give."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tagneo.matrices import Ints
from tagneo.model import Rejection
from tagneo.readers.options import DateOrder

# What measured the views. A table that shows no sign of its origin is of the kind `TABLE`.
SERVER_LOG, TABLE = "server log", "table"

type Cells = dict[str, list[str]]  # the texts of some rows, by what their column means


@dataclass(frozen=True)
class VisitOptions:
    """Options for reading page views.

    `None` leaves a choice to the reader. An empty column name leaves that column unread.
    """

    visitor_column: str | None = None
    time_column: str | None = None
    page_column: str | None = None
    views_column: str | None = None
    event_column: str | None = None
    referrer_column: str | None = None
    session_column: str | None = None
    period: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    date_order: DateOrder | None = None


class Requests(NamedTuple):
    """Some successful requests by people, as columns of equal length.

    A column is None if the source lacks it, and a text is empty if its row lacks the value.
    A table of totals has `views` and no `visitors`. Where there are both, a row stands for that
    many views by its visitor.
    """

    pages: list[str]  # URLs or article ids
    times: Ints  # microseconds since 1970, in UTC; for a total, when its period starts
    visitors: list[str] | None = None
    views: Ints | None = None
    referrers: list[str] | None = None
    sessions: list[str] | None = None  # these may be unique only within one visitor
    days: Ints | None = None  # how many days each total covers; None if one or part of one
    segments: list[str] | None = None  # a total's other dimensions, such as "device=mobile"


@dataclass
class ViewFile:
    """A file that is being read: `left_out` and `rejected` fill up as `chunks` is used.

    `kind` says what measured the views: `SERVER_LOG`, `TABLE`, or a product such as "GA4".
    """

    source: str
    format: str
    kind: str = TABLE
    chunks: Iterable[Requests] = field(default=(), repr=False)
    understood: dict[str, str] = field(default_factory=dict)
    left_out: Counter[str] = field(default_factory=Counter)
    rejected: list[Rejection] = field(default_factory=list)
    unit: str = "line"  # what the source's row numbers count

    def reject(self, number: int, reason: str) -> None:
        """Record that a line or row was left out, and why."""
        self.rejected.append(Rejection(self.source, f"{self.unit} {number}", reason))
