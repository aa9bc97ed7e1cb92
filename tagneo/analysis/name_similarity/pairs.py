"""Finding the names that are alike among many, without trying every pair."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations

import numpy as np

from tagneo.analysis.name_similarity.differences import acronyms_of
from tagneo.analysis.name_similarity.lookalikes import appearance
from tagneo.analysis.name_similarity.parsing import ParsedName
from tagneo.analysis.name_similarity.plurals import plural_key

_MAX_GROUP = 100  # a signature that more names than this share tells nothing about any of them
_LONGEST = 200  # letters; longer names are not checked for typos


def candidate_pairs(parsed: Sequence[ParsedName]) -> list[tuple[int, int]]:
    """The positions, the lower first, of all pairs that `compare_names` may accept."""
    pairs = set(
        chain.from_iterable(combinations(group, 2) for group in _groups_by_signature(parsed))
    )
    spelt: dict[str, list[int]] = {}
    for number, name in enumerate(parsed):
        spelt.setdefault(name.letters, []).append(number)
    for long, name in enumerate(parsed):
        for acronym in acronyms_of(name):
            shorts = (short for short in spelt.get(acronym, ()) if short != long)  # "U.S." is both
            pairs.update((min(short, long), max(short, long)) for short in shorts)
    return sorted(pairs)


def _groups_by_signature(parsed: Sequence[ParsedName]) -> Iterator[list[int]]:
    """The groups of names that share a signature. Hashes stand in for millions of strings."""
    hashes = [np.fromiter({*map(hash, _signatures(name))}, dtype=np.int64) for name in parsed]
    if not hashes:
        return
    owners = np.repeat(np.arange(len(hashes)), [len(own) for own in hashes])
    signatures = np.concatenate(hashes)
    order = np.argsort(signatures, kind="stable")
    _, starts, sizes = np.unique(signatures[order], return_index=True, return_counts=True)
    shared = (sizes > 1) & (sizes <= _MAX_GROUP)
    for start, size in zip(starts[shared].tolist(), sizes[shared].tolist(), strict=True):
        yield owners[order[start : start + size]].tolist()


def _signatures(name: ParsedName) -> Iterable[object]:
    """Values of which two similar names have at least one in common.

    They are the main words in any order and number, the appearance, the letters, and the letters
    with each left out in turn, which finds names that are one typo apart.
    """
    letters = name.letters
    shortened = [
        letters[:place] + letters[place + 1 :]
        for place, letter in enumerate(letters if 3 < len(letters) < _LONGEST else "")
        if not letter.isdecimal()
    ]
    return [tuple(sorted(map(plural_key, name.core))), appearance(name.name), letters, *shortened]
