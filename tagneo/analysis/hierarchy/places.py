"""Which tags are countries, regions and large cities, judging by their names."""

from collections.abc import Iterable, Sequence

import numpy as np

from tagneo.analysis.geography import (
    CONTINENT_EXTENSIONS,
    CONTINENTS,
    HOMONYMS,
    REGIONS,
    city_names,
    place_names_for,
)
from tagneo.analysis.hierarchy.naming import StemmedName, stem_name
from tagneo.analysis.name_similarity.parsing import Words
from tagneo.matrices import Ints, Mask, Network

_FEWEST_COUNTRIES = 2  # or the portal is not about places
_BIT = {code: 1 << bit for bit, code in enumerate(sorted({*CONTINENTS.values()}))}
_NUMBER = {code: number for number, code in enumerate(REGIONS, 1)}


class Places:
    """The places among some tags. A region is any tag with a continent in its name."""

    def __init__(self, network: Network, names: Sequence[StemmedName]) -> None:
        place_codes = _by_words(place_names_for(set(network.keys)))
        codes, cities = _codes(names, place_codes), _codes(names, _by_words(city_names()))
        codes = _without_homonyms(codes, network)
        if sum(code in REGIONS for code in codes.values()) < _FEWEST_COUNTRIES:
            place_codes, codes, cities = {}, {}, {}
        self.codes = codes  # of the tags that name a country or a region
        self._country = np.zeros(len(names), dtype=np.int64)  # that it is, or lies in
        self._continents = _continents_named(names, place_codes)
        for tag, code in (cities | codes).items():
            self._country[tag], self._continents[tag] = _NUMBER.get(code, 0), _BIT[CONTINENTS[code]]
        self.is_place: Mask = self._continents > 0
        self.is_region: Mask = self.is_place & (self._country == 0)
        self.is_country: Mask = self._country > 0
        self.is_country[[*cities.keys() - codes.keys()]] = False

    def may_contain(self, above: Ints, tags: Ints) -> Mask:
        """Whether each tag of `above` may be an ancestor of the tag beside it in `tags`.

        No place goes under a foreign country, or under a region of another continent.
        """
        abroad = self.is_country[above] & (self._country[above] != self._country[tags])
        overseas = self.is_region[above] & (self._continents[above] & self._continents[tags] == 0)
        return np.asarray(~(self.is_place[tags] & (abroad | overseas)))


def _by_words(called: Iterable[tuple[str, str]]) -> dict[Words, str]:
    return {stem_name(name).words: code for code, name in called}


def _codes(names: Sequence[StemmedName], place_codes: dict[Words, str]) -> dict[int, str]:
    """The code of each tag that names a place and has no note, unlike "Georgia (US state)"."""
    plain = ((tag, name.words) for tag, name in enumerate(names) if not name.note)
    return {tag: place_codes[words] for tag, words in plain if words in place_codes}


def _without_homonyms(codes: dict[int, str], network: Network) -> dict[int, str]:
    """Drop names such as Georgia, unless the tag occurs with places outside the Americas."""
    near = np.zeros(len(network))
    near[[t for t, code in codes.items() if code not in HOMONYMS and CONTINENTS[code] != "019"]] = 1
    abroad = 5 * (network.weights @ near) > network.articles
    return {tag: code for tag, code in codes.items() if code not in HOMONYMS or abroad[tag]}


def _continents_named(names: Sequence[StemmedName], place_codes: dict[Words, str]) -> Ints:
    """For each tag, a bit for each continent that its name covers."""
    continents = {words[-1]: code for words, code in place_codes.items() if code in _BIT}
    covered = continents | CONTINENT_EXTENSIONS
    bits = np.zeros(len(names), dtype=np.int64)
    for tag, name in enumerate(names):
        if not continents.keys().isdisjoint(name.words):
            bits[tag] = sum({_BIT[covered[word]] for word in name.words if word in covered})
    return bits
