"""The decisions that apply to a portal. Those of a slice are its parent's."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tagneo.model import Decision, DecisionKind
from tagneo.store.decisions import read_decisions, revised, write_decisions
from tagneo.store.portal import PortalStore
from tagneo.tag_rules import Rules


class Plan[T](NamedTuple):
    """Decisions to record and to forget, and the result to give the caller once that is done."""

    add: Iterable[Decision]
    remove: Iterable[Decision]
    result: T


def read_rules(store: PortalStore) -> Rules:
    """The portal's merges, spellings and ignores."""
    return Rules(read_decisions(store.root))


def current_decisions(store: PortalStore, *kinds: DecisionKind) -> list[Decision]:
    """The decisions of these kinds (or all), naming tags as they are called after merges."""
    decisions = read_decisions(store.root)
    resolved = map(Rules(decisions).resolved, decisions)
    return sorted({d.identity: d for d in resolved if not kinds or d.kind in kinds}.values())


def section_keys(store: PortalStore) -> frozenset[str]:
    """The keys of the tags that are declared to be section tags."""
    return frozenset(decision.key for decision in current_decisions(store, DecisionKind.SECTION))


def decide(
    store: PortalStore, add: Iterable[Decision] = (), remove: Iterable[Decision] = ()
) -> None:
    """Record and forget decisions, all or none, and bring the graph in line with them."""
    decide_as_planned(store, lambda: Plan(add, remove, None))


def decide_as_planned[T](store: PortalStore, plan: Callable[[], Plan[T]]) -> T:
    """Like `decide`, for a change that depends on what is stored: `plan` runs under the lock."""
    with store.locked():
        store.refuse_if_slice()
        add, remove, result = plan()
        before = read_decisions(store)
        write_decisions(store, before, revised(before, add, remove))
    store.catch_up()
    return result


def read_written_tags(store: PortalStore, spellings: list[str]) -> list[list[str]]:
    """The tags, as they were written, of each article that has one of these spellings."""
    return list(store.one("tag_rules/written", spellings=spellings)["articles"])
