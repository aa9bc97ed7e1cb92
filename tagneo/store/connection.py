"""Queries and transactions on one Neo4j database, with the driver's errors put in plain words."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions

from tagneo.errors import ServerError
from tagneo.messages import Command
from tagneo.model import Address
from tagneo.store.cypher import query, writes

type Row = dict[str, Any]

LOCK_SECONDS = 180  # the server ends a transaction after this long, which frees its locks
RETRY_SECONDS = 30  # long enough for a cluster to elect a leader
BYTES_PER_CHANGE = 150  # of log and store together, for a node, a relationship or a property
_SIGNS_OF_FAILURE = (
    "needs to be restarted",
    "Could not append transaction",
    "Could not apply the transaction",
)


class DiskFullError(ServerError):
    """A transaction was not committed, because the local server's disk has too little room."""


class DatabaseFailedError(ServerError):
    """The server answers, but its database does no more work until it is started again."""


class TimedOutError(ServerError):
    """The server ended a transaction that had reached its time limit, and stored none of it."""


class Host(Protocol):
    """What can be done for a server that runs on this machine."""

    def shortage(self, size: int) -> str | None:
        """Why the disk cannot take `size` more bytes, or None if it can."""

    def abandon(self) -> str:
        """End the server, whose database has failed, and say what the user can do."""


class Transaction:
    """An open transaction, with what it has changed and locked so far."""

    def __init__(self, session: neo4j.Session) -> None:
        self._session = session
        self._begin()

    def _begin(self) -> None:
        self.changes = 0
        self.locked_uids: set[str] = set()
        self.ready_portals: set[str] = set()  # by name: locked, and without a pending job
        self.began = time.monotonic()
        self.opened = self._session.begin_transaction(timeout=LOCK_SECONDS)

    @property
    def is_old(self) -> bool:
        """Whether it has used up so much of its time limit that its work might not fit."""
        return time.monotonic() - self.began > LOCK_SECONDS / 4

    def restart(self) -> None:
        """Roll back, and begin again with the whole time limit."""
        with suppress(exceptions.Neo4jError):  # the server may have ended it already
            self.opened.close()
        self._begin()

    def close(self) -> None:
        """Roll back whatever is not committed."""
        with suppress(exceptions.Neo4jError, exceptions.DriverError):
            self._session.close()

    def rows(self, name: str, parameters: Row) -> list[Row]:
        """Run a named query in this transaction, and return its rows."""
        result = self.opened.run(query(name), parameters)
        rows = _rows(result)
        if name != "portals/lock":  # which stores nothing
            self.changes += _count_changes(result.consume().counters)
        return rows


class _Current(threading.local):
    """What this thread is in the middle of."""

    def __init__(self) -> None:
        self.transaction: Transaction | None = None
        self.reading: dict[str, Any] | None = None  # in `PortalStore.read`: each portal's state


class Connection:
    """Every query goes to the server that takes writes, where locks and projections live."""

    def __init__(self, address: Address, host: Host | None = None) -> None:
        if "@" in address.uri:
            raise ServerError(
                "The server's address must not hold a user or a password."
                " Put them in TAGNEO_USER and TAGNEO_PASSWORD."
            )
        self.address = address
        self.current = _Current()
        self.host = host
        self._failure: str | None = None  # repeated by later queries, so that none hides it
        self._has_answered = False
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        try:
            if not address.uri.startswith(("bolt", "neo4j")) or urlsplit(address.uri).port == 0:
                raise ValueError(address.uri)
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.user, address.password),
                connection_timeout=10,
                max_transaction_retry_time=10,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (exceptions.ConfigurationError, ValueError) as error:
            raise ServerError(
                f"“{address.uri}” is not the address of a Neo4j server."
                " Set TAGNEO_URI to one such as neo4j://localhost:7687."
            ) from error

    def close(self) -> None:
        self._driver.close()

    def rows(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run a query from the cypher folder, in the current transaction or else its own."""
        if transaction := self.current.transaction:
            with self._plain_errors():
                return transaction.rows(name, parameters)
        if writes(name):
            return self.autocommit(query(name), parameters)
        return self._retrying(lambda: self.autocommit(query(name), parameters))

    def autocommit(self, text: str, parameters: Row, timeout: float | None = None) -> list[Row]:
        """Run a statement in a transaction of its own, even while another is open.

        The server commits it without waiting for this process, so it holds no lock for longer
        if the process is suspended.
        """
        with self.session() as session:
            return _rows(session.run(neo4j.Query(text, timeout=timeout), parameters))

    def one(self, name: str, /, **parameters: Any) -> Row:
        """Run a named query that gives exactly one row, and return that."""
        (row,) = self.rows(name, **parameters)
        return row

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit what the block does, or nothing if it fails. Inside another, it joins that one."""
        if self.current.transaction:
            yield
            return
        self.current.transaction = self.begin()
        try:
            with self._plain_errors():
                yield
                self._commit(self.current.transaction)  # `HeadStart` may have replaced it
        finally:
            transaction, self.current.transaction = self.current.transaction, None
            transaction.close()

    def begin(self) -> Transaction:
        """Open a transaction, which the caller must close."""
        with self._plain_errors():
            return Transaction(self._new_session())

    def _commit(self, transaction: Transaction) -> None:
        """Commit, with the locked portals' commit counters odd meanwhile, for readers to see.

        After a failure they stay odd, and the next reader or writer puts them right.
        """
        self.require_room(transaction.changes)
        if not (transaction.changes and transaction.locked_uids):
            transaction.opened.commit()
            return
        counters = self.autocommit(query("commits/begin"), {"uids": list(transaction.locked_uids)})
        transaction.opened.commit()
        with suppress(ServerError):  # the work is stored, and must not be repeated
            self.autocommit(query("commits/end"), {"counters": counters})

    def retried[T](self, work: Callable[[], T]) -> T:
        """Like `transaction`, but `work` runs again after a deadlock or a change of leader."""
        if self.current.transaction:
            return work()

        def attempt() -> T:
            with self.transaction():
                return work()

        return self._retrying(attempt)

    def _retrying[T](self, work: Callable[[], T]) -> T:
        deadline, pause = None, 0.05
        while True:
            try:
                return work()
            except ServerError as error:
                deadline = deadline or time.monotonic() + RETRY_SECONDS
                if not self._is_temporary(error) or time.monotonic() > deadline:
                    raise
            time.sleep(pause)
            pause = min(2 * pause, 2)

    def _is_temporary(self, error: ServerError) -> bool:
        cause = error.__cause__
        if isinstance(cause, exceptions.DriverError) or isinstance(error, DatabaseFailedError):
            # A cluster gets over the loss of a member. The local server or a wrong address do not.
            if self.host or not self._has_answered:
                return False
        elif is_out_of_memory(error):  # the same work would only run out again
            return False
        return (
            isinstance(cause, exceptions.Neo4jError | exceptions.DriverError)
            and cause.is_retryable()
        )

    def require_room(self, changes: int) -> None:
        """Neo4j writes nothing before the commit, and stops working if that finds no room."""
        if changes and self.host and (problem := self.host.shortage(changes * BYTES_PER_CHANGE)):
            raise DiskFullError(
                f"There is too little room to store more. {problem} Then run the command again."
            )

    @contextmanager
    def session(self) -> Iterator[neo4j.Session]:
        """A session of the driver, for statements that are not in the cypher folder."""
        with self._plain_errors(), self._new_session() as session:
            yield session
        self._failure, self._has_answered = None, True

    def _new_session(self) -> neo4j.Session:
        database = self.address.database
        return self._driver.session(database=database, bookmark_manager=self._bookmarks)

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            raise self._explained(error) from error

    def _explained(self, error: exceptions.Neo4jError | exceptions.DriverError) -> ServerError:
        server = f"Neo4j at {self.address.uri}"
        if isinstance(error, exceptions.DriverError):
            if self._failure:
                return ServerError(self._failure)
            return ServerError(
                f"{server} cannot be reached, or stopped answering. Check that it runs (",
                Command("db status"),
                ") and that TAGNEO_URI, if set, is right; then try again.",
            )
        code, message = error.code or "", error.message or ""
        if code.endswith(("Unauthorized", "AuthenticationRateLimit")):
            return ServerError(
                f"{server} refused the password for the user “{self.address.user}”."
                " Check TAGNEO_USER and TAGNEO_PASSWORD."
            )
        if "TransactionTimedOut" in code or code.endswith("LockClientStopped"):
            return TimedOutError(
                f"{server} ended a step of this command, and stored nothing of that step. It does"
                f" so after {LOCK_SECONDS} seconds, so that a suspended command cannot hold up"
                " others. Run the command again."
            )
        if code.endswith("DatabaseNotFound"):
            return ServerError(
                f"{server} has no database “{self.address.database}”. Check TAGNEO_DATABASE."
            )
        if code.endswith("DatabaseUnavailable") or any(s in message for s in _SIGNS_OF_FAILURE):
            advice = self.host.abandon() if self.host else f"Neo4j says: {message}"
            self._failure = (
                f"The database of {server} has stopped working, as it does when a write to its"
                f" disk fails. {advice}"
            )
            return DatabaseFailedError(self._failure)
        return ServerError(f"{server} says: {message}")


def is_out_of_memory(error: ServerError) -> bool:
    """Whether a transaction needed more memory than the server gives it."""
    code = error.__cause__.code if isinstance(error.__cause__, exceptions.Neo4jError) else None
    return (code or "").endswith(("OutOfMemoryError", "TransactionMemoryLimit"))


def _count_changes(counters: neo4j.SummaryCounters) -> int:
    created = counters.nodes_created + counters.relationships_created
    deleted = counters.nodes_deleted + counters.relationships_deleted
    return created + deleted + counters.properties_set


def _rows(result: neo4j.Result) -> list[Row]:
    # Record.data() would walk through every element of the long lists that we collect.
    return [dict(zip(result.keys(), record, strict=True)) for record in result]
