"""Splitting a tag's name into the parts that can be compared."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from tagneo.names import key_of

type Words = tuple[str, ...]

# Articles, "of" and "and" in the languages of Western Europe, and the Slavic "and".
JOINING = frozenset(
    re.split(
        " ",
        "a and das da de degli dei del della der des di die do dos du e el en et het i il la las le"
        " les los o och of og the und van von y и",
    )
)
_COMPANY = frozenset({"ag", "co", "corp", "corporation", "gmbh", "inc", "llc", "ltd", "plc"})
GENERATION = frozenset({"jr", "sr", "ii", "iii", "iv"})
_SPELT_OUT = {"&": " and ", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
# Latin, Greek and Cyrillic accents, and Hebrew and Arabic vowel points. In other scripts a mark
# makes another letter.
_ACCENT = re.compile("[\u0300-\u036f\u05b0-\u05bc\u064b-\u0652]")
_ORNAMENT = re.compile(r"[ºª°®©™'’‘ʼ´`]|(?<!\w)[#*]+")
_BRACKETS = re.compile(r"\(([^()]*)\)")
_WORD = re.compile(r"\d+|[^\d ]+")


class ParsedName(NamedTuple):
    """A tag's name in parts. The examples are for "Trump, Donald J (1946- )".

    Attributes:
        name: The name as it is written.
        words: All its words in order, as `words_of` gives them.
        letters: Those words joined together.
        numbers: The words that are numbers (1946).
        core: The main words, in spoken order (donald, trump).
        initials: Middle initials (j).
        joining: Small words such as "the" and "of".
        company: A company suffix such as "plc".
        notes: The words in brackets (1946), unless they are an acronym or spell one out.
        acronym: The acronym in a name such as "Artificial intelligence (AI)".
        inverted: Whether the family name is written first (true).
    """

    name: str
    words: Words
    letters: str
    numbers: Words
    core: Words
    initials: Words
    joining: Words
    company: Words
    notes: Words
    acronym: str
    inverted: bool


@lru_cache(maxsize=2**16)
def parse_name(name: str) -> ParsedName:
    """Split a tag's name into its main words, initials, bracketed notes and other parts."""
    words = words_of(name) or (key_of(name),)
    plain, notes, acronym = _unbracketed(name) if "(" in name else (name, (), "")
    spoken, inverted = _in_spoken_order(plain) if plain != name or "," in name else (words, False)
    if not spoken:
        spoken, notes = words, ()
    company = spoken[-1:] if len(spoken) > 1 and spoken[-1] in _COMPANY else ()
    *leading, last = spoken[: len(spoken) - len(company)]
    core, initials, joining = [], [], []
    for place, word in enumerate(leading):
        middle = place > 0 and len(word) == 1 and word.isascii() and word.isalpha()
        if middle and (inverted or (len(spoken) == 3 and word not in JOINING)):
            initials.append(word)
        elif word in JOINING:
            joining.append(word)
        else:
            core.append(word)
    numbers = tuple(word for word in words if word.isdecimal())
    parts = (*core, last), tuple(initials), tuple(joining), company, notes, acronym
    return ParsedName(name, words, "".join(words), numbers, *parts, inverted)


def words_of(text: str) -> Words:
    """The words and numbers of a text, without case, accents or punctuation.

    Symbols stay, because C++ is not C.
    """
    if text.isascii() and text.isalpha():  # a shortcut for most single words
        return (text.lower(),)
    return tuple(_WORD.findall("".join(map(_folded, key_of(_ORNAMENT.sub("", text))))))


def accented_words(text: str) -> list[str]:
    """The words of a text without case or punctuation, but with their accents."""
    return re.findall(r"\w+", key_of(text))


def accents_of(text: str) -> dict[int, str]:
    """The accented letters of a text, by their position among its letters."""
    letters = filter(str.isalpha, key_of(text).replace("&", "and"))
    return {place: letter for place, letter in enumerate(letters) if _folded(letter) != letter}


@cache
def _folded(character: str) -> str:
    """A character without its accent, or a space for punctuation."""
    if character in _SPELT_OUT:
        return _SPELT_OUT[character]
    if character in "#*%" or (unicodedata.category(character)[0] in "LMNS" and character != "|"):
        bare = _ACCENT.sub("", unicodedata.normalize("NFD", character))
        return unicodedata.normalize("NFC", bare)
    return " "


def _unbracketed(name: str) -> tuple[str, Words, str]:
    """The name without its brackets, and what they held: either notes or an acronym."""
    plain, held = _BRACKETS.sub(" ", name).strip(), " ".join(_BRACKETS.findall(name))
    for short, long in ((held, plain), (plain, held)):
        letters, rest = "".join(words_of(short)), iter("".join(words := words_of(long)))
        leads = name.endswith(")") and len(words) > 1 and letters[:1] == words[0][0]
        if leads and short.isupper() and " " not in short and all(c in rest for c in letters):
            return long, (), letters
    return plain, words_of(held), ""


def _in_spoken_order(text: str) -> tuple[Words, bool]:
    """The words of "King, Martin Luther Jr" as martin luther king jr, and whether they moved."""
    parts = [words_of(part) for part in text.split(",")]
    if len(parts) != 2 or not all(parts) or not JOINING.isdisjoint(parts[1][1:-1]):
        return words_of(text), False
    family, given = parts
    if given[-1] not in GENERATION | _COMPANY:
        return given + family, True
    return given[:-1] + family + given[-1:], len(given) > 1
