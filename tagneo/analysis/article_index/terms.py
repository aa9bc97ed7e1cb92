"""Splits headlines and addresses into terms, in any script and without a dictionary."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from tagneo.analysis.visits.addresses import split

STEM_LETTERS = 7

# Thai, Lao, Myanmar, Khmer, kana and Chinese characters are written without spaces.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17d3\u3041-\u30fa\u30fc\u3400-\u9fff"
# Vowel signs of Indian scripts, Hebrew and Arabic, which `\w` does not match.
_SIGNS = "\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0dff"
_WORD = re.compile(f"([{_UNSPACED}]+)|((?:[^\\W_{_UNSPACED}]|[{_SIGNS}])+)(?:['’]\\w{{1,2}}\\b)?")
_ASCII_WORD = re.compile(r"([A-Za-z0-9]+)(?:'\w{1,2}\b)?")
_ACCENTS = re.compile("[\u0300-\u036f]")
_EXTENSION = re.compile(r"\.\w{2,5}$")


def words_of(text: str) -> list[str]:
    """The words as written. In a script without spaces, each two neighbouring characters."""
    if text.isascii():  # the same, but several times as fast
        return _ASCII_WORD.findall(text)
    words = []
    for unspaced, word in _WORD.findall(unicodedata.normalize("NFKC", text)):
        if word:
            words.append(word)
        else:
            words += [unspaced[i : i + 2] for i in range(max(1, len(unspaced) - 1))]
    return words


@lru_cache(maxsize=2**17)
def stem_of(word: str) -> str:
    """A word without its case, accents, plural -s and the end of a long word."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFD", word.casefold()))
    plain = unicodedata.normalize("NFC", plain)
    return (plain.removesuffix("s") if len(plain) > 3 else plain)[:STEM_LETTERS]


def stems_of(text: str) -> list[str]:
    """The stem of each word of the text."""
    return list(map(stem_of, words_of(text)))


def with_pairs(stems: list[str]) -> list[str]:
    """The stems, followed by each two neighbouring ones."""
    return [*stems, *map(" ".join, pairwise(stems))]


def slug_stems(address: str) -> list[str]:
    """The words in the last part of an address, which often names what a headline only hints at."""
    return [stem for part in slug_parts(address) for stem in letter_stems(part)]


def slug_parts(address: str) -> list[str]:
    """What stands between the hyphens of an address's last part. Without a hyphen it is an id."""
    slug = _EXTENSION.sub("", split(address)[1].rpartition("/")[2])
    return slug.split("-") if "-" in slug else []


def letter_stems(text: str) -> list[str]:
    """The stems that have nothing but letters."""
    return [stem for stem in stems_of(text) if stem.isalpha()]


def as_written(text: str) -> dict[str, str]:
    """The words of a text, and its pairs of words, by their terms."""
    words = words_of(text)
    pairs = [joined(*pair) for pair in pairwise(words)]
    return dict(zip(with_pairs(stems_of(text)), words + pairs, strict=True))


def joined(phrase: str, word: str) -> str:
    """A phrase with the word that `words_of` gave next."""
    overlaps = needs_no_spaces(word) and phrase[-1] == word[0]
    return phrase + word[1:] if overlaps else f"{phrase} {word}"


def needs_no_spaces(text: str) -> bool:
    """Whether any of the text is in a script that puts no spaces between words."""
    return bool(re.search(f"[{_UNSPACED}]", text))
