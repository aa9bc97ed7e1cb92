"""From a portal's tagging to a draft of its hierarchy, by any method."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from tagneo.analysis.hierarchy.algorithm_b import b2013, b2016
from tagneo.analysis.hierarchy.baselines import heymann, pietrasik
from tagneo.analysis.hierarchy.choices import LinkReason, ParentChoices
from tagneo.analysis.hierarchy.features import TagFeatures, tag_features
from tagneo.analysis.hierarchy.forest import ROOT, Forest
from tagneo.analysis.hierarchy.pairs import CoOccurrences, cells
from tagneo.analysis.hierarchy.paths import Paths, fitted_weights
from tagneo.analysis.hierarchy.preparation import Prepared, Removed, clique_representatives, prepare
from tagneo.analysis.hierarchy.settings import Method, Settings
from tagneo.analysis.meaning.choices import Kind
from tagneo.analysis.meaning.knowledge import Knowledge
from tagneo.matrices import Ints, Mask, Tagging

_PUBLISHED: dict[str, Callable[[CoOccurrences], ParentChoices]] = {
    Method.B2013: b2013,
    Method.B2016: b2016,
    Method.HEYMANN: heymann,
    Method.PIETRASIK: pietrasik,
}


@dataclass(frozen=True, eq=False)
class HierarchyDraft(Forest):
    """A hierarchy as a method proposes it, before any pins.

    `candidates` has the columns of `ParentChoices.candidates`, the `share` of the child's articles
    that have the parent, and the share of all articles that have it (`by_chance`).
    """

    candidates: pd.DataFrame
    left_out: Mask  # by the preparation

    def without_left_out(self, forest: Forest) -> Forest:
        """The tags of a final hierarchy that the method placed, or that a pin has linked."""
        linked = forest.size + forest.depth > 1
        return forest.only(~forest.outside(self.keys[~self.left_out]) | linked)


def build(
    tagging: Tagging,
    settings: Settings,
    sections: Collection[str] = (),
    knowledge: Knowledge | None = None,
) -> tuple[HierarchyDraft, Removed]:
    """Find a hierarchy by the method in `settings`, and say what was removed beforehand.

    Every tag is in the draft: one that the preparation left out has no parent. Only the default
    method needs `knowledge` of the tags and the details `section` and `published`, and uses the
    keys of declared `sections`.
    """
    if settings.method in _PUBLISHED or not len(tagging):
        representative = clique_representatives(tagging.network, settings.cliques)
        prepared = prepare(tagging, settings.min_pair, representative)
        choices = _PUBLISHED.get(settings.method, pietrasik)(prepared.pairs)
    else:
        assert knowledge is not None
        features = tag_features(tagging, knowledge, sections)
        method, prepared, representative = prepare_paths(features, settings)
        choices = method.choose(fitted_weights(knowledge.with_model))
    members = np.flatnonzero(representative != np.arange(len(tagging)))
    counts = tagging.articles[members]
    frozen = {
        "child": members,
        "parent": representative[members],
        "confidence": counts / (counts + 2),
    }
    choices = choices.with_links(pd.DataFrame(frozen).assign(reason=LinkReason.CLIQUE.value))
    return _draft(choices, prepared.pairs), prepared.removed


def prepare_paths(features: TagFeatures, settings: Settings) -> tuple[Paths, Prepared, Ints]:
    """The default method, ready to run; its preparation; and each tag's clique representative."""
    cliques = clique_representatives(features.written.network, settings.cliques)
    representative = _without_weak_cliques(cliques, features)
    prepared = prepare(features.implied, settings.min_pair, representative)
    prepared = _with_every_article(prepared, features)
    excluded = representative != np.arange(len(representative))
    if settings.min_pair > 1:  # otherwise a tag that is always alone is placed by its name
        excluded |= prepared.pairs.network.degree == 0
    return Paths(features, prepared.pairs, excluded), prepared, representative


def _without_weak_cliques(representative: Ints, features: TagFeatures) -> Ints:
    """Take out of their cliques the tags that the default method can place better by itself.

    Those are tags on a single article, sections, places, tags that other names point to, and tags
    whose clique is represented by a person, a place or a format.
    """
    known = features.sections | features.places.is_place
    known[(features.heads | features.mentions | features.respellings).others] = True
    unfit = features.of_kind(Kind.PERSON, Kind.PLACE, Kind.FORMAT)
    separate = known | unfit[representative] | (features.written.articles < 2)
    return np.where(separate, np.arange(len(representative)), representative)


def _with_every_article(prepared: Prepared, features: TagFeatures) -> Prepared:
    """Count articles with a single tag too, since they show that the tag can stand alone."""
    network = replace(prepared.pairs.network, articles=features.implied.articles)
    pairs = CoOccurrences(network, len(features.implied.details))
    return Prepared(pairs, replace(prepared.removed, uncounted_articles=0))


def _draft(choices: ParentChoices, pairs: CoOccurrences) -> HierarchyDraft:
    """Add the shares to a method's choices, and mark the tags that it could not use."""
    counted = pairs.network
    table, parents = choices.candidates.reset_index(drop=True), choices.parents
    children, others = table["child"].to_numpy(), table["parent"].to_numpy()
    share = cells(counted.weights, children, others) / np.maximum(counted.articles[children], 1)
    table["share"] = np.where(table["reason"] == LinkReason.CLIQUE, 1, share)
    table["by_chance"] = counted.articles[others] / max(pairs.total, 1)
    left_out = (counted.degree == 0) & (parents == ROOT)
    left_out[parents[parents != ROOT]] = False
    return HierarchyDraft(counted.keys, counted.names, parents, table, left_out)
