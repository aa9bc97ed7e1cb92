"""What tags' names say of one another: "Folk music" is a kind of "Music"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from tagneo.analysis.name_similarity.parsing import JOINING, Words, words_of
from tagneo.analysis.name_similarity.plurals import singular

_AND = frozenset({"and", "e", "en", "et", "i", "och", "og", "und", "ve", "y", "и"})
_LINKING = JOINING | {"against", "ao", "at", "em", "for", "in", "na", "no", "on", "para", "to"}
# On a news site, "World news" is the tag for the world.
_FILLERS = frozenset({"the", "news", "nachrichten", "noticias", "actualites", "nieuws", "notizie"})
_BRACKETS = re.compile(r"\(([^()]*)\)")
_UNSPACED = re.compile("([\u3040-\u30ff\u3400-\u9fff])")  # Chinese and Japanese
_DEMONYM = re.compile(r"(?<=\w\wia)n$")  # the n of "Australian"
_MOST_WORDS = 12  # beyond that it is a headline
_MOST_NAMESAKES = 20


class StemmedName(NamedTuple):
    """For "Labor and Jobs (US)": the `words` labor and job, in two `parts`, and the `note` us."""

    words: Words
    parts: tuple[Words, ...]
    note: Words


def stem_name(text: str) -> StemmedName:
    """Split a name into stemmed words.

    In a name with an "and", commas separate the parts of a list. Otherwise a comma begins a note,
    as in "Elections, Senate".
    """
    notes = _BRACKETS.findall(text)
    first, *rest = map(stems_of, _BRACKETS.sub(" ", text).split(","))
    words = sum(rest, first)
    if _AND.isdisjoint(words[1:-1]):
        return StemmedName(first, (first,), sum(map(stems_of, notes), words[len(first) :]))
    runs = (run for piece in (first, *rest) for run in groupby(piece, _AND.__contains__))
    parts = tuple(tuple(run) for joins, run in runs if not joins)
    return StemmedName(words, parts, sum(map(stems_of, notes), ()))


def stems_of(text: str) -> Words:
    """The words of a text, stemmed so that "Films" equals "film" and "Australian" "Australia"."""
    spaced = text if text.isascii() else _UNSPACED.sub(r" \1 ", text)
    return tuple(stem for token in spaced.split() for stem in _stems(token))


@cache
def _stems(token: str) -> Words:
    words = (word for word in words_of(token) if word not in _FILLERS)
    return tuple(_DEMONYM.sub("", singular(word)) for word in words)


class NameIndex:
    """Finds the tags that some words name: in full, else without a note, else as one part."""

    def __init__(self, names: Sequence[StemmedName]) -> None:
        exact, noted, partly = (defaultdict[Words, list[int]](list) for _ in range(3))
        for tag, name in enumerate(names):
            (noted if name.note else exact)[name.words].append(tag)
            for part in name.parts if len(name.parts) > 1 else ():
                partly[part].append(tag)
        self._tags = {**partly, **noted, **exact}
        self._tags.pop((), None)
        self._names = names

    def __getitem__(self, words: Words) -> list[int]:
        return self._tags.get(words, [])

    def within(self, name: StemmedName) -> Iterator[tuple[int, bool]]:
        """Each tag that the name contains, and whether the name is a kind of that tag.

        "Folk music" is a kind of "Music", but only mentions "Folk".
        """
        words = name.words[:_MOST_WORDS]
        for start in range(len(words)):
            for end in range(start + 1, len(words) + 1):
                run = words[start:end]
                if run in self._tags and (name.note if run == words else run not in name.parts):
                    head = _is_head(words[:start], words[end:])
                    yield from ((tag, head) for tag in self._other_tags_named(name, run))
        yield from ((tag, False) for tag in self._other_tags_named(name, name.note))

    def _other_tags_named(self, name: StemmedName, words: Words) -> Iterator[int]:
        """The tags with these words, except those that differ from `name` only in their note.

        "Comedy (Stage)" is not a kind of "Comedy (Film)".
        """
        for tag in self[words][:_MOST_NAMESAKES]:
            if self._names[tag].words != name.words or not self._names[tag].note:
                yield tag


def _is_head(before: Words, after: Words) -> bool:
    """Whether the words between `before` and `after` are the head noun of a name.

    The head is last, as in "Folk music", or before a linking word, as in "Música de câmara".
    """
    linked = not (_LINKING - _AND).isdisjoint(before)
    return not linked and (not after or (after[0] in _LINKING and after[0] not in _AND))
