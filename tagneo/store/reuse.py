"""Lets the parts of a long job, such as a report, share what any of them has read."""

from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Any, Concatenate, cast

from tagneo.store.portal import PortalStore


class _Entry:
    """The last value that one call read, and the portal's version at the time."""

    def __init__(self) -> None:
        self.reading = Lock()  # so that a second thread waits for the value, and does not read too
        self.version: tuple[str, int] | None = None
        self.value: Any = None


class _SharingStore(PortalStore):
    def __init__(self, store: PortalStore) -> None:
        super().__init__(store.connection, store.name)
        self.entries: dict[Hashable, _Entry] = {}


def sharing_reads(store: PortalStore) -> PortalStore:
    """The same portal, on which each `reusable` function reads only once per revision.

    What was read stays in memory as long as the returned store does. Its users get the same
    objects, so none may change them.
    """
    return store if isinstance(store, _SharingStore) else _SharingStore(store)


def reusable[**Arguments, Value](
    read: Callable[Concatenate[PortalStore, Arguments], Value],
) -> Callable[Concatenate[PortalStore, Arguments], Value]:
    """Mark a function whose result depends only on its arguments and the portal's revision."""

    @wraps(read)
    def read_or_reuse(
        store: PortalStore, /, *arguments: Arguments.args, **options: Arguments.kwargs
    ) -> Value:
        # What a transaction reads may yet be rolled back.
        if not isinstance(store, _SharingStore) or store.connection.current.transaction:
            return read(store, *arguments, **options)
        entry = store.entries.setdefault((read, arguments, *options.items()), _Entry())

        def current() -> Value:
            state = store.state
            with entry.reading:
                if entry.version != (version := (state.uid, state.revision)):
                    entry.value, entry.version = read(store, *arguments, **options), version
                return cast(Value, entry.value)

        return store.read(current)

    return read_or_reuse
