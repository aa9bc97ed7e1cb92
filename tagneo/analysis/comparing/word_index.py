"""The words of headlines or names, for finding a topic in a portal that does not tag it."""

from collections.abc import Iterable, Sequence

import numpy as np

from tagneo.analysis.hierarchy.naming import stems_of
from tagneo.analysis.name_similarity.parsing import JOINING
from tagneo.analysis.term_lists import TermLists
from tagneo.matrices import Ints, Mask

_TYPICAL_WORDS = 9
_FEWEST_USES = 3
_TIMES_AS_COMMON = 3  # in a topic's texts as in the others
_LEAST_SURPRISE = 8.0  # uses times the log of that ratio; below it, chance can explain a word


class WordIndex:
    """Which texts contain each word, in the singular or the plural."""

    def __init__(self, contents: Iterable[str]) -> None:
        stems = TermLists.of_texts(
            contents, lambda token: [stem for stem in stems_of(token) if stem not in JOINING]
        )
        self._by_text, self._words = stems.matrix(), stems.terms
        self._by_word, self.size = self._by_text.tocsc(), self._by_text.shape[0]
        self._column = {word: column for column, word in enumerate(self._words)}
        self._uses = np.diff(self._by_word.indptr)

    def count(self, words: Iterable[str]) -> Ints:
        """How many of these words each text has."""
        columns = [self._column[word] for word in set(words) if word in self._column]
        return np.bincount(self._by_word[:, columns].indices, minlength=self.size)

    def containing(self, phrases: Iterable[Sequence[str]]) -> Mask:
        """Which texts have all the words of any of the phrases."""
        found = np.zeros(self.size, dtype=bool)
        for phrase in phrases:
            if words := set(phrase) - JOINING:
                found |= self.count(words) == len(words)
        return found

    def share(self, word: str) -> float:
        """The share of the texts that have the word."""
        return self._uses[self._column[word]] / self.size if word in self._column else 0.0

    def typical(self, inside: Mask) -> dict[str, float]:
        """The words most typical of some of the texts, each with the share of its uses there."""
        uses = np.bincount(self._by_text[inside].indices, minlength=len(self._words))
        size = int(inside.sum())
        elsewhere = (self._uses - uses + 1) / (self.size - size + 1)
        ratio = np.maximum(uses / max(size, 1) / elsewhere, 1)
        surprise = uses * np.log(ratio) * (uses >= _FEWEST_USES) * (ratio >= _TIMES_AS_COMMON)
        found = np.flatnonzero(surprise >= _LEAST_SURPRISE)
        best = found[np.argsort(-surprise[found], kind="stable")[:_TYPICAL_WORDS]]
        return {self._words[word]: float(uses[word] / self._uses[word]) for word in best}

    def rate_in(self, other: WordIndex, words: Iterable[str]) -> float:
        """How common some of our words are in the other's texts, as a median ratio. 0 for none."""
        rates = [other.share(word) / self.share(word) for word in words]
        return float(np.median(rates)) if rates else 0.0
