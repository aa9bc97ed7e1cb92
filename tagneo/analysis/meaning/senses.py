"""Which sport a name stands for in one portal: Football is soccer in London, but not in Dallas."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from tagneo.analysis.meaning.labels import LabelMatches, with_rows
from tagneo.analysis.meaning.vocabulary import NO_TOPIC, TopicVocabulary
from tagneo.matrices import Floats, Tagging

_TELLING = 0.55  # the cosine with a label from which a companion counts
_MAJORITY = 0.7  # of the company that speaks for one of a name's senses
_FEWEST_SHARE, _FEWEST_ARTICLES = 0.05, 2  # of the name's articles that have that company


def with_local_senses(
    matches: LabelMatches, tagging: Tagging, vocabulary: TopicVocabulary
) -> LabelMatches:
    """The matches, with each tag that is named after a sport given the sport that is meant.

    A note in brackets leaves it that sport, as in "Basketball (College)", unless the note takes
    the name out of sport altogether.
    """
    labels = vocabulary.labels
    labels = labels[vocabulary.crowded[labels["topic"]] & ~labels["example"]]
    sports = dict(zip(labels["label"].str.lower(), labels["topic"], strict=True))
    nearest = matches.chances.argmax(axis=1)
    named = defaultdict(list)
    for tag, name in enumerate(tagging.names):
        head = name.partition("(")[0].strip().lower()
        if head in sports and vocabulary.top_of[sports[head]] == vocabulary.top_of[nearest[tag]]:
            named[head].append(tag)
    meant = np.full(len(tagging), NO_TOPIC)
    for head, tags in named.items():
        company = tagging.network.weights[tags].sum(axis=0) * (matches.closeness >= _TELLING)
        company[tags] = 0
        support = company @ matches.chances @ vocabulary.ancestry
        rivals = {sport for label, sport in sports.items() if label.endswith(f" {head}")}
        needed = _FEWEST_SHARE * tagging.articles[tags].sum()
        # Beside a tag Soccer, Football needs less to be another sport.
        if sports[head] not in np.delete(matches.exact_topic, tags):
            needed = max(needed, _FEWEST_ARTICLES)
        meant[tags] = _sense(sports[head], rivals, support, needed)
    is_exact = (meant != NO_TOPIC) & (matches.exact_topic != NO_TOPIC)
    return replace(
        matches,
        chances=with_rows(matches.chances, meant),
        exact_topic=np.where(is_exact, meant, matches.exact_topic),
    )


def _sense(usual: int, rivals: set[int], support: Floats, needed: float) -> int:
    """The usual sense, unless the company clearly speaks for a rival."""
    senses = sorted({usual, *rivals})
    best = max(senses, key=support.__getitem__)
    return best if support[best] >= max(needed, _MAJORITY * support[senses].sum()) else usual
