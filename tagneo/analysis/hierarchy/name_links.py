"""The links that tags' names suggest, and the countries that the names mention."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from tagneo.analysis.geography import HOMONYMS, REGIONS, place_names_for
from tagneo.analysis.hierarchy.implied import BroaderLinks
from tagneo.analysis.hierarchy.naming import NameIndex, StemmedName, stem_name
from tagneo.matrices import Ints, Mask, Tagging, Texts, texts

SEVERAL = "several"  # in place of a country's code, for a name with a region or two countries


def contained_names(
    names: Sequence[StemmedName], index: NameIndex, proper: Mask, regions: Mask
) -> tuple[BroaderLinks, BroaderLinks]:
    """The tags that each name is a kind of, and those that it merely mentions.

    A `proper` name is not taken apart, and has no kinds: New Mexico is no kind of Mexico.
    """
    heads, mentions = [], []
    for tag in np.flatnonzero(~proper).tolist():
        for other, head in index.within(names[tag]):
            if head and not proper[other] and not regions[other]:
                heads.append((tag, other))
            elif not head:
                mentions.append((tag, other))
    for tag, name in enumerate(names):  # Television is one part of "Television & radio"
        for part in name.parts if len(name.parts) > 1 else ():
            mentions += [(other, tag) for other in index[part] if names[other].parts == (part,)]
    return BroaderLinks.of(heads), BroaderLinks.of(mentions)


def respellings(tagging: Tagging, names: Sequence[StemmedName], topics: Ints) -> BroaderLinks:
    """Link each tag to the most used one with the same words: "land-reform" to "Land reform".

    The two must have the same one of `topics`, since Game, the meat, is no spelling of Games.
    """
    first: dict[tuple[StemmedName, int], int] = {}
    order = np.argsort(-tagging.articles, kind="stable").tolist()
    main = {t: first.setdefault((names[t], topics[t]), t) for t in order if names[t].words}
    return BroaderLinks.of((tag, other) for tag, other in main.items() if tag != other)


def same_last_word(
    tagging: Tagging, names: Sequence[StemmedName], index: NameIndex, proper: Mask
) -> BroaderLinks:
    """Link co-occurring tags that end in the same word, if that word is not a tag itself.

    "Brass instrument" is linked to the more used "Musical instrument".
    """
    ends = [n.words[-1] if len(n.words) > 1 and not index[n.words[-1:]] else None for n in names]
    end = pd.Series(ends, dtype=object).mask(proper).factorize()[0]
    pairs, counts = tagging.network.weights.tocoo(), tagging.articles
    related = (end[pairs.row] == end[pairs.col]) & (end[pairs.row] >= 0)
    related &= (10 * pairs.data > counts[pairs.row]) & (counts[pairs.col] > counts[pairs.row])
    links = BroaderLinks.of(zip(pairs.row[related], pairs.col[related], strict=True))
    return links.co_occurring(tagging, lift=2)


def countries_named(tagging: Tagging, names: Sequence[StemmedName]) -> Texts:
    """The code of the country in each name, such as US for "US sports"; or `SEVERAL`, or ""."""
    known = place_names_for(set(tagging.keys))
    code_of = {stem_name(name).words: code for code, name in known if code not in HOMONYMS}

    def country(name: StemmedName) -> str:
        words = name.words + name.note
        runs = (words[start : start + n] for start in range(len(words)) for n in (1, 2))
        first, *more = {code_of[run] for run in runs if run in code_of} or {""}
        return SEVERAL if more or (first and first not in REGIONS) else first

    return texts([country(name) for name in names])
