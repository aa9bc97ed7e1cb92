"""The words or other terms of many texts as numbers, so that each is worked on only once."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING

import numpy as np
import scipy

if TYPE_CHECKING:
    from tagneo.matrices import Ints, Matrix

type Split = Callable[[str], Sequence[str]]


@dataclass(frozen=True, eq=False)
class TermLists:
    """Lists of terms, each in its own order and with its repeats."""

    terms: list[str]  # each distinct term
    numbers: Ints  # all lists end to end, as places in `terms`
    starts: Ints  # where each list starts in `numbers`, and where the last one ends

    @classmethod
    def of(cls, lists: Iterable[Iterable[str]]) -> TermLists:
        """Number the terms in the order in which they first occur."""
        number_of: dict[str, int] = defaultdict(count().__next__)
        numbers, starts = array("q"), array("q", [0])
        for terms in lists:
            numbers.extend(map(number_of.__getitem__, terms))
            starts.append(len(numbers))
        return cls(list(number_of), np.asarray(numbers), np.asarray(starts))

    @classmethod
    def of_texts(cls, texts: Iterable[str], words_of: Split) -> TermLists:
        """The words of each text. No word may span a space."""
        return cls.of(map(str.split, texts)).split(words_of)

    def split(self, parts_of: Split) -> TermLists:
        """The lists with each term replaced by its parts. `parts_of` gets each term once."""
        parts = TermLists.of(map(parts_of, self.terms))
        uses = parts._uses()[self.numbers]
        return TermLists(parts.terms, uses.indices, uses.indptr[self.starts])

    def pairs(self) -> TermLists:
        """Each two neighbours in a list as one term, with a space between them."""
        sizes, width = np.diff(self.starts), max(len(self.terms), 1)
        seconds = np.delete(np.arange(len(self.numbers)), self.starts[:-1][sizes > 0])
        codes = self.numbers[seconds - 1].astype(np.int64) * width + self.numbers[seconds]
        distinct, numbers = np.unique(codes, return_inverse=True)
        words = np.array(self.terms, dtype=object)
        terms = (words + " ")[distinct // width] + words[distinct % width]
        return TermLists(terms.tolist(), numbers, np.searchsorted(seconds, self.starts))

    def matrix(self) -> Matrix:
        """Lists × terms, with a one where a list has a term."""
        matrix = self._uses().copy()
        matrix.sum_duplicates()
        matrix.data[:] = 1
        return matrix

    def _uses(self) -> Matrix:
        """Lists × terms, with an entry for each use, in the list's order."""
        cells = np.ones(len(self.numbers), np.int64), self.numbers, self.starts
        return scipy.sparse.csr_array(cells, shape=(len(self.starts) - 1, len(self.terms)))
