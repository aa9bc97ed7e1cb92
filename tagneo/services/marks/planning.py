"""Reads a file of marks, and works out which of them still have something to change.

The portal may have changed since the report was written, and one mark may undo the point of
another. Such a mark is skipped, with the reason, so that it does not hold back the rest.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple

from tagneo.errors import TagneoError
from tagneo.model import Decision, DecisionKind
from tagneo.names import key_of
from tagneo.readers.sources import Origin
from tagneo.readers.tables import Column, Row
from tagneo.report.questions import KINDS
from tagneo.services.comparison_sources import PortalSource
from tagneo.services.lookup import open_portal
from tagneo.services.match_decisions import decided_pairs
from tagneo.services.review import read_marks
from tagneo.store.articles import read_stored
from tagneo.store.connection import Connection
from tagneo.store.edits import read_edits
from tagneo.store.graph import read_tags
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import current_decisions, read_rules

TO_DO, DONE, SKIPPED = "to apply", "applied before", "skipped"
REVERSES = "it reverses a stored decision"

_CELLS_NEEDED = {
    "duplicate": ("portal", "tag", "other"),
    "link": ("portal", "tag", "other"),
    "missing": ("portal", "tag", "id"),
    "match": ("portal", "tag", "other", "other_portal"),
}


class Mark(NamedTuple):
    """An editor's answer to a `report.questions.Question`."""

    kind: str
    yes: bool
    portal: str
    tag: str
    other: str = ""
    other_portal: str = ""
    id: str = ""


class PlannedMark(NamedTuple):
    """A mark with its tags as they will be called, its status, and any problem with it."""

    mark: Mark
    status: str
    problem: str | None = None


class _UnusableMarkError(Exception):
    """A mark cannot be applied, for the reason given."""


def plan_marks(connection: Connection, file: Origin) -> list[PlannedMark]:
    """What becomes of each mark, duplicates first. A faulty row is an error that names it."""
    columns = {name: Column(name) for name in ("question", "portal", "tag")}
    columns |= {name: Column(name, required=False) for name in ("other", "other_portal", "id")}
    portal_named = cache(lambda name: _Portal(PortalStore(connection, name)))
    stored_name = cache(lambda name: portal_named(open_portal(connection, name).name).store.name)
    marks = [_mark(*marked, stored_name) for marked in read_marks(file, columns, "utf-8", "mark")]
    for name in {mark.portal for mark in marks}:
        portal_named(name).look_up_articles([mark.id for mark in marks if mark.portal == name])
    planner = _Planner(portal_named)
    # Merges first of all, since they decide what the other marks' tags are called.
    marks.sort(key=lambda mark: (KINDS.index(mark.kind), mark.kind == "duplicate" and not mark.yes))
    return [planner.plan(mark) for mark in marks]


def _mark(row: Row, yes: bool, stored_name: Callable[[str], str]) -> Mark:
    if (kind := row["question"]) not in KINDS:
        raise row.error(f"“{kind}” is not a question. It must be one of {', '.join(KINDS)}.")
    cells = {name: row[name] for name in _CELLS_NEEDED[kind]}
    if empty := [name for name, cell in cells.items() if not cell]:
        raise row.error(f"“{empty[0]}” is empty. Save the marks from the report again.")
    try:
        for name in cells.keys() & {"portal", "other_portal"}:
            cells[name] = stored_name(cells[name])
    except TagneoError as error:
        raise row.error(error.message) from error
    if cells["portal"] == cells.get("other_portal"):
        raise row.error("a match needs two different portals.")
    return Mark(kind, yes, **cells)


class _Portal:
    """A portal's tags and decisions, as they will be after the marks that are planned so far."""

    def __init__(self, store: PortalStore) -> None:
        store.refuse_if_slice()
        self.store = store
        tags, self._rules, decisions, edits = store.read(
            lambda: (
                read_tags(store),
                read_rules(store),
                current_decisions(store),
                read_edits(store),
            )
        )
        self._names: dict[str, str] = dict(zip(tags.index, tags["tag"], strict=True))
        self.merged: dict[str, str] = {}
        self.decided = {decision.identity for decision in decisions}
        self._pins = [pin for pin in decisions if pin.kind is DecisionKind.PIN]
        self.edits = {(self._rules.target(e.key), e.article, e.change, e.accepted) for e in edits}
        self.articles: set[str] = set()

    def look_up_articles(self, ids: list[str]) -> None:
        self.articles |= read_stored(self.store, sorted(set(ids))).keys()

    def name_of(self, tag: str) -> str:
        """What a tag will be called."""
        if not (name := self._names.get(self._rules.filed_as(tag))):
            raise _UnusableMarkError(f"{self.store.name} has no tag “{tag}” any more")
        while name in self.merged:
            name = self.merged[name]
        return name

    @cached_property
    def parents(self) -> dict[str, str]:
        """Each pinned tag's parent. It is first read once the merges are planned."""
        parents = {}
        for pin in self._pins:
            with suppress(_UnusableMarkError):
                parents[self.name_of(pin.tag)] = self.name_of(pin.other)
        return parents

    def pinned_above(self, tag: str) -> set[str]:
        above = set()
        while (tag := self.parents.get(tag, "")) and tag not in above:
            above.add(tag)
        return above

    def has(self, kind: DecisionKind, tag: str, other: str) -> bool:
        return Decision(kind, tag, other).identity in self.decided

    def has_merged(self, tag: str, other: str) -> bool:
        """Whether the two are one tag already, without the marks."""
        return self._rules.filed_as(tag) == self._rules.filed_as(other)


class _Planner:
    """Takes the marks in turn. Of two that cannot both hold, the first is applied."""

    def __init__(self, portal_named: Callable[[str], _Portal]) -> None:
        self._portal_named = portal_named
        self._claims: dict[tuple[str, ...], object] = {}
        self._match_decisions = cache(
            lambda first, second, kind: decided_pairs(
                PortalSource(portal_named(first).store),
                PortalSource(portal_named(second).store),
                kind,
            )
        )

    def plan(self, given: Mark) -> PlannedMark:
        portal = self._portal_named(given.portal)
        try:
            of_other = self._portal_named(given.other_portal or given.portal)
            other = given.other and of_other.name_of(given.other)
            mark = given._replace(tag=portal.name_of(given.tag), other=other)
            if given.kind == "duplicate" and given.yes and mark.tag == mark.other:
                if portal.has_merged(given.tag, given.other):
                    return PlannedMark(given, DONE)
                raise _UnusableMarkError("other marks merge the two")
            if mark.tag == mark.other and not mark.other_portal:
                raise _UnusableMarkError("the two are merged into one tag")
            if given.kind == "link" and key_of(mark.tag) != key_of(given.tag):
                raise _UnusableMarkError(f"it is merged into “{mark.tag}”, which has its own place")
            self._claim((mark.kind, *mark[2:]), mark.yes, "another mark says the opposite")
            reverses = self._reverses(portal, mark)
            self._take(portal, mark)
            if self._is_stored(portal, mark):
                return PlannedMark(mark, DONE)
            return PlannedMark(mark, TO_DO, REVERSES if reverses else None)
        except _UnusableMarkError as problem:
            return PlannedMark(given, SKIPPED, str(problem))

    def _claim(self, subject: tuple[str, ...], answer: object, problem: str) -> None:
        if self._claims.setdefault(subject, answer) != answer:
            raise _UnusableMarkError(problem)

    def _reverses(self, portal: _Portal, mark: Mark) -> bool:
        """Whether the portal has a decision against the mark, as when the file is an old one."""
        moves = mark.kind == "link" and portal.parents.get(mark.tag, mark.other) != mark.other
        return (mark.yes and moves) or self._is_stored(portal, mark._replace(yes=not mark.yes))

    def _is_stored(self, portal: _Portal, mark: Mark) -> bool:
        """Whether the portal has this very decision. A stored merge is noticed by its names."""
        match mark.kind:
            case "duplicate":
                orders = (mark.tag, mark.other), (mark.other, mark.tag)
                return not mark.yes and any(portal.has(DecisionKind.DISTINCT, *o) for o in orders)
            case "link":
                kind = DecisionKind.PIN if mark.yes else DecisionKind.FORBID
                return portal.has(kind, mark.tag, mark.other)
            case "missing":
                return (key_of(mark.tag), mark.id, "add", mark.yes) in portal.edits
        kind = DecisionKind.MATCH if mark.yes else DecisionKind.MISMATCH
        decided = self._match_decisions(mark.portal, mark.other_portal, kind)
        return (key_of(mark.tag), key_of(mark.other)) in decided

    def _take(self, portal: _Portal, mark: Mark) -> None:
        """Check that the mark can hold, and note its effect on those that follow."""
        if mark.kind == "missing" and mark.id not in portal.articles:
            raise _UnusableMarkError(f"{mark.portal} does not have the article any more")
        match mark.kind, mark.yes:
            case "duplicate", True:
                portal.merged[mark.tag] = mark.other
            case "link", True:
                if mark.tag in portal.pinned_above(mark.other):
                    raise _UnusableMarkError(f"“{mark.other}” is pinned below it")
                subject = "parent", mark.portal, mark.tag
                self._claim(subject, mark.other, "another mark gives it a parent")
                portal.parents[mark.tag] = mark.other
            case "match", True:
                sides = (mark.portal, mark.tag), (mark.other_portal, mark.other)
                for own, (other_portal, other) in (sides, sides[::-1]):
                    if self._claims.get(("matched", *own, other_portal), other) != other:
                        raise _UnusableMarkError("another mark matches one of the two")
                for own, (other_portal, other) in (sides, sides[::-1]):
                    self._claims["matched", *own, other_portal] = other
