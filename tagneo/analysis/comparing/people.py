"""Two ways of writing a person's name, such as "Joe Biden" and "Biden, Joseph R Jr"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

from tagneo.analysis.name_similarity import tuning
from tagneo.analysis.name_similarity.parsing import GENERATION, ParsedName, Words

_MOST_WORDS = 4


class _Person(NamedTuple):
    """A name read as a person's. `given` has the given and middle names, and their initials."""

    given: Words
    family: str
    generation: str
    inverted: bool


def same_people(
    first: Sequence[ParsedName], second: Sequence[ParsedName]
) -> Iterator[tuple[int, int, str, float]]:
    """Names that may be one person's: the position in each list, the reason and the log-odds."""
    families: dict[str, tuple[list[tuple[int, _Person]], ...]] = defaultdict(lambda: ([], []))
    for side, names in enumerate((first, second)):
        for number, name in enumerate(names):
            if person := _person(name):
                families[person.family][side].append((number, person))
    for ours, theirs in families.values():
        for (number, one), (other_number, other) in product(ours, theirs):
            if found := _difference(one, other):
                yield number, other_number, *found


def _person(name: ParsedName) -> _Person | None:
    words = [word for word in name.core if word not in GENERATION]
    if not 1 < len(words) <= _MOST_WORDS or name.company or not "".join(words).isalpha():
        return None
    generation = "".join(word for word in name.core if word in GENERATION)
    given = (words[0], *name.initials, *words[1:-1])
    return _Person(given, " ".join((*name.joining, words[-1])), generation, name.inverted)


def _difference(one: _Person, other: _Person) -> tuple[str, float] | None:
    """How two names with one family name differ, if they can be the same person's."""
    short, full = sorted((one, other), key=lambda it: (it.inverted, len("".join(it.given))))
    # An index adds "Jr" to a name that is spoken without it. The reverse names the son.
    if short.generation != full.generation and (short.generation or not full.inverted):
        return None
    if full.inverted and _are_initials(short.given, full.given):
        return "initials", tuning.MATCH_INITIALS
    middles = short.given[1:], full.given[1:]
    if middles[0] != middles[1] and not (full.inverted and _middle_names_agree(*middles)):
        return None
    given, other_given = short.given[0], full.given[0]
    if given == other_given:
        return ("fuller name", tuning.MATCH_FULLER_NAME) if full.inverted else None
    if frozenset((given, other_given)) in _nicknames():
        return "nickname", tuning.MATCH_NICKNAME
    if full.inverted and len(given) > 2 and other_given.startswith(given):
        return "given name", tuning.MATCH_GIVEN_NAME
    return None


def _are_initials(short: Words, full: Words) -> bool:
    """Whether "JD" or "J D" stands for "J D" or "James David"."""
    return "".join(short) == "".join(word[0] for word in full)


def _middle_names_agree(ours: Words, theirs: Words) -> bool:
    return not (ours and theirs) or any(
        one == other or one == other[0] or one[0] == other for one, other in product(ours, theirs)
    )


@cache
def _nicknames() -> set[frozenset[str]]:
    """Each given name with each of its short forms. A line of the file has the full name first."""
    text = (files("tagneo.analysis.comparing") / "nicknames.txt").read_text(encoding="utf-8")
    lines = map(str.split, text.splitlines())
    return {frozenset((name, short)) for name, *shorts in lines for short in shorts}
