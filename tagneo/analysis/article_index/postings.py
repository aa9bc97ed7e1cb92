"""Which rows have which terms, to be looked up in either direction."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import TYPE_CHECKING

import numpy as np
import scipy

if TYPE_CHECKING:
    from tagneo.analysis.term_lists import TermLists
    from tagneo.matrices import Floats, Ints, Mask, Matrix


def codes_of(texts: Iterable[str]) -> Ints:
    """A 64-bit hash of each text. An array of these loads far faster than a dictionary."""
    digests = (blake2b(text.encode(errors="replace"), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), dtype=np.int64)


@dataclass(frozen=True, eq=False)
class Postings:
    """A matrix of ones with a column for each term, in the order of the terms' codes."""

    codes: Ints
    by_row: Matrix
    by_term: Matrix  # the transpose
    norms: Floats  # the length of each row as a TF-IDF vector

    @classmethod
    def of(cls, *parts: TermLists) -> Postings:
        """Postings whose rows have the terms of all the parts. A repeated term counts once."""
        terms = (term for part in parts for term in part.terms)
        codes, columns = np.unique(codes_of(terms), return_inverse=True)
        whole = scipy.sparse.hstack([part.matrix() for part in parts], format="csr")
        matrix = _ones(columns[whole.indices], whole.indptr, len(codes))
        matrix.sum_duplicates()
        return cls._of_matrix(codes, matrix.sign())

    @classmethod
    def _of_matrix(cls, codes: Ints, by_row: Matrix) -> Postings:
        by_row.sort_indices()
        by_term = by_row.T.tocsr()
        squares = np.square(
            inverse_frequency(np.diff(by_term.indptr), by_row.shape[0]), dtype=np.float32
        )
        return cls(codes, by_row, by_term, np.sqrt(by_row @ squares + 1))

    def joined(self, other: Postings, rows: Ints) -> Postings:
        """Some rows of both, where those of `other` are numbered after these."""
        new = other.codes[find_codes(self.codes, other.codes) < 0]
        codes = np.insert(self.codes, np.searchsorted(self.codes, new), new)
        parts = [part._with_columns(codes) for part in (self, other)]
        matrix = scipy.sparse.csr_array(scipy.sparse.vstack(parts, format="csr"))[rows]
        used = np.bincount(matrix.indices, minlength=len(codes)) > 0
        columns = (np.cumsum(used, dtype=np.int32) - 1)[matrix.indices]
        return self._of_matrix(codes[used], _ones(columns, matrix.indptr, int(used.sum())))

    def _with_columns(self, codes: Ints) -> Matrix:
        columns = np.searchsorted(codes, self.codes).astype(np.int32)
        return _ones(columns[self.by_row.indices], self.by_row.indptr, len(codes))

    @cached_property
    def sizes(self) -> Ints:
        """The number of rows that have each term."""
        return np.diff(self.by_term.indptr)

    def idf(self, terms: Ints) -> Floats:
        """How rare each term is: its inverse document frequency."""
        return inverse_frequency(self.sizes[terms], len(self.norms))

    def find(self, texts: Iterable[str]) -> Ints:
        """The column of each text, or -1."""
        return find_codes(self.codes, codes_of(texts))

    def known(self, texts: Iterable[str]) -> Ints:
        """The columns of those texts that some row has, each once."""
        columns = self.find(texts)
        return np.unique(columns[columns >= 0])

    def terms_of(self, row: int) -> Ints:
        """The columns of the terms that a row has."""
        return self.by_row.indices[self.by_row.indptr[row] : self.by_row.indptr[row + 1]]

    def rows_with(self, term: int) -> Ints:
        """The rows that have a term, in ascending order."""
        return self.by_term.indices[self.by_term.indptr[term] : self.by_term.indptr[term + 1]]

    def near(self, terms: Ints, row: int, most: int, allowed: Mask | None = None) -> Matrix:
        """Terms × rows, with only the `most` allowed rows of each term that are nearest to `row`.

        The limit keeps the time that a common term takes the same in an archive of any size.
        """
        parts: list[Ints] = [np.zeros(0, dtype=np.int32)]
        for rows in map(self.rows_with, terms):
            rows = rows if allowed is None else rows[allowed[rows]]
            start = max(0, min(int(rows.searchsorted(np.int32(row))) - most // 2, len(rows) - most))
            parts.append(rows[start : start + most])
        return _ones(np.concatenate(parts), np.cumsum([*map(len, parts)]), len(self.norms))

    def match(self, terms: Ints, rows: Matrix, emphasis: Floats | float = 1) -> Floats:
        """Each row's TF-IDF cosine with the terms. `rows` is what `near` gave for them."""
        squares = np.square(self.idf(terms))
        weights = squares * emphasis / np.sqrt(np.sum(squares * np.square(emphasis)) + 1)
        return np.asarray(weights.astype(np.float32) @ rows / self.norms)

    def _vectors(self, rows: Ints) -> Matrix:
        """The rows as TF-IDF vectors of about unit length."""
        matrix = self.by_row[rows]
        matrix.data = self.idf(matrix.indices) / np.repeat(self.norms[rows], np.diff(matrix.indptr))
        return matrix

    def cosines(self, rows: Ints) -> Floats:
        """The similarity of each two of the rows."""
        vectors = self._vectors(rows)
        used, columns = np.unique(vectors.indices, return_inverse=True)
        compact = scipy.sparse.csr_array(
            (vectors.data, columns, vectors.indptr), shape=(len(rows), len(used))
        )
        return np.asarray((compact @ compact.T).toarray())

    def has(self, rows: Ints, terms: Ints) -> Floats:
        """Rows × terms as a dense block of ones and zeros. `terms` are in ascending order."""
        matrix = self.by_row[rows]
        owners = np.repeat(np.arange(len(rows)), np.diff(matrix.indptr))
        columns = find_codes(terms, matrix.indices)
        block = np.zeros((len(rows), len(terms)))
        block[owners[columns >= 0], columns[columns >= 0]] = 1
        return block


def find_codes(ascending: Ints, wanted: Ints) -> Ints:
    """The place of each wanted number among ascending ones, or -1."""
    if not len(ascending):
        return np.full(len(wanted), -1)
    places = np.searchsorted(ascending, wanted).clip(max=len(ascending) - 1)
    return np.where(ascending[places] == wanted, places, -1)


def best(scores: Floats, most: int) -> Ints:
    """The places of the highest positive scores, best first. On a tie the later place wins."""
    places = np.flatnonzero(scores > 0)
    if len(places) > most:
        places = places[scores[places] >= np.partition(scores[places], -most)[-most]]
    return places[np.argsort(scores[places], kind="stable")[::-1][:most]]


def inverse_frequency(sizes: Ints, rows: int) -> Floats:
    """The weight of terms that `sizes` of all the `rows` have."""
    return np.log((rows + 1) / (sizes + 0.5))


def _ones(columns: Ints, starts: Ints, width: int) -> Matrix:
    cells = np.ones(len(columns), np.float32), columns.astype(np.int32), starts.astype(np.int32)
    return scipy.sparse.csr_array(cells, shape=(len(starts) - 1, width))
