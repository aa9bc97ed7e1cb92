"""Which of many texts have which words."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count

from tagneo.matrices import Matrix, incidence_of

Split = Callable[[str], Sequence[str]]


def word_matrix(texts: Iterable[str], words_of: Split) -> tuple[Matrix, list[str]]:
    """A matrix of ones, of texts by words, and its columns' words. No word may span a space."""
    # Headlines repeat themselves, so the costly `words_of` gets only their distinct tokens.
    by_token, tokens = _parts(texts, str.split)
    by_word, words = _parts(tokens, words_of)
    matrix = by_token @ by_word
    matrix.data[:] = 1
    return matrix, words


def _parts(texts: Iterable[str], split: Split) -> tuple[Matrix, list[str]]:
    """A matrix of texts by their distinct parts, with an entry for each use, and those parts."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    sizes, members = [], array("q")
    for parts in map(split, texts):
        sizes.append(len(parts))
        members.extend(map(numbers.__getitem__, parts))
    return incidence_of(sizes, members, len(numbers)), list(numbers)
