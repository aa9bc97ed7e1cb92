"""Which words are real, learnt from the portal itself so that it works in any language."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain

from tagneo.analysis.name_similarity.parsing import ParsedName, accented_words, words_of
from tagneo.analysis.name_similarity.plurals import Endings, endings_for, singulars


class Lexicon:
    """How often each word is used in some tags' names, and in their articles' headlines."""

    def __init__(self, parsed: Sequence[ParsedName], headlines: Iterable[str] = ()) -> None:
        self.in_tags = Counter(word for name in parsed for word in set(name.words))
        self.names_of_length = Counter(len(name.core) for name in parsed)
        self._tokens_by_uses: dict[int, list[str]] = defaultdict(list)
        for token, uses in Counter(chain.from_iterable(map(str.split, headlines))).items():
            self._tokens_by_uses[uses].append(token)
        self.in_headlines = self._count(words_of)

    @cached_property
    def accented_in_headlines(self) -> Counter[str]:
        """How often headlines use each word, with its accents as they were written."""
        return self._count(accented_words)

    def _count(self, split: Callable[[str], Iterable[str]]) -> Counter[str]:
        """The uses of the headlines' words. One long text is split faster than many short ones."""
        counts: Counter[str] = Counter()
        for uses, tokens in self._tokens_by_uses.items():
            counts.update({word: n * uses for word, n in Counter(split(" ".join(tokens))).items()})
        return counts

    @cached_property
    def _endings(self) -> Endings:
        return endings_for(self.in_tags + self.in_headlines)

    def differ_in_number(self, first: str, second: str) -> bool:
        """Whether one word is the plural of the other."""
        return first in singulars(second, self._endings) or second in singulars(
            first, self._endings
        )
