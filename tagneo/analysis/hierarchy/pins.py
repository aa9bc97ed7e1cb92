"""Applying editors' pins to a draft. A tag moves with its branch, and nothing else changes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from tagneo.analysis.hierarchy.building import HierarchyDraft
from tagneo.analysis.hierarchy.choices import LinkReason
from tagneo.analysis.hierarchy.forest import ROOT, Forest, path_to_root
from tagneo.matrices import Ints
from tagneo.model import Decision, DecisionKind


@dataclass(frozen=True, eq=False)
class PinnedHierarchy(Forest):
    """The final hierarchy. `evidence` has a row for each link, as in a draft's `candidates`."""

    evidence: pd.DataFrame


def cyclic_pins(decisions: Iterable[Decision]) -> dict[Decision, list[str]]:
    """The pins that would close a cycle with those before them, each with the names around it."""
    held: dict[str, Decision] = {}
    found = {}
    for pin in (decision for decision in decisions if decision.kind == DecisionKind.PIN):
        chain = [pin]
        while chain[-1].other_key != pin.key and chain[-1].other_key in held:
            chain.append(held[chain[-1].other_key])
        if chain[-1].other_key == pin.key:
            found[pin] = [pin.tag, *(link.other for link in chain)]
        else:
            held.setdefault(pin.key, pin)
    return found


def apply_pins(draft: HierarchyDraft, decisions: Sequence[Decision]) -> PinnedHierarchy:
    """Move the pinned tags under their parents.

    A tag whose parent is forbidden, or is now below it, takes its next candidate if it has one.
    """
    pins, forbidden = _numbered(draft, decisions)
    parents = [pins.get(tag, ROOT) for tag in range(len(draft))]

    def attach(tag: int, parent: int) -> bool:
        if allowed := (tag, parent) not in forbidden and tag not in path_to_root(parent, parents):
            parents[tag] = parent
        return allowed

    # Leaves first: of the links that would close a cycle, the one nearest the top gives way.
    deepest = np.argsort(-draft.depth, kind="stable").tolist()
    displaced = [t for t in deepest if t not in pins and not attach(t, int(draft.parents[t]))]
    candidates = draft.candidates
    options = candidates[candidates["child"].isin(displaced) & (candidates["score"] > 0)]
    for tag, parent in zip(options["child"], options["parent"], strict=True):
        if parents[tag] == ROOT:
            attach(tag, parent)
    final = np.array(parents, dtype=np.int64)
    return PinnedHierarchy(draft.keys, draft.names, final, _evidence(draft, final, list(pins)))


def _numbered(
    draft: HierarchyDraft, decisions: Sequence[Decision]
) -> tuple[dict[int, int], set[tuple[int, int]]]:
    """Each pinned tag's parent, and the forbidden (tag, parent), among the tags that exist."""
    position = draft.position | {"": ROOT}
    present = [r for r in decisions if r.key in position and r.other_key in position]
    clashing = cyclic_pins(present)
    links = [(r.kind, position[r.key], position[r.other_key]) for r in present if r not in clashing]
    # A merge can leave a tag with two pins. The first holds, as it does in `cyclic_pins`.
    pins = {tag: parent for kind, tag, parent in reversed(links) if kind == DecisionKind.PIN}
    return pins, {(tag, parent) for kind, tag, parent in links if kind == DecisionKind.FORBID}


def _evidence(draft: HierarchyDraft, parents: Ints, pinned: list[int]) -> pd.DataFrame:
    """A row for each final link, with the draft's evidence, or with a pin as its reason."""
    children = np.flatnonzero(parents != ROOT)
    links = pd.DataFrame({"child": children, "parent": parents[children]})
    links = links.merge(draft.candidates, how="left", on=["child", "parent"])
    links.loc[links["child"].isin(pinned), ["confidence", "reason"]] = 1.0, LinkReason.PIN.value
    return links
