"""Converts between the analysis's forests and the plain records that the store holds."""

import numpy as np
import pandas as pd

from tagneo.analysis.hierarchy.building import HierarchyDraft
from tagneo.analysis.hierarchy.forest import Forest
from tagneo.analysis.hierarchy.pins import apply_pins
from tagneo.analysis.hierarchy.settings import Settings
from tagneo.matrices import texts
from tagneo.model import Decision
from tagneo.store.connection import Row
from tagneo.store.hierarchy import read_placed_tags, read_record
from tagneo.store.portal import PortalStore


def last_settings(store: PortalStore) -> Settings | None:
    """The options of the last build, or None if there has been none."""
    record = read_record(store, "settings")
    return record and Settings(**record)


def read_hierarchy(store: PortalStore) -> tuple[Forest, pd.DataFrame]:
    """The portal's present tags as PARENT_OF links them, and their counts and evidence by key."""
    tags = read_placed_tags(store)
    keys, names = tags.index.to_numpy(dtype=object), tags["tag"].to_numpy(dtype=object)
    return Forest(keys, names, tags["parent"].to_numpy()), tags


def read_draft(store: PortalStore) -> HierarchyDraft:
    """The result of the last build, before pins were applied."""
    return _draft_of(read_record(store, "draft"))


def draft_record(draft: HierarchyDraft) -> Row:
    """A draft as values that JSON can hold."""
    return _forest_record(draft) | {
        "candidates": {column: values.tolist() for column, values in draft.candidates.items()},
        "left_out": draft.left_out.tolist(),
    }


def pinned_links(record: Row, pins: list[Decision]) -> tuple[pd.DataFrame, Row]:
    """Apply pins to a draft's record. Returns the links, by key, and the record of their forest."""
    pinned = apply_pins(_draft_of(record), pins)
    ends = {end: pinned.keys[pinned.evidence[end]] for end in ("parent", "child")}
    return pinned.evidence.assign(**ends), _forest_record(pinned)


def before_and_after(forests: Row) -> tuple[Forest | None, Forest]:
    """The two hierarchies of a `forests` record. Before the first build there was none."""
    return forests["before"] and _forest_of(forests["before"]), _forest_of(forests["after"])


def _forest_record(forest: Forest) -> Row:
    return {field: getattr(forest, field).tolist() for field in ("keys", "names", "parents")}


def _forest_of(record: Row) -> Forest:
    parents = np.array(record["parents"], dtype=np.int64)
    return Forest(texts(record["keys"]), texts(record["names"]), parents)


def _draft_of(record: Row) -> HierarchyDraft:
    forest, left_out = _forest_of(record), np.array(record["left_out"], dtype=bool)
    types = {"child": int, "parent": int, "reason": str}
    candidates = pd.DataFrame(record["candidates"]).astype(types)
    return HierarchyDraft(forest.keys, forest.names, forest.parents, candidates, left_out)
