"""Looks up tags among the world's states, counties and large cities.

Subdivisions are those of ISO 3166-2, through pycountry. Cities come from GeoNames (CC BY 4.0).
An area is an ISO code, such as "US" or "US-TX".
"""

import csv
import re
import unicodedata
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from tagneo.analysis.meaning.vocabulary import DATA

_IGNORED = re.compile(r"\(.*?\)|\[.*?\]|\W")
_SUBDIVISION_THOUSANDS = 1000  # ISO gives no populations


class GazetteerEntry(NamedTuple):
    """A place with its own `area` (empty for a city), and those `around` it, the smallest first."""

    area: str
    around: tuple[str, ...]
    thousands: int  # of inhabitants


def entries_for(name: str) -> list[GazetteerEntry]:
    """Return the places that a tag could name. Text in brackets is ignored."""
    return _entries().get(_letters(name), [])


def _letters(name: str) -> str:
    """Such that "sao-paulo" meets "São Paulo (Brazil)"."""
    return _IGNORED.sub("", unicodedata.normalize("NFKD", name.lower()))


@cache
def _entries() -> dict[str, list[GazetteerEntry]]:
    import pycountry

    entries = defaultdict(list)
    for part in pycountry.subdivisions:
        around = tuple(filter(None, [part.parent_code, part.country_code]))
        entries[_letters(part.name)].append(
            GazetteerEntry(part.code, around, _SUBDIVISION_THOUSANDS)
        )
    with (DATA / "cities.csv").open(encoding="utf-8") as stream:
        for city in csv.DictReader(stream):
            around = tuple(dict.fromkeys([city["area"], city["area"][:2]]))
            entries[_letters(city["name"])].append(
                GazetteerEntry("", around, int(city["thousands"]))
            )
    entries.pop("", None)
    return entries
