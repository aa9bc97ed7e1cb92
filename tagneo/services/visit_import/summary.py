"""What an import of visits tells its user."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tagneo.messages import Note, counted
from tagneo.model import Rejection
from tagneo.store.visits.receipts import KEPT_DAYS


class Miss(NamedTuple):
    page: str
    requests: int


class FileRead(NamedTuple):
    source: str
    format: str
    understood: dict[str, str]


@dataclass
class VisitSummary:
    """Of the `requests` for pages, `matched` were for an article, and `added` of those are new.

    A row of a table of totals counts as its number of views. `transitions` are the moves added.
    `notes` say how the files were combined with each other and with earlier imports.
    """

    requests: int = 0
    matched: int = 0
    matched_share: float = 0.0
    added: int = 0
    unchanged: int = 0
    transitions: int = 0
    left_out: dict[str, int] = field(default_factory=dict)
    misses: list[Miss] = field(default_factory=list)
    files: list[FileRead] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    rejected: int = 0
    rejections: list[Rejection] = field(default_factory=list, repr=False)


@dataclass
class AddedCounts:
    """The views and moves that an import has added so far, and what to say about them."""

    views: int = 0
    moves: int = 0
    replaced_moves: int = 0
    late_views: int = 0
    late_days: set[str] = field(default_factory=set)
    overlapping: set[str] = field(default_factory=set)  # sources that describe the same readers
    notes: list[Note] = field(default_factory=list)

    def fill(self, summary: VisitSummary) -> None:
        """Put these counts, and notes on them, into the summary."""
        summary.added, summary.transitions = self.views, self.moves
        summary.unchanged = summary.matched - self.views - self.late_views
        summary.notes += dict.fromkeys(self.notes)
        if self.overlapping:
            summary.notes.append(
                "These sources describe the same readers, so they were not added up: "
                f"{'; '.join(sorted(self.overlapping))}."
                " For each article and day, the largest count stands."
            )
        if self.replaced_moves:
            replaced = counted(self.replaced_moves, "move")
            summary.notes.append(f"Replaced {replaced} stored under the old rule.")
        if self.late_views:
            summary.left_out["late"] = self.late_views
            days = " to ".join(sorted({min(self.late_days), max(self.late_days)}))
            summary.notes.append(
                f"Left out {counted(self.late_views, 'view')} of {days}, which may have been"
                " counted already. Those hours were imported before, and their receipts are gone:"
                f" they last {KEPT_DAYS} days, and no backup holds them. If these are other views,"
                " import all the logs of those days in one command."
            )
