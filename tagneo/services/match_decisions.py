"""Editors' decisions on whether a tag of one portal is the same as a tag of another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tagneo.model import Decision, DecisionKind
from tagneo.names import key_of
from tagneo.services.comparison_sources import ComparisonSource
from tagneo.services.review import MarkedPair
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import current_decisions, decide


class _StoredDecision(NamedTuple):
    store: PortalStore
    decision: Decision
    keys: tuple[str, str]  # in the first source and in the second, after merges


def decided_pairs(
    first: ComparisonSource, second: ComparisonSource, kind: DecisionKind
) -> set[tuple[str, str]]:
    """The pairs of keys that have a decision of this kind, whichever portal stores it."""
    return {found.keys for found in _stored(first, second) if found.decision.kind is kind}


def save_marks(
    first: ComparisonSource, second: ComparisonSource, marked: Sequence[MarkedPair]
) -> None:
    """Store the marked pairs as decisions, in place of the earlier ones that they contradict."""
    matched = _matched_tags(marked)
    pairs = {(key_of(pair.tag), key_of(pair.other)) for pair in marked}
    contradicted = [
        (store, decision)
        for store, decision, keys in _stored(first, second)
        if keys in pairs
        or (decision.kind is DecisionKind.MATCH and not matched.isdisjoint(enumerate(keys)))
    ]
    new = [
        (DecisionKind.MATCH if p.same else DecisionKind.MISMATCH, p.tag, p.other) for p in marked
    ]
    if first.decision_store:
        added = [Decision(kind, tag, other, second.name_in_decisions) for kind, tag, other in new]
    else:
        added = [Decision(kind, other, tag, first.name_in_decisions) for kind, tag, other in new]
    for store in filter(None, (first.decision_store, second.decision_store)):
        decide(store, added, remove=[old for holder, old in contradicted if holder is store])
        added = []  # the new decisions are stored in the first portal only


def _matched_tags(marked: Sequence[MarkedPair]) -> set[tuple[int, str]]:
    """The column (0 or 1) and key of each tag in a row marked yes. Two such rows are an error."""
    matched: dict[tuple[int, str], MarkedPair] = {}
    for pair in (pair for pair in marked if pair.same):
        for column, name in enumerate((pair.tag, pair.other)):
            if (earlier := matched.setdefault((column, key_of(name)), pair)) is not pair:
                raise pair.row.error(
                    f"line {earlier.row.line} matches “{name}” already, and a tag has one match."
                    " Clear a mark, or merge the tags that are the same."
                )
    return set(matched)


def _stored(first: ComparisonSource, second: ComparisonSource) -> Iterator[_StoredDecision]:
    """Every match decision between the two sources."""
    for own, other, swapped in ((first, second, False), (second, first, True)):
        if store := own.decision_store:
            for decision in current_decisions(store, DecisionKind.MATCH, DecisionKind.MISMATCH):
                if decision.other_portal == other.name_in_decisions:
                    keys = decision.key, other.rules.target(decision.other_key)
                    yield _StoredDecision(store, decision, keys[::-1] if swapped else keys)
