"""Reading without a lock: the work is repeated if a commit fell into it.

Neo4j lets a reader see half of a commit. So writers raise a counter before and after each one
(`Connection._commit`), and a reader compares the portal's state before and after its work.
"""

import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from uuid import uuid4

from tagneo.errors import NotFoundError, RefusedError, ServerError
from tagneo.progress import note
from tagneo.store.connection import Connection
from tagneo.store.cypher import query
from tagneo.store.scope import LONGEST_PAUSE, SILENT_SECONDS, Scope, State

MOST_ATTEMPTS = 50


class PauseRequest:
    """A reader's request that writers begin no batch. It expires if the reader is suspended."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._reader: str | None = None
        self._attempt_began = time.monotonic()

    def renew(self, portals: Iterable[str]) -> None:
        """Ask for time enough for the reader's next attempt, going by the one that just failed."""
        self._reader = self._reader or uuid4().hex
        took, self._attempt_began = time.monotonic() - self._attempt_began, time.monotonic()
        self._store(list(portals), seconds=min(2 + 3 * took, LONGEST_PAUSE))

    def close(self) -> None:
        """Withdraw the request, if there is one."""
        if self._reader:
            self._store([], seconds=0)

    def _store(self, portals: list[str], seconds: float) -> None:
        request = {"reader": self._reader, "portals": portals, "seconds": seconds}
        with suppress(ServerError):  # reading is correct without it
            self._connection.autocommit(query("commits/request_pause"), request)


def read_consistently[T](connection: Connection, work: Callable[[], T]) -> T:
    """Run `work` until none of the portals that it read has changed meanwhile.

    `work` enters the state of each portal in `connection.current.reading` before it reads that
    portal. Once it has had to start again, it asks their writers to pause between two batches,
    so that a long import cannot starve it.
    """
    began, told = time.monotonic(), False
    with closing(PauseRequest(connection)) as pause:
        for _ in range(MOST_ATTEMPTS):
            states: dict[str, State] = {}
            connection.current.reading = states
            try:
                result = work()
                if not (changed := _changed(connection, states)):
                    return result
            except Exception:  # half of a commit can cause any error
                if not (changed := _changed(connection, states)):
                    raise
            finally:
                connection.current.reading = None
            if not told and time.monotonic() - began > SILENT_SECONDS:
                note(f"Another command changed “{changed}” while it was read. Reading it again.")
                told = True
            pause.renew({name for state in states.values() for name in (state.name, state.root)})
    raise RefusedError(f"Other commands keep changing “{changed}”. Try again when they have ended.")


def _changed(connection: Connection, states: dict[str, State]) -> str | None:
    """The name of a portal that is no longer in the given state, if there is one."""
    for name, state in states.items():
        with suppress(NotFoundError):
            if Scope(connection, name).read_state() == state:
                continue
        return name
    return None
