"""A portal that is always seen whole."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from tagneo.errors import RefusedError
from tagneo.messages import Command, Option
from tagneo.store.catalog import slices_of
from tagneo.store.connection import Connection, Row
from tagneo.store.cypher import writes
from tagneo.store.pending_jobs import finish_next_job
from tagneo.store.reading import PauseRequest, read_consistently
from tagneo.store.scope import Scope, State


class PortalStore(Scope):
    """Runs queries on one portal, never on half of a commit or of an unfinished job.

    Writers use `locked`, and readers use `read`. A lone query does the right one by itself.
    """

    def __init__(self, connection: Connection, name: str, *, restoring: bool = False) -> None:
        super().__init__(connection, name)
        self._restoring = restoring

    @contextmanager
    def locked(self) -> Iterator[None]:
        """A transaction for writing, in which nobody else changes the portal. It may be nested.

        Any pending job is finished first. Keep long computations outside: other writers wait,
        and the server ends the transaction after `LOCK_SECONDS`.
        """
        current = self.connection.current
        if current.transaction and self.name in current.transaction.ready_portals:
            yield
            return
        while True:
            with self.connection.transaction():
                if self._is_ready(self.lock()):
                    assert current.transaction
                    current.transaction.ready_portals.add(self.name)
                    yield
                    return
            self._ready_state()

    def read[T](self, work: Callable[[], T]) -> T:
        """The result of `work`, all of whose queries saw the portal at one moment.

        It takes no lock. If a commit falls into `work`, it runs again, so it must have no side
        effects. Calls may be nested, for other portals too: the outermost one checks them all.
        """
        current = self.connection.current
        if current.transaction:
            with self.locked():
                return work()
        if current.reading is None:
            return read_consistently(self.connection, lambda: self.read(work))
        if self.name not in current.reading:
            current.reading[self.name] = self._ready_state()
        return work()

    def rows(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run a named query: under the portal's lock if it writes, else as a consistent read."""
        if writes(name):
            with self.locked():
                return super().rows(name, **parameters)
        return self.read(lambda: Scope.rows(self, name, **parameters))

    @property
    def state(self) -> State:
        """What the Portal node says, once any pending job is finished."""
        current = self.connection.current
        if current.transaction:
            return self.read(self.read_state)
        if (states := current.reading) is None:
            return self._ready_state()
        state: State = self.read(lambda: states[self.name])
        return state

    def _ready_state(self) -> State:
        with closing(PauseRequest(self.connection)) as pause:
            previous = None
            while not self._is_ready(state := self.state_between_commits()):
                if previous and previous.parent_revision != state.parent_revision:
                    pause.renew([state.root])  # or a slice would never catch up with an import
                finish_next_job(Scope(self.connection, self.name), previous := state)
        return state

    def _is_ready(self, state: State) -> bool:
        if state.restoring and not self._restoring:
            raise RefusedError(
                f"The restoring of “{self.name}” has not finished. Wait for it, or run ",
                Command("restore"),
                " again.",
            )
        return not state.has_pending_job

    @property
    def revision(self) -> int:
        """Rises with every change to the portal's articles or decisions."""
        return self.state.revision

    @property
    def root(self) -> PortalStore:
        """Where decisions and visits are: the parent for a slice, else the portal itself."""
        parent = self.state.parent
        return PortalStore(self.connection, parent) if parent else self

    def refuse_if_slice(self) -> None:
        """A slice is changed only through its parent."""
        if parent := self.state.parent:
            raise RefusedError(
                f"{self.name} is a slice, and follows the articles, decisions and visits of"
                f" {parent}. Make this change there, with ",
                Option("portal", parent),
                ".",
            )

    def catch_up(self) -> None:
        """Finish the jobs of the portal and its slices now, so that Neo4j Browser sees them done.

        Inside a transaction they are left for the next command, which can take them in batches.
        """
        if self.connection.current.transaction:
            return
        for name in (self.name, *slices_of(self.connection, self.name)):
            PortalStore(self.connection, name, restoring=self._restoring)._ready_state()
