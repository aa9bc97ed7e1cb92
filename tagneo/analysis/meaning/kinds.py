"""Tells subjects from places, people, organisations and other kinds of tag.

A multinomial logistic regression reads each name's vector, its shape, how headlines capitalise its
words, a gazetteer and the tag's company. benchmarks/fit_kinds.py fits the weights.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import numpy as np
import pandas as pd
from scipy.special import softmax

from tagneo.analysis.meaning.choices import Kind
from tagneo.analysis.meaning.company import company_of, normalised
from tagneo.analysis.meaning.formats import unproven_formats
from tagneo.analysis.meaning.gazetteer import entries_for
from tagneo.analysis.meaning.peoples import countries_and_peoples
from tagneo.analysis.meaning.vectors import NO_MODEL, Vectors
from tagneo.analysis.meaning.vocabulary import DATA
from tagneo.matrices import Floats, Mask, Tagging

__all__ = ["Kind", "KnownPlaces", "clubs_among", "kind_chances"]


class KnownPlaces(Protocol):
    """Which tags have the name of a country, a region, or any of these or a large city."""

    is_country: Mask
    is_region: Mask
    is_place: Mask


_WORD = re.compile(r"[^\W\d_]+")
_NOTE = re.compile(r"\s*\(.*?\)")
_AFTER_A_WORD = re.compile(r"(?<=[^\W\d_] )[^\W\d_]+")
_SURNAME_FIRST = r"^(?:[A-ZÀ-Þ][^\s,]+ ?){1,2}, (?!.* and )[A-ZÀ-Þ][^,(]*(?:\(.*)?$"
_SHAPES = {
    "year": r"\b(?:19|20)\d\d\b",
    "life dates": r"\((?:d )?\d{4}-(?: |\d{4})\)|\(d \d{4}\)",
    "acronym": r"^[A-Z]{2,5}$",
    "list": r" (?:and|&) ",
    "plural": r"[^s]s$",
    "article": r"(?i)^the\b",
    "note": r"\(\D+\)$",
    "work note": r"(?i)\((?:book|movie|film|play|album|song|tv program)\)",
}
CAPITAL_FEATURES = slice(1, 5)
_IN_HEADLINES = slice(3, 5)
_PROPER = 2.5
_CERTAIN = 3.0
_SAME_WORDS = 0.96  # a cosine
# A common surname (a wife may have two) and a given name, with no ending of a place or body.
_SURNAME = (
    "[陳陈林黃黄張张李王吳吴劉刘蔡楊杨許许鄭郑謝谢郭洪曾邱"
    "廖賴赖周徐蘇苏葉叶莊呂吕何羅罗蕭萧潘朱"
    "鍾彭詹胡沈余盧卢梁趙赵柯翁魏孫孙戴范宋鄧邓杜侯曹薛傅丁"
    "蔣蒋唐馮冯姚譚谭袁黎邵鄺聶岑習习崔伍]"
)
_CHINESE_NAME = (
    f"{_SURNAME}{{1,2}}[\u4e00-\u9fff]{{2}}(?<![市省縣县區区村站會会黨党局案法節节報报圈運运])"
)
_HEADLINES = 20_000
_PRIOR_ROUNDS = 3
_GREAT_CITY = 2_000  # thousand inhabitants
_MOSTLY_MARKED, _MANY_MARKS = 1 / 3, 20


def kind_chances(
    tagging: Tagging,
    places: KnownPlaces,
    vectors: Vectors,
    model: str,
    closeness: Floats,
    given: Mapping[str, Kind],
    clubs: Mask,
) -> Floats:
    """Return tags by kinds, in the order of `Kind`.

    `model` names the one that made `vectors`, and `closeness` is each name's cosine with the
    nearest label of a standard topic. `given` has the kinds that are known already, by key,
    and `clubs` is the result of `clubs_among`.
    """
    if not len(tagging):
        return np.zeros((0, len(Kind)))
    weights = pd.read_csv(DATA / f"kinds-{model}.csv", index_col=0).to_numpy()
    features = kind_features(tagging, places, None if model == NO_MODEL else vectors)
    scores = features @ weights.astype(np.float32)
    # What headlines always capitalise is a name, whatever else the word means: Labour.
    proper = features[:, _IN_HEADLINES].min(axis=1) > 0.7
    scores[:, 0] -= _PROPER * proper
    scores -= _one_of(Kind.GROUP)  # bands and films have such names too, and peoples are listed
    # Venture Capital is a topic, and no company.
    listed = (closeness > _SAME_WORDS) & ~proper
    scores[listed] += _CERTAIN * _one_of(Kind.SUBJECT, Kind.GROUP, Kind.PLACE)
    names = pd.Series(tagging.names, dtype=object)
    scores[names.str.fullmatch(_CHINESE_NAME)] += 2 * _CERTAIN * _one_of(Kind.PERSON)
    scores[[*map(_is_surely_a_place, names)]] += _CERTAIN * _one_of(Kind.PLACE)
    if len(given) > _MOSTLY_MARKED * len(names):  # then a tag left unmarked is seldom a person
        marked = [kind for kind, count in Counter(given.values()).items() if count >= _MANY_MARKS]
        scores -= _CERTAIN * _one_of(*{*marked} - {Kind.SUBJECT})
    chances = adapted(softmax(scores, axis=1))
    format_ = [*Kind].index(Kind.FORMAT)
    formats = np.flatnonzero(chances.argmax(axis=1) == format_)
    unproven = formats[unproven_formats(tagging, formats, chances[formats, format_])]
    chances[unproven] = normalised(chances[unproven] * (1 - _one_of(Kind.FORMAT)))
    is_country, is_people = countries_and_peoples(tagging.names.tolist())
    mistaken = _one_of(Kind.PLACE, Kind.GROUP)[chances.argmax(axis=1)] > 0
    chances[clubs & mistaken] = _one_of(Kind.ORGANISATION)
    chances[is_people] = _one_of(Kind.GROUP)
    chances[is_country | places.is_country] = _one_of(Kind.PLACE)
    for key, kind in given.items():
        if key in tagging.position:
            chances[tagging.position[key]] = _one_of(kind)
    return chances


def clubs_among(tagging: Tagging, on_a_sport: Mask) -> Mask:
    """Which tags are clubs, if they are named like a town or a people: Fulham and Saracens.

    Nearly all of their articles are `on_a_sport`.
    """
    plain = np.array(["(" not in name for name in tagging.names], dtype=bool)
    sporting = on_a_sport @ tagging.incidence >= 0.9 * tagging.articles
    return np.asarray(plain & sporting & (tagging.articles >= 3))


def _one_of(*kinds: Kind) -> Floats:
    return np.array([kind in kinds for kind in Kind], dtype=np.float32)


def _is_surely_a_place(name: str) -> bool:
    """Whether it is a great city, or a state with a name too long to be one by accident."""
    long = len(_WORD.findall(name)) > 2
    return any(long if e.area else e.thousands >= _GREAT_CITY for e in entries_for(name))


def adapted(chances: Floats) -> Floats:
    """Lower the kinds that this portal seldom uses, after Saerens and others (2002).

    Where nearly every tag is a subject, a doubtful "Wells" is no person.
    """
    usual = np.array([0.3, 0.05, 0.1, 0.08, 0.02, 0.03, 0.02, 0.005])
    person, organisation = map([*Kind].index, (Kind.PERSON, Kind.ORGANISATION))
    result = chances
    for _ in range(_PRIOR_ROUNDS if len(chances) else 0):
        use = np.minimum(result.mean(axis=0) / usual, 1)
        # A portal that tags no people tags few organisations: those that seem so are odd subjects.
        use[organisation] = min(use[organisation], 3 * use[person])
        result = normalised(chances * use**0.75)
    return result


def kind_features(tagging: Tagging, places: KnownPlaces, vectors: Vectors | None) -> Floats:
    """Return a row of features for each tag. The first is the constant 1."""
    names = pd.Series(tagging.names, dtype=object)
    words = [_WORD.findall(_NOTE.sub("", name)) or [""] for name in names]
    entries = [entries_for(name) for name in names]
    size = np.array(
        [max((e.thousands for e in found if not e.area), default=0) for found in entries]
    )
    divides = np.array([any(entry.area for entry in found) for found in entries])
    listed = divides | (size > 0)
    company = company_of(tagging)
    near_places = company @ (places.is_place | divides) / np.maximum(company.sum(axis=1), 1e-9)
    lengths = np.array([len(name) for name in words])
    columns: list[Any] = [
        np.ones(len(names)),
        *_capitals_in_names(words),
        *_capitals_in_headlines(words, tagging.details["title"]),
        # "Elections, Senate" looks like a person, but begins with another tag.
        names.str.contains(_SURNAME_FIRST) & ~names.str.replace(",.*", "", regex=True).isin(names),
        *(names.str.contains(shape) for shape in _SHAPES.values()),
        *(lengths == 1, lengths == 2, lengths > 3),
        *(places.is_country, places.is_region, divides, listed, np.log1p(size) / 6, near_places),
    ]
    features = np.column_stack(columns).astype(np.float32)
    if vectors is None:
        return np.asarray(features)
    # Liverpool is a club where its company is football. The factors weigh against the penalty.
    around = company @ vectors / np.maximum(company.sum(axis=1), 1e-9)[:, None]
    around -= around.mean(axis=0)  # or the weights would learn to tell the portals apart
    return np.hstack([features, 3.5 * vectors, around, 3 * around * listed[:, None]])


def _capitals_in_names(words: Sequence[Sequence[str]]) -> list[Floats]:
    """Whether a name's last word has a capital, on a portal where some have and some have not."""
    longer = np.array([len(name) > 1 for name in words], dtype=bool)
    capital = np.array([name[-1][:1].isupper() for name in words], dtype=bool)
    telling = longer & (0.1 < (capital & longer).sum() / max(longer.sum(), 1) < 0.85)
    return [1.0 * (telling & capital), 1.0 * (telling & ~capital)]


def _capitals_in_headlines(words: Sequence[Sequence[str]], titles: pd.Series[str]) -> list[Floats]:
    """From -1 to 1, how far headlines capitalise a name's first word and its last in mid-sentence.

    It is 0 where headlines capitalise most words, or have no capitals.
    """
    uses = Counter(_AFTER_A_WORD.findall("\n".join(titles.iloc[:: len(titles) // _HEADLINES + 1])))
    capitals = sum(count for word, count in uses.items() if word[0].isupper())
    telling = 0.02 * uses.total() < capitals < 0.45 * uses.total()

    def leaning(word: str) -> float:
        upper, lower = uses[word.capitalize()] + uses[word.upper()], uses[word.lower()]
        return telling * (upper - lower) / (upper + lower + 1)

    return [np.array([leaning(name[end]) for name in words]) for end in (0, -1)]
