"""Converts the arguments of public methods to what the services take."""

from collections.abc import Iterable
from typing import Protocol, cast

from tagneo.store.portal import PortalStore

type Names = str | Iterable[str]


class PortalLike(Protocol):
    """A `Portal`, described without importing the class, which imports the accessors."""

    store: PortalStore


def store_if_portal[T](value: PortalLike | T) -> PortalStore | T:
    """The store of a `Portal`. Any other value is returned as it is."""
    store = getattr(value, "store", None)
    return store if isinstance(store, PortalStore) else cast(T, value)


def flattened(arguments: Iterable[Names]) -> list[str]:
    """Tags or ids, each given on its own or in a list or a column of a DataFrame."""
    names: list[object] = []
    for one in arguments:
        names.extend(one if isinstance(one, Iterable) and not isinstance(one, str) else [one])
    return list(map(str, names))
