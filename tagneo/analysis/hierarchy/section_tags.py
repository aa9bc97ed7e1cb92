"""Finds the tag that each section of the site is named after."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

from tagneo.analysis.hierarchy.naming import StemmedName, stem_name
from tagneo.analysis.meaning.knowledge import Knowledge
from tagneo.analysis.meaning.vocabulary import NO_TOPIC
from tagneo.matrices import Ints, Matrix, Tagging, incidence_of

_LIFT = 2  # how many times more often than elsewhere a tag must be used in the section
_ALIKE = 0.55  # the cosine between a section's name and that of a tag of the same topic


def section_tags(tagging: Tagging, names: Sequence[StemmedName], knowledge: Knowledge) -> Matrix:
    """Return articles by tags, with a one where the tag is named after the article's section.

    A tag with the section's very letters is taken. Any other must be at home in the section, and
    mean the same: "Medicine and Health" for Health, but neither Wells for Well nor Art for Arts.
    """
    by_letters, by_part = defaultdict(list), defaultdict(list)
    for tag, name in enumerate(names):
        by_letters["".join(name.words).removesuffix("s")].append(tag)
        for part in name.parts:
            # A longer last part may end the others too: "Health and Mental Hygiene Department".
            if len(part) >= len(name.parts[-1]):
                by_part[part].append(tag)
    codes, sections = pd.factorize(tagging.details["section"])
    members = incidence_of(np.ones(len(codes)), codes, len(sections))
    uses, sizes = (members.T @ tagging.incidence).tocsr(), np.bincount(codes) / max(len(codes), 1)
    namesakes = np.full(len(sections), -1)
    for code, text in enumerate(sections):
        section = stem_name(text)
        if not section.words:
            continue
        used = uses[[code]].toarray()[0]
        same = by_letters["".join(section.words).removesuffix("s")]
        spelt = [tag for tag in same if _is_plural(tagging.names[tag]) == _is_plural(text)]
        found = spelt if any(not names[tag].note for tag in spelt) else []
        if not found:
            alike = {*same, *(tag for part in section.parts for tag in by_part[part])}
            if knowledge.sections[text][0] != NO_TOPIC:
                alike -= set(same)  # the topic is a better guide than a plural
                related = _same_topic(text, knowledge)
                found = related[
                    used[related] > _LIFT * sizes[code] * tagging.articles[related]
                ].tolist()
            found += [*spelt, *(t for t in sorted(alike) if 2 * used[t] > tagging.articles[t])]
        namesakes[code] = max(found, key=used.__getitem__, default=-1)
    tags = namesakes[codes]
    return incidence_of(tags >= 0, tags[tags >= 0], len(tagging))


def _is_plural(name: str) -> bool:
    return name.partition("(")[0].rstrip().lower().removesuffix("news").rstrip().endswith("s")


def _same_topic(section: str, knowledge: Knowledge) -> Ints:
    topic, vector = knowledge.sections[section]
    tags = np.flatnonzero(knowledge.exact_topic == topic)
    return np.asarray(tags[knowledge.vectors[tags] @ vector > _ALIKE])
