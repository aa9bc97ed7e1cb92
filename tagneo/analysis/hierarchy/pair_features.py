"""The features by which "this tag is an ancestor of that one" is scored.

Their names are those of the rows of data/weights.csv. After changing one, fit the weights again
with benchmarks/fit_hierarchy.py.
"""

from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from tagneo.analysis.hierarchy.features import TagFeatures
from tagneo.analysis.hierarchy.implied import BroaderLinks
from tagneo.analysis.hierarchy.pairs import cells
from tagneo.analysis.hierarchy.usage import TagUsage
from tagneo.analysis.meaning.choices import Kind
from tagneo.analysis.meaning.knowledge import Knowledge
from tagneo.analysis.meaning.vocabulary import NO_TOPIC
from tagneo.matrices import Floats, Ints, Matrix, Tagging

type PairFeatures = dict[str, NDArray[Any]]

_FEW, _WELL_USED = 5, 10  # articles


def pair_features(features: TagFeatures, usage: TagUsage, links: BroaderLinks) -> PairFeatures:
    """Every feature of each link that needs no other link."""
    tags, others = links.tags, links.others
    share = np.sqrt(usage.excess(tags, others))
    return {
        "constant": np.ones(len(tags)),
        **_of_counts(features, usage, tags, others, share),
        **_of_names(features, tags, others, share),
        **_of_kinds(features, tags, others, share),
        "name of a wider topic": features.names_wider_topic(tags, others)
        & (10 * usage.counts[others] > usage.counts[tags]),
        **_of_meaning(features.knowledge, tags, others, share),
    }


def context_features(chances: Matrix, links: BroaderLinks) -> PairFeatures:
    """The features that compare each link with the first round's `chances` of the others."""
    tags, others = links.tags, links.others
    chance, below = cells(chances, tags, others), np.log1p(chances.sum(axis=0))
    common = _overlap(chances, chances, tags, others)
    return {
        "first chance": chance,
        "first chance against the best": chance / (chances.max(axis=1).toarray()[tags] + 0.1),
        "ancestor of an ancestor": np.tanh(cells(chances @ chances, tags, others)),
        "ancestors in common": np.tanh(common),
        "ancestors not in common": np.tanh(chances.sum(axis=1)[others] - common),
        "more descendants": np.tanh(below[others] - below[tags]),
    }


def _of_counts(
    features: TagFeatures, usage: TagUsage, tags: Ints, others: Ints, share: Floats
) -> PairFeatures:
    counts, shared = usage.counts, usage.shared(tags, others)
    by_chance = counts[tags] * counts[others] / max(usage.pairs.total, 1)
    broader = np.tanh(np.log(usage.breadth[others] / usage.breadth[tags]))
    nested, always = _nesting(features.written), shared >= counts[tags]
    return {
        "share": share,
        "plain share": shared / (counts[tags] + 2),
        "share against the best": share**2 / (usage.best_excess[tags] + 0.05),
        "share of a common tag": share * np.sqrt(usage.usual[others]),
        "share of a broader tag": share**2 * broader,
        "nearly always there": (shared >= 0.9 * counts[tags])
        & (shared >= _FEW)
        & (counts[others] >= 1.5 * counts[tags]),
        "lift": np.log((shared + 0.5) / (by_chance + 0.5)).clip(-2, 4),
        "size": np.log(counts[others] / counts.max()) / 5,
        "larger": np.tanh(np.log(counts[others] / counts[tags]) / 2),
        "broader": broader,
        "steady": np.log(features.steadiness)[others],
        "section": features.sections[others],
        "always there, in nested tagging": nested * (always & (counts[others] > counts[tags])),
        "ever absent, in nested tagging": nested * ~always,
    }


def _nesting(tagging: Tagging) -> float:
    """From 0 to 1: how far the portal's practice is to give an article all of a tag's ancestors."""
    pairs, counts = tagging.network.weights.tocoo(), tagging.articles
    accompanied = np.zeros(len(tagging), dtype=bool)
    accompanied[pairs.row[pairs.data == counts[pairs.row]]] = True
    used = counts >= _WELL_USED
    return float(np.clip(2 * (accompanied & used).sum() / max(int(used.sum()), 1) - 0.6, 0, 1))


def _of_names(features: TagFeatures, tags: Ints, others: Ints, share: Floats) -> PairFeatures:
    head, mention = features.heads.contains(tags, others), features.mentions.contains(tags, others)
    local, subject = features.countries != "", features.chance_of(Kind.SUBJECT)
    return {
        "head of the name": head,
        "in the name": mention & ~head,
        "share, if in the name": (head | mention) * share,
        "longer name": (features.heads | features.mentions).contains(others, tags),
        "subject with a note": (features.has_note * subject)[others],
        "general subject under a local tag": (subject * ~local)[tags] * local[others],
        "both local": local[tags] & local[others],
    }


def _of_kinds(features: TagFeatures, tags: Ints, others: Ints, share: Floats) -> PairFeatures:
    subject, place = features.chance_of(Kind.SUBJECT), features.places.is_place
    proper = features.chance_of(Kind.PERSON, Kind.ORGANISATION, Kind.WORK)
    return {
        "around it on the map": features.places.inside.contains(tags, others),
        "both places": place[tags] & place[others],
        "subject": subject[others],
        "subject under a name": subject[tags] * (1 - subject - place).clip(0)[others],
        "name under a subject": proper[tags] * subject[others],
        "share of a name": proper[tags] * share**2,
    }


def _of_meaning(knowledge: Knowledge, tags: Ints, others: Ints, share: Floats) -> PairFeatures:
    vocabulary, topics, named = knowledge.vocabulary, knowledge.topics, knowledge.topics.named
    above = named @ scipy.sparse.csr_array(vocabulary.lineage) - named
    # How surely each tag is a name for a topic, an example of one, or a name for a top-level one.
    exact = ((knowledge.exactness - 0.6) / 0.35).clip(0, 1)
    example = ((topics.closeness - 0.7) / 0.25).clip(0, 1) * (knowledge.exact_topic == NO_TOPIC)
    top = exact * named[:, vocabulary.tops].sum(axis=1)
    generality = exact * (named @ (1 / vocabulary.lineage.sum(axis=1)))
    usual = float(np.square(knowledge.vectors.mean(axis=0)).sum())  # it differs between models
    cosine = (_dots(knowledge.vectors, tags, others) - usual) / max(1 - usual, 0.1)
    same = np.sqrt(_overlap(named, named, tags, others))
    in_top = top[others] * _dots(topics.tops, tags, others)
    # On a portal about one subject, such as music, meaning tells less and counts tell more.
    specialised = float(np.square(topics.tops.mean(axis=0)).sum())
    return {
        "cosine": cosine,
        "cosine, on a specialised portal": specialised * cosine,
        "share, on a specialised portal": specialised * share,
        "its top-level topic": in_top,
        "surely its top-level topic": (in_top > 0.6)
        & (topics.closeness > 0.7)[tags]
        & (knowledge.exact_topic == NO_TOPIC)[tags],
        "share of a top-level topic": top[others] * share,
        "wider topic": np.sqrt(_overlap(above, named, tags, others).clip(0)),
        "same topic": same,
        "same topic, better name": same * (exact[others] - exact[tags]),
        "example under its topic": same * example[tags] * exact[others],
        "two examples": same * example[tags] * example[others],
        "general ancestor": generality[others],
        "general tag": generality[tags],
    }


def _dots(rows: NDArray[Any], tags: Ints, others: Ints) -> Floats:
    """The dot product of each pair of rows, in blocks small enough for the processor's cache."""
    products = np.empty(len(tags), rows.dtype)
    for start in range(0, len(tags), 512):
        block = slice(start, start + 512)
        first, second = rows[tags[block]], rows[others[block]]
        products[block] = np.vecdot(first, second)
    return products


def _overlap(left: Matrix, right: Matrix, tags: Ints, others: Ints) -> Floats:
    """The dot product of each pair of sparse rows."""
    return np.asarray(left[tags].multiply(right[others]).sum(axis=1))
