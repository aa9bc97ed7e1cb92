"""Reverting a portal's last import or removal."""

from dataclasses import dataclass
from functools import partial
from itertools import chain

from tagneo.errors import NotFoundError, RefusedError
from tagneo.messages import Command, Option, counted
from tagneo.progress import working
from tagneo.services.portal_files import delete_files
from tagneo.store.connection import Row
from tagneo.store.history import read_runs
from tagneo.store.portal import PortalStore
from tagneo.store.undo import count_visited, is_whole_portal, read_undoable
from tagneo.store.undoing import PARTLY_UNDONE, UNDONE, UndoPlan, begin_undo, finish_undo


@dataclass(frozen=True)
class UndoSummary:
    """What an undo reverted.

    Attributes:
        portal: The portal's name.
        added: Articles that the import had added, and that are gone again.
        updated: Articles that it had changed, and that are as they were.
        removed: Articles that it had removed, and that are back with their visits.
        settings: The names of the settings that are as they were, such as the files' layout.
        dropped: Whether the portal itself is gone, because the import had created it.
        started: When the import began, as in the history.
        sources: What it read: of all of them, if several imports ran at the same time.
    """

    portal: str
    added: int
    updated: int
    removed: int
    settings: list[str]
    dropped: bool
    started: str
    sources: list[str]

    @property
    def run(self) -> str:
        """The import in words."""
        more = f" and {len(self.sources) - 3:,} more" if len(self.sources) > 3 else ""
        sources = ", ".join(self.sources[:3]) + more
        what = "the removal" if sources == "remove" else f"the import of {sources or 'articles'}"
        return f"{what} at {self.started[:10]} {self.started[11:19]} UTC"


def undo(store: PortalStore, *, earlier: bool, force: bool, dry_run: bool) -> UndoSummary:
    """Revert the last run that changed the portal. `Portals.undo` describes the parameters."""
    make_plan = partial(_plan, store, earlier, force)
    if dry_run:
        return _summary(store.name, store.read(make_plan))
    summary = _summary(store.name, plan := begin_undo(store, make_plan))
    if plan.drops_portal:
        delete_files(store.connection, store.name)
    with working("Undoing", summary.added + summary.updated + summary.removed) as advance:
        finish_undo(store, plan, advance)
    return summary


def _plan(store: PortalStore, earlier: bool, force: bool) -> UndoPlan:
    """Find what an undo would revert, and refuse if that could be a mistake or lose visits."""
    store.refuse_if_slice()
    if not (undoable := read_undoable(store)):
        raise NotFoundError(
            f"{store.name} has no import that can be undone. ",
            Command("portals history", store.name),
            " shows what was done.",
        )
    steps, history = undoable[0], read_runs(store)
    runs = [run for run in reversed(history) if run["started"] in {s.run for s in steps}]
    plan = UndoPlan(steps, runs, is_whole_portal(store, steps))
    summary = _summary(store.name, plan)
    if not earlier and _follows_an_undo(plan, history):
        raise RefusedError(
            f"The last import into {store.name} is undone already."
            f" To go further back and undo {summary.run}, add ",
            Option("earlier", True),
            ".",
        )
    if not force and (visited := count_visited(store, steps)):
        raise RefusedError(
            f"Undoing {summary.run} would delete {counted(visited, 'article')} with visits"
            " imported since, so nothing was undone. Importing a corrected file mends articles"
            " and keeps their visits. To undo all the same, add ",
            Option("force", True),
            ".",
        )
    return plan


def _summary(portal: str, plan: UndoPlan) -> UndoSummary:
    changed_articles = {step.run for step in plan.steps if not step.setting}
    sources = (run["sources"] for run in plan.runs if run["started"] in changed_articles)
    return UndoSummary(
        portal,
        added=sum(step.added for step in plan.steps),
        updated=sum(step.updated for step in plan.steps),
        removed=sum(step.removed for step in plan.steps),
        settings=sorted({step.setting for step in plan.steps if step.setting}),
        dropped=plan.drops_portal,
        started=min(changed_articles),
        sources=list(dict.fromkeys(chain.from_iterable(sources))),
    )


def _follows_an_undo(plan: UndoPlan, history: list[Row]) -> bool:
    """Whether a later run is undone already, as when the command is run twice by mistake."""
    latest = max(step.run for step in plan.steps if not step.setting)
    statuses = {run["started"]: run["status"] for run in history}
    if statuses.get(latest) == PARTLY_UNDONE:
        return False
    return any(started > latest and status == UNDONE for started, status in statuses.items())
