"""What each kind of table offers, whatever it is stored as."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

type Reject = Callable[[int, str], None]
type Block = tuple[Sequence[int], list[list[str]]]  # row numbers, and a list per column

BLOCK_ROWS = 50_000


class Grid(Protocol):
    """A header and rows of text. Each format of table implements this."""

    format: str
    unit: str  # what row numbers count: line, row or item
    header: list[str]
    understood: dict[str, str]

    def blocks(self, positions: Sequence[int], reject: Reject) -> Iterator[Block]:
        """The rows under the header, as the stripped text of these columns."""
