"""How tag names are folded and compared."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache

# Pasted along with names and never seen: soft hyphen, zero-width space, direction marks, BOM.
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))


@lru_cache(maxsize=2**18)
def tidy(name: str) -> str:
    """The name as it is shown: composed, with single spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", name.translate(_INVISIBLE)).split())


@lru_cache(maxsize=2**18)
def key_of(name: str) -> str:
    """The identity of a tag: the same whatever its case, white space or Unicode form."""
    if name.isascii():  # the same, but several times as fast
        return " ".join(name.lower().split())
    folded = unicodedata.normalize("NFKC", tidy(name)).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def commonest(uses: Mapping[str, int]) -> str:
    """The most used of some spellings. On a tie the first in order wins, so capitals do."""
    return min(uses, key=lambda name: (-uses[name], name))


def suggestion(name: str, uses: Mapping[str, int]) -> str:
    """A sentence to append that suggests the closest known names, or "" if none is close.

    `uses` maps each known name to how often it is used, which breaks ties.
    """
    from rapidfuzz.distance import OSA

    typed = key_of(name)

    def similarity(known: str) -> float:
        key = key_of(known)
        contains = len(typed) > 2 and all(word in key for word in typed.split())
        return max(OSA.normalized_similarity(typed, key), 0.75 if contains else 0)

    ranked = sorted((-similarity(known), -count, known) for known, count in uses.items())
    close = [f"“{known}”" for negated, _, known in ranked[:3] if negated <= -0.6]
    return f" Did you mean {' or '.join(close)}?" if close else ""
