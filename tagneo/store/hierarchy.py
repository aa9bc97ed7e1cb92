"""A portal's hierarchy: its PARENT_OF links, and the records of how they were built.

The records are settings of the portal and not cached results, because a hierarchy stays in use
when it is stale:

    settings   the options of the last build
    summary    the `PortalVersion` that it was built from
    draft      the hierarchy before pins, with each tag's candidate parents
    forests    the hierarchy `before` and `after` the last build or pin
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from typing import Any, Literal

import pandas as pd

from tagneo.model import Decision, DecisionKind
from tagneo.store.connection import Row
from tagneo.store.graph import read_tags
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import current_decisions, decide
from tagneo.store.settings import read_setting, write_setting
from tagneo.tag_rules import TAG_RULE_KINDS

type Record = Literal["settings", "summary", "draft", "forests"]
type Headings = dict[str, list[str]]  # each with the names of its tags
_HEADINGS = "navigation headings"
EVIDENCE = ["confidence", "reason", "share"]

type ApplyPins = Callable[[Row, list[Decision]], tuple[pd.DataFrame, Row]]
"""Takes the record of a draft and the pins. Returns the final links, and their forest's record."""


@dataclass(frozen=True)
class PortalVersion:
    """A portal's revision, and a digest of the decisions that affect its hierarchy."""

    revision: int
    decisions: str


def current_version(store: PortalStore) -> PortalVersion:
    """The version that a hierarchy would be built from now."""

    def read() -> PortalVersion:
        decisions = current_decisions(
            store, *TAG_RULE_KINDS, DecisionKind.SECTION, DecisionKind.PIN, DecisionKind.FORBID
        )
        digest = sha256(json.dumps([decision.identity for decision in decisions]).encode())
        return PortalVersion(store.revision, digest.hexdigest())

    return store.read(read)


def built_version(store: PortalStore) -> PortalVersion | None:
    """The version that the stored hierarchy was built from, or None if there is no hierarchy."""
    summary = read_record(store, "summary")
    return summary and PortalVersion(**summary)


def read_record(store: PortalStore, record: Record) -> Any:
    """One of the hierarchy's records, or None if no hierarchy was ever built."""
    return read_setting(store, f"hierarchy {record}")


def write_record(store: PortalStore, record: Record, value: Any) -> None:
    """Replace one of the hierarchy's records."""
    write_setting(store, f"hierarchy {record}", value)


def read_pins(store: PortalStore) -> list[Decision]:
    """The decisions that fix or forbid a tag's parent."""
    return current_decisions(store, DecisionKind.PIN, DecisionKind.FORBID)


def read_placed_tags(store: PortalStore) -> pd.DataFrame:
    """The table of `read_tags`, with each tag's `parent` (a row number, or -1) and the evidence."""
    tags, columns = store.read(lambda: (read_tags(store), store.one("hierarchy/links")))
    links = pd.DataFrame(columns).set_index("child").reindex(tags.index)
    evidence = links[EVIDENCE].astype({"confidence": float, "reason": object, "share": float})
    return tags.assign(parent=tags.index.get_indexer(pd.Index(links["parent"]))).join(evidence)


def save_hierarchy(
    store: PortalStore, version: PortalVersion, settings: Row, draft: Row, apply_pins: ApplyPins
) -> Row:
    """Replace the hierarchy with a new draft, in one transaction. Returns the `forests` record."""
    with store.locked():
        write_record(store, "settings", settings)
        write_record(store, "draft", draft)
        return _write_pinned(store, version, draft, apply_pins)


def change_pins(
    store: PortalStore,
    add: Sequence[Decision],
    remove: Sequence[Decision],
    check: Callable[[list[Decision]], None],
    apply_pins: ApplyPins,
) -> None:
    """Add and remove pins, and move the stored links to match, in one transaction.

    `check` is given the pins as they are before the change, and refuses it by raising an error.
    """
    with store.locked():
        check(read_pins(store))
        built, before = built_version(store), current_version(store)
        decide(store, add, remove)
        if built and built.decisions == before.decisions:  # otherwise the next read rebuilds it
            now = current_version(store)
            # A hierarchy that was stale stays stale.
            version = now if built == before else replace(now, revision=built.revision)
            _write_pinned(store, version, read_record(store, "draft"), apply_pins)


def _write_pinned(
    store: PortalStore, version: PortalVersion, draft: Row, apply_pins: ApplyPins
) -> Row:
    links, forest = apply_pins(draft, read_pins(store))
    _replace_links(store, links)
    forests = {"before": (read_record(store, "forests") or {}).get("after"), "after": forest}
    write_record(store, "forests", forests)
    write_record(store, "summary", asdict(version))
    return forests


def _replace_links(store: PortalStore, links: pd.DataFrame) -> None:
    """`links` has the keys of each `parent` and `child`, and the evidence."""
    store.rows("hierarchy/unlink")
    store.rows("hierarchy/link", links=links[["parent", "child", *EVIDENCE]].to_dict("records"))


def dump_hierarchy(store: PortalStore) -> Row | None:
    """What a backup needs besides the records: the links, and whether they are up to date."""
    if not (summary := read_record(store, "summary")):
        return None
    tags = read_placed_tags(store)
    placed = tags[tags["parent"] >= 0]
    links = placed[EVIDENCE].assign(parent=tags.index[placed["parent"]], child=placed.index)
    state = store.state
    # A slice of the last days holds other articles by the time that it is restored.
    up_to_date = summary["revision"] == state.revision and not state.days
    return {"up_to_date": up_to_date, "links": links.to_dict("list")}


def restore_hierarchy(store: PortalStore, dumped: Row) -> None:
    """Bring back the links of `dump_hierarchy`, once the portal has its tags and its settings.

    A restored portal counts its revisions afresh, so the hierarchy is stale until it is marked.
    """
    with store.locked():
        _replace_links(store, pd.DataFrame(dumped["links"]))
        _set_revision(store, -1)


def mark_up_to_date(store: PortalStore) -> None:
    """Record that the stored hierarchy is that of the portal's present revision."""
    with store.locked():
        _set_revision(store, store.revision)


def _set_revision(store: PortalStore, revision: int) -> None:
    write_record(store, "summary", read_record(store, "summary") | {"revision": revision})


def read_neighbours(store: PortalStore, key: str) -> tuple[dict[str, int], int]:
    """How many articles a tag shares with each neighbour, by key, and how many the portal has."""
    row = store.one("hierarchy/neighbours", key=key)
    return dict(zip(row["keys"], row["shared"], strict=True)), row["articles"]


def read_headings(store: PortalStore) -> Headings:
    """The editor's own headings in the menu. Those of a slice are its parent's."""
    return dict(read_setting(store.root, _HEADINGS) or {})


def change_headings(store: PortalStore, change: Callable[[Headings], Headings]) -> None:
    """Replace the editor's headings with what `change` makes of them."""
    with store.locked():
        store.refuse_if_slice()
        write_setting(store, _HEADINGS, change(read_headings(store)) or None)
