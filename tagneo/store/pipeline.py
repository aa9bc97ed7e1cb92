"""Two ways to keep Python and the server busy at the same time while writing."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Self

from tagneo.errors import ServerError
from tagneo.store.connection import Connection, Row, Transaction
from tagneo.store.scope import Scope


class Pipeline:
    """Runs queries in order, in the current transaction, on a thread of its own.

    Nothing else may use the transaction until the block has ended.
    """

    def __init__(self, portal: Scope) -> None:
        current = portal.connection.current
        self._portal = portal
        self._sent: list[Future[list[Row]]] = []
        self._thread = ThreadPoolExecutor(
            1, initializer=setattr, initargs=(current, "transaction", current.transaction)
        )

    def send(self, name: str, /, **parameters: Any) -> Future[list[Row]]:
        """Queue a named query, and do not wait for it."""
        self._sent.append(self._thread.submit(self._portal.rows, name, **parameters))
        return self._sent[-1]

    def one(self, name: str, /, **parameters: Any) -> Row:
        """Queue a named query, wait for it, and return its one row."""
        return self.send(name, **parameters).result()[0]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self._thread.shutdown(cancel_futures=failure is not None)
        for query in self._sent:  # the first to fail is the cause of any later failure
            if not query.cancelled():
                query.result()


class HeadStart[T]:
    """Begins the next transaction on another thread, while the current one commits.

    Call either `take_over` or `discard` afterwards.
    """

    def __init__(self, connection: Connection, work: Callable[[], T]) -> None:
        def begin() -> tuple[Transaction, T]:
            connection.current.transaction = transaction = connection.begin()
            try:
                return transaction, work()
            except BaseException:
                transaction.close()
                raise

        self._connection = connection
        thread = ThreadPoolExecutor(1)
        self._begun = thread.submit(begin)
        thread.shutdown(wait=False)

    def take_over(self) -> T | None:
        """Continue its transaction in place of this thread's, which must not have done anything.

        Returns the result of its work, or None if the server refused that.
        """
        try:
            transaction, result = self._begun.result()
        except ServerError:
            return None
        current = self._connection.current
        assert current.transaction
        current.transaction.close()
        current.transaction = transaction
        return result

    def discard(self) -> None:
        """Roll its transaction back."""
        if not self._begun.exception():
            self._begun.result()[0].close()
