"""SAME_AS: the accepted matches between the tags of two portals."""

from collections.abc import Iterable

from tagneo.model import Decision, DecisionKind
from tagneo.store.portal import PortalStore
from tagneo.store.scope import Scope

type Match = tuple[str, str, str, float]
"""The key in each portal, the reason and the confidence."""


def read_matches(store: PortalStore, other: PortalStore) -> list[Match]:
    """The stored matches between two portals, with the key in `store` first."""
    return sorted(map(tuple, store.one("matches/between", other=other.name)["matches"]))


def read_all_matches(store: PortalStore) -> dict[str, list[Match]]:
    """The portal's matches, by the name of the other portal."""
    return {row["other"]: sorted(map(tuple, row["matches"])) for row in store.rows("matches/all")}


def read_rulings_elsewhere(portal: Scope) -> list[Decision]:
    """The match decisions about this portal that other portals store, with its own tag first."""
    rulings = portal.one("matches/rulings_elsewhere")["rulings"]
    return sorted(Decision(DecisionKind(kind), *names) for kind, *names in rulings)


def write_matches(store: PortalStore, other: PortalStore, matches: Iterable[Match]) -> None:
    """Replace all the stored matches between two portals.

    The direction of the links and the order of the locks follow the portals' names, so swapping
    the arguments changes nothing and cannot deadlock.
    """
    if other.name < store.name:
        write_matches(other, store, [(match[1], match[0], *match[2:]) for match in matches])
        return
    rows = [
        {"key": key, "other_key": other_key, "reason": reason, "confidence": confidence}
        for key, other_key, reason, confidence in matches
    ]
    with store.locked(), other.locked():
        store.rows("matches/delete", other=other.name)
        store.rows("matches/create", other=other.name, matches=rows)
