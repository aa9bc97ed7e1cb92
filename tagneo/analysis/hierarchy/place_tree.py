"""Which place lies in which: regions hold countries, which hold subdivisions and cities."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from tagneo.analysis.geography import REGIONS
from tagneo.analysis.hierarchy.implied import BroaderLinks
from tagneo.analysis.hierarchy.naming import StemmedName
from tagneo.analysis.hierarchy.places import Places
from tagneo.analysis.meaning.gazetteer import GazetteerEntry, entries_for
from tagneo.matrices import Ints, Mask, Tagging, Texts, texts

_NO_PLACE, _WORLD, _REGION, _COUNTRY, _SUBDIVISION, _OTHER = range(6)
_WORLD_NAMES = {(word,) for word in ("world", "internacional", "mundo", "monde", "welt", "mondo")}
_FEWEST_FOR_WORLD = 20  # articles
_OFTEN = 0.25  # the share of a country's articles that shows a region to be its own
_SLIGHT = 5  # a region that is used this many times less than a place does not take it


@dataclass(frozen=True, eq=False)
class PlaceTree:
    """Where the tags that are places lie."""

    level: Ints  # from `_WORLD` down to `_OTHER`
    country: Texts  # the code of the country that the tag is, or lies in; "" if unknown
    inside: BroaderLinks  # each place, with every tag that is known to be around it
    places: Places
    articles: Ints

    @property
    def is_place(self) -> Mask:
        return np.asarray(self.level != _NO_PLACE)

    @property
    def is_region(self) -> Mask:
        return np.asarray(self.level == _REGION)

    @property
    def is_country(self) -> Mask:
        return np.asarray(self.level == _COUNTRY)

    def may_contain(self, above: Ints, tags: Ints) -> Mask:
        """Whether each tag of `above` could hold the place beside it, if the map is silent."""
        higher, lower = self.level[above], self.level[tags]
        wider = (higher < lower) | (lower == _OTHER)
        used = (higher > _REGION) | (_SLIGHT * self.articles[above] > self.articles[tags])
        # The map knows every country of a region such as Latin America.
        mapped = np.isin(above, [t for t, code in self.places.codes.items() if code.isdigit()])
        wider &= ~(mapped & (lower == _COUNTRY))
        return np.asarray(
            self.is_place[above] & wider & used & self.places.may_contain(above, tags)
        )


def place_tree(
    tagging: Tagging, names: Sequence[StemmedName], places: Places, is_place: Mask
) -> PlaceTree:
    """Locate the countries, the regions and the other tags in `is_place`."""
    entries, counts = _entries(tagging, places, is_place), tagging.articles
    level = np.where(is_place, np.where(places.is_region, _REGION, _OTHER), _NO_PLACE)
    country = texts([""] * len(tagging))
    tag_of: dict[str, int] = {}  # the most used tag for each area
    for tag in sorted(entries, key=counts.__getitem__):
        area, around, _ = entries[tag]
        tag_of[area] = tag
        if area.isdigit():
            level[tag] = _REGION
        else:
            level[tag] = {0: _OTHER, 2: _COUNTRY}.get(len(area), _SUBDIVISION)
            country[tag] = (area or around[-1])[:2]
    inside = BroaderLinks.of(
        (tag, tag_of[area])
        for tag, entry in entries.items()
        for area in entry.around
        if area in tag_of and (not area.isdigit() or _SLIGHT * counts[tag_of[area]] > counts[tag])
    )
    inside |= _with_neighbours(tagging, places, set(inside.tags.tolist()))
    if len(countries := np.flatnonzero(level == _COUNTRY)):
        world = _world_tag(names, counts)
        level[world] = _WORLD
        foreign = (level == _REGION) | (level == _COUNTRY)
        foreign[countries[counts[countries].argmax()]] = False  # the portal's own country
        inside |= BroaderLinks.of(product(np.flatnonzero(foreign), world))
    return PlaceTree(level, country, inside, places, counts)


def _with_neighbours(tagging: Tagging, places: Places, located: set[int]) -> BroaderLinks:
    """Put a country that has no region under the one that half of its neighbours come with.

    That is for regions such as Asia Pacific, which are on no map.
    """
    neighbours = defaultdict(list)
    regions = np.setdiff1d(np.flatnonzero(places.is_region), [*places.codes]).astype(np.int64)
    by_use = sorted(places.codes, key=tagging.articles.__getitem__)
    for code, tag in {places.codes[tag]: tag for tag in by_use}.items():
        if code in REGIONS:
            neighbours[REGIONS[code][0]].append(tag)
    links: list[tuple[int, int]] = []
    for countries in neighbours.values():
        shared = tagging.network.weights[countries][:, regions].toarray()
        often = shared > _OFTEN * tagging.articles[countries, None]
        lost = set(np.compress(~often.any(axis=1), countries).tolist()) - located
        links += product(lost, regions[2 * often.sum(axis=0) >= len(countries)])
    found = BroaderLinks.of(links)
    return found.only(places.may_contain(found.others, found.tags))


def _world_tag(names: Sequence[StemmedName], counts: Ints) -> list[int]:
    """The tag for foreign news, such as World news, if there is one."""
    named = [t for t, name in enumerate(names) if name.words in _WORLD_NAMES and not name.note]
    used = [tag for tag in named if counts[tag] >= _FEWEST_FOR_WORLD]
    return sorted(used, key=counts.__getitem__)[-1:]


def _entries(tagging: Tagging, places: Places, is_place: Mask) -> dict[int, GazetteerEntry]:
    """Each place's entry in the gazetteer. Of namesakes, one in the tag's usual country wins."""
    entries = {
        t: GazetteerEntry(code, tuple(REGIONS.get(code, ())), 0) for t, code in places.codes.items()
    }
    others = (tag for tag in np.flatnonzero(is_place).tolist() if tag not in entries)
    unsure = {tag: found for tag in others if (found := entries_for(tagging.names[tag]))}
    home = {tag: entry.area for tag, entry in entries.items() if entry.area in REGIONS}
    for tag, found in unsure.items():
        if len({entry.around[-1] for entry in found}) == 1:
            home[tag] = found[0].around[-1]
    overall, weights = Counter(home.values()), tagging.network.weights
    for tag, found in unsure.items():
        near: Counter[str] = Counter()
        span = slice(*weights.indptr[tag : tag + 2])
        for other, shared in zip(weights.indices[span].tolist(), weights.data[span], strict=True):
            near[home.get(other, "")] += shared
        entries[tag] = _likeliest(found, near, overall)
    return entries


def _likeliest(
    found: Sequence[GazetteerEntry], near: Counter[str], overall: Counter[str]
) -> GazetteerEntry:
    """Weigh namesakes by their size, and by how often their country is beside the tag or in use."""

    def likelihood(entry: GazetteerEntry) -> float:
        country = entry.around[-1]
        return float((near[country] + 0.2) * (overall[country] + 1) * entry.thousands**0.5)

    return max(found, key=likelihood)
