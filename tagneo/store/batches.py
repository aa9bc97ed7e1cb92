"""Splits a large job into transactions that fit in the server's memory."""

from collections.abc import Callable, Iterable, Sequence

from tagneo.errors import ServerError
from tagneo.store.connection import Connection, TimedOutError, is_out_of_memory

# Large batches rewrite fewer weights. One of this size fits in a heap of 2 GB.
RELATIONSHIPS_PER_BATCH = 450_000
NODE_COST = 3  # what a node and its index entry take, in relationships


class Batches:
    """The transactions of one job, which get smaller whenever one runs out of memory or time.

    An item's cost is about the number of relationships that it creates, changes or deletes, and
    `limit` is what the items of one transaction may cost together.
    """

    def __init__(self, connection: Connection, limit: int | None = None) -> None:
        self.limit = limit or RELATIONSHIPS_PER_BATCH
        self._connection = connection
        self._cost = self.limit  # of the batch under way

    def run[T](
        self, items: Sequence[T], costs: Sequence[int], work: Callable[[Sequence[T]], object]
    ) -> None:
        """Call `work` with successive parts of `items`, each in a transaction of its own."""
        done = 0

        def next_part() -> int:
            count = self.fit(costs[index] for index in range(done, len(items)))
            work(items[done : done + count])
            return count

        while done < len(items):
            done += self.commit(next_part)

    def fit(self, costs: Iterable[int]) -> int:
        """How many of the next items belong in this batch: at least one, if there is any."""
        fitting = self.fitting(costs)
        self._cost = sum(fitting) if len(fitting) > 1 else 0  # a single item cannot be split
        return len(fitting)

    def fitting(self, costs: Iterable[int]) -> list[int]:
        """The costs of the next items that would fit in a batch, without beginning that batch."""
        taken: list[int] = []
        total = 0
        for cost in costs:
            if (total := total + cost) > self.limit and taken:
                break
            taken.append(cost)
        return taken

    def commit[T](self, work: Callable[[], T]) -> T:
        """Run `work` in a transaction, and again with half the limit if memory or time runs out.

        `work` takes its size from `fit` or `limit`. Inside another transaction it runs only once.
        """
        if self._connection.current.transaction:
            return work()
        while True:
            self._cost = self.limit
            try:
                return self._connection.retried(work)
            except TimedOutError:  # this process was suspended, or the server is very slow
                if self.limit <= 1:
                    raise
                self.limit = max(self._cost // 2, 1)
            except ServerError as error:
                if not is_out_of_memory(error):
                    raise
                if self._cost <= 1:
                    raise ServerError(
                        "Neo4j has too little memory for even the smallest step of this job."
                        " Raise its heap or `dbms.memory.transaction.total.max`, or wait for its"
                        " other work to end, and run the command again."
                    ) from error
                self.limit = self._cost // 2
