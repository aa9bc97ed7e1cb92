"""Countries, regions and cities, with their names in many languages.

Names come from the Unicode CLDR through Babel, cities from the IANA time zones that it carries, and
which country lies where from the United Nations' M49 standard.
"""

from collections.abc import Iterable, Set

# The M49 codes of a subregion and of the regions around it, and the ISO codes of its countries.
_M49 = {
    "015 002": "DZ EG EH LY MA SD TN",
    "014 202 002": "BI DJ ER ET KE KM MG MU MW MZ RW SC SO SS TZ UG ZM ZW",
    "017 202 002": "AO CD CF CG CM GA GQ ST TD",
    "018 202 002": "BW LS NA SZ ZA",
    "011 202 002": "BF BJ CI CV GH GM GN GW LR ML MR NE NG SL SN TG",
    "029 419 019": "AG BB BS CU DM DO GD HT JM KN LC PR TT VC",
    "013 419 019": "BZ CR GT HN MX NI PA SV",
    "005 419 019": "AR BO BR CL CO EC GY PE PY SR UY VE",
    "021 003 019": "CA GL US",
    "143 142": "KG KZ TJ TM UZ",
    "030 142": "CN JP KP KR MN TW",
    "035 142": "BN ID KH LA MM MY PH SG TH TL VN",
    "034 142": "AF BD BT IN IR LK MV NP PK",
    "145 142": "AE AM AZ BH CY GE IL IQ JO KW LB OM PS QA SA SY TR YE",
    "151 150": "BG BY CZ HU MD PL RO RU SK UA",
    "154 150": "DK EE FI GB IE IS LT LV NO SE",
    "039 150": "AD AL BA ES GR HR IT ME MK MT PT RS SI SM VA XK",
    "155 150": "AT BE CH DE FR LI LU MC NL",
    "053 009": "AU NZ",
    "054 009": "FJ PG SB VU",
    "057 009": "FM KI MH NR PW",
    "061 009": "TO TV WS",
}
REGIONS = {code: around.split() for around, codes in _M49.items() for code in codes.split()}
"""For each country, the regions that hold it, the smallest first."""
CONTINENTS = {code: line[-1] for one, line in REGIONS.items() for code in (one, *line)}
"""The continent of each country and region."""

# Short and former names, which Babel leaves out.
_ALSO_CALLED = {
    "BA": ["Bosnia"],
    "CD": ["Democratic Republic of the Congo"],
    "CI": ["Ivory Coast"],
    "CZ": ["Czech Republic"],
    "GB": ["UK", "U.K.", "Britain", "Great Britain"],
    "PS": ["Palestine", "Palestina", "Palästina", "Палестина"],
    "TR": ["Turkey"],
    "US": ["US", "U.S.", "USA", "EUA", "EE. UU.", "США"],
}
_LANGUAGES = (
    "en ar bg bn ca cs da de el es et fa fi fr he hi hr hu id it ja ko lt lv ms nl no pl pt pt_PT"
    " ro ru sk sl sq sr sv sw ta th tr uk ur vi zh zh_Hant"
)
MAJOR_LANGUAGES = ("de", "en", "es", "fr", "it", "nl", "pl", "pt", "ru")
HOMONYMS = {"GE", "JO", "TD", "TR"}
"""Georgia, Jordan, Chad and Turkey are as often a state, a person or a bird."""

# Words that stretch a continent's name, as in "Asia Pacific" and "Middle East and Africa".
CONTINENT_EXTENSIONS = {
    **dict.fromkeys(("middle", "mideast", "nahost", "orient", "oriente", "osten"), "142"),
    **dict.fromkeys(("pacific", "pacifico", "pacifique", "pazifik"), "009"),
}


def place_names(languages: Iterable[str]) -> list[tuple[str, str]]:
    """Each (code, name) of the countries, territories and regions, in these languages."""
    official = [place for language in languages for place in _names_in(language).items()]
    return official + [(code, name) for code, names in _ALSO_CALLED.items() for name in names]


def place_names_for(keys: Set[str]) -> list[tuple[str, str]]:
    """The names of countries and regions in English, and in the language that these tags use."""

    def places_named(language: str) -> int:
        names = _names_in(language).items()
        return sum(code in CONTINENTS and name.lower() in keys for code, name in names)

    language = max(_LANGUAGES.split(), key=places_named)
    return [(code, name) for code, name in place_names([language, "en"]) if code in CONTINENTS]


def city_names() -> list[tuple[str, str]]:
    """Each (country's code, name) of the cities that time zones are called after."""
    from babel.core import get_global

    zones = get_global("zone_territories").items()
    return [(code, zone.rpartition("/")[2]) for zone, code in zones if code in REGIONS]


def _names_in(language: str) -> dict[str, str]:
    from babel import localedata

    return dict(localedata.load(language, merge_inherited=False).get("territories", {}))
