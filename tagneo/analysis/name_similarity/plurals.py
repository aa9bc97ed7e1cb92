"""Singular and plural forms of words, told by their endings. Words come without accents."""

from collections import Counter
from collections.abc import Iterator

from tagneo.analysis.name_similarity.parsing import words_of

type Endings = list[tuple[str, str]]
"""Pairs of a singular's ending and its plural's, such as ("y", "ies")."""


def _endings(text: str) -> Endings:
    return [(pair.partition(":")[0], pair.partition(":")[2]) for pair in text.split()]


_REGULAR = _endings("y:ies :s")
# English, Portuguese, Spanish, French and Russian.
_COMMON = _REGULAR + _endings(
    "s:ses x:xes z:zes h:hes o:oes r:res l:les n:nes d:des z:ces ao:oes ao:aes l:is m:ns"
    " al:aux u:ux :ы :и а:ы а:и я:и"
)
# These would pair India with Indian, so each applies only in its own language, which is recognised
# by its commonest words.
_BY_LANGUAGE = {
    "der die und für": _endings(":e :en :n :er"),
    "het een voor van": _endings(":en"),
    "och att og til": _endings(":er :ar :r a:or"),
    "di il della che": _endings("o:i a:e e:i"),
    "ve ile bir için": _endings(":lar :ler"),
}
_LANGUAGE_SHARE = 0.01  # of all words, that must be a language's commonest ones
_ENDING_LETTERS = "".join(
    {*"".join(one + many for some in (_COMMON, *_BY_LANGUAGE.values()) for one, many in some)}
)


def endings_for(uses: Counter[str]) -> Endings:
    """The plural endings that apply to a text, given how often it uses each word."""
    enough = max(2, _LANGUAGE_SHARE * uses.total())
    return _COMMON + [
        ending
        for commonest, endings in _BY_LANGUAGE.items()
        if sum(uses[word] for word in words_of(commonest)) >= enough
        for ending in endings
    ]


def singulars(word: str, endings: Endings) -> Iterator[str]:
    """Each word of three letters or more that this one may be the plural of."""
    if word.endswith("ss"):  # "princess" is not the plural of "princes"
        return
    for one, many in endings:
        if word.endswith(many) and len(found := word.removesuffix(many) + one) > 2:
            yield found


def singular(word: str) -> str:
    """The word without a regular plural ending, for when there is no other word to compare with."""
    return next(singulars(word, _REGULAR), word)


def plural_key(word: str) -> str:
    """A key for finding candidates: equal for a word and all its `singulars`, and for others."""
    return word[:2] + word[2:].rstrip(_ENDING_LETTERS)
