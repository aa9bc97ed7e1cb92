"""Finding the wanted columns, and the row that names them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from tagneo.errors import InputError, MissingColumnError
from tagneo.messages import Message, Option

HEADER_WITHIN = 50  # rows from the top
_WORD_BREAK = re.compile(r"[\s_-]+|(?<=[a-z])(?=[A-Z])")


class Column:
    """A wanted column and its usual names, best first. Case, accents and punctuation don't count.

    `chosen` is the name that the user gave with `option`. It replaces the usual names and makes
    the column required; if it is empty, the column is not read. Failing those names, a heading
    is taken that adds only `filler` words to one of them, as "article_link" does to "link".
    """

    def __init__(
        self,
        *names: str,
        required: bool = True,
        chosen: str | None = None,
        option: str = "",
        filler: Sequence[str] = (),
    ) -> None:
        self.names = names if chosen is None else (chosen,) if chosen else ()
        self.required = required if chosen is None else bool(chosen)
        self.chosen, self.option = chosen, option
        self.filler = frozenset(map(folded, filler if chosen is None else ()))
        self._ranks = {folded(name): rank for rank, name in reversed([*enumerate(self.names)])}

    def best_of(self, headings: Iterable[str]) -> str | None:
        """The one of these folded headings that comes first among the column's names."""
        return min(self._ranks.keys() & headings, key=self._ranks.__getitem__, default=None)


type Wanted = Mapping[str, Column]


@lru_cache(maxsize=2**12)
def folded(name: str) -> str:
    """A heading without its case, accents and punctuation, for comparing."""
    letters = unicodedata.normalize("NFKD", name[:200]).casefold()
    return "".join(filter(str.isalnum, letters)) or name.strip()


def positions_in(header: Sequence[str], wanted: Wanted) -> dict[str, int]:
    """Where the wanted columns are. One that the user chose is not also taken for another."""
    at = {folded(name): position for position, name in reversed(list(enumerate(header)))}
    taken = {folded(column.chosen) for column in wanted.values() if column.chosen}
    positions = {}
    for key, column in wanted.items():
        if name := column.best_of(at.keys() if column.chosen else at.keys() - taken):
            exact = column.chosen is not None and column.chosen in header
            positions[key] = header.index(column.chosen) if exact else at[name]
            taken.add(name)
    for key, column in wanted.items():
        if column.filler and key not in positions:
            cores = {_core(header[at[n]], column.filler): at[n] for n in at if n not in taken}
            if name := column.best_of(cores):
                positions[key] = cores[name]
    return positions


@lru_cache(maxsize=2**12)
def _core(heading: str, filler: frozenset[str]) -> str:
    """The heading without its filler words, or nothing if it has none."""
    words = [folded(word) for word in _WORD_BREAK.split(heading[:200])]
    return "" if filler.isdisjoint(words) else "".join(w for w in words if w not in filler)


def fit(header: Sequence[str], wanted: Wanted) -> tuple[bool, int]:
    """How much a row looks like the header: higher is better."""
    found = positions_in(header, wanted)
    return all(key in found for key in wanted if wanted[key].required), len(found)


def header_among(rows: Sequence[Sequence[str]], wanted: Wanted) -> int:
    """The index of the first row that looks like a header; if none does, of the first widest.

    Tags further down may happen to be words such as "time" and "title", so only the next row can
    still beat it, as it does where the first names groups of columns.
    """
    fits = [fit(row, wanted) for row in rows]
    if not any(found for _, found in fits):
        return max(range(len(rows)), key=lambda n: sum(map(bool, rows[n])))
    first = max(range(len(rows)), key=lambda n: capped_header_fit(fits[n]))
    return max(range(len(rows))[first : first + 2], key=fits.__getitem__)


def capped_header_fit(fit: tuple[bool, int]) -> tuple[bool, int]:
    """The `fit` of a row, counting only up to the two names that tell a header from a title."""
    return fit[0], min(fit[1], 2)


def missing(key: str, column: Column, header: Sequence[str], source: str) -> InputError:
    """The error for a table that lacks a wanted column."""
    present = ", ".join(f"“{name[:40]}”" for name in [*filter(None, header)][:30]) or "none"
    if column.chosen:
        return InputError(f"there is no column “{column.chosen}”. Its columns: {present}.", source)
    remedy = (
        Message("Name it with ", Option(column.option))
        if column.option
        else f"Give it the heading “{column.names[0]}”"
    )
    problem = Message(f"found no {key} column among {present}. ", remedy, ".")
    return MissingColumnError(problem, source)
