"""Recognises the names of countries and of groups of people, with or without a model.

These must never be taken for subjects, or they would be filed under the news that they are in.
"""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from tagneo.analysis.geography import HOMONYMS, REGIONS, place_names, place_names_for
from tagneo.analysis.meaning.vocabulary import DATA
from tagneo.analysis.name_similarity.parsing import words_of
from tagneo.matrices import Mask

_NOTE = re.compile(r"\s*\(.*?\)")
_GROUP = re.compile(
    r"(\w+ ){1,2}(peoples?|americans|australians|canadians|muslims|jews|christians|minorities"
    r"|diaspora)|(povos?|pueblos?|peuples?) \w+"
)
_REPUBLIC = re.compile(r"(?i)([\w']+ ){0,2}republic of \w+|\w+(共和|合[眾众])[國国]")
_DEMONYM_ENDINGS = ("ns", "ans", "ians", "is", "nos", "anos", "ianos", "enses", "iens", "人")


def countries_and_peoples(names: Sequence[str]) -> tuple[Mask, Mask]:
    """Which names are those of a country, and which those of a nation or another group."""
    places = [p for p in place_names_for({name.lower() for name in names}) if p[0] in REGIONS]
    countries = {_plain(name) for code, name in places if code not in HOMONYMS}
    stems = {stem for _, name in places for stem in (_plain(name), _plain(name).rstrip("aeoy"))}
    demonyms = {stem + ending for stem in stems if len(stem) > 3 for ending in _DEMONYM_ENDINGS}
    peoples = (demonyms | {f"{name}人" for _, name in places} | _listed()) - countries
    plain = [_plain(_NOTE.sub("", name)) for name in names]
    # A note may make it something else: Brazil (Movie).
    is_country = [_plain(name) in countries or bool(_REPUBLIC.fullmatch(name)) for name in names]
    is_people = [name in peoples or bool(_GROUP.fullmatch(name)) for name in plain]
    return np.array(is_country, dtype=bool), np.array(is_people, dtype=bool)


def without_countries(names: Sequence[str]) -> list[str]:
    """The names without years, "news" and English names of countries: "Law" for "Law (US)"."""
    return [" ".join(_country_pattern().sub(" ", name).split()) or name for name in names]


@cache
def _country_pattern() -> re.Pattern[str]:
    names = {name for code, name in place_names(["en"]) if code in REGIONS and code not in HOMONYMS}
    longest_first = "|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name))))
    return re.compile(rf"\(?\b(?:(?:{longest_first})(?:n|ian|i|ese)?|(?:19|20)\d\d|[Nn]ews)\b[-)]?")


def _plain(name: str) -> str:
    return " ".join(words_of(name))


@cache
def _listed() -> set[str]:
    return {*map(_plain, (DATA / "peoples.txt").read_text("utf-8").splitlines())}
