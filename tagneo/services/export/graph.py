"""The part of the tag network that an export holds, and its tags' attributes."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from tagneo.analysis.hierarchy.forest import ROOT
from tagneo.analysis.structure import heaviest_pairs
from tagneo.errors import UsageError
from tagneo.exports.graph import TagGraph
from tagneo.messages import Message, Option
from tagneo.services.hierarchy import current_forest
from tagneo.services.network import community_of
from tagneo.services.optional import Unavailable, attempt
from tagneo.store.graph import read_network, read_tags
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import section_keys


@dataclass(frozen=True)
class GraphFilter:
    """Which tags and pairs an export keeps. A tag stays even if it loses all of its pairs."""

    top: int | None = None
    min_articles: int = 1
    min_weight: int = 1
    without_sections: bool = False

    def __post_init__(self) -> None:
        for name in ("top", "min_articles", "min_weight"):
            if (number := getattr(self, name)) is not None and number < 1:
                raise UsageError(Option(name), " takes 1 or more.")


def filtered_graph(store: PortalStore, keep: GraphFilter) -> TagGraph:
    """The tags that pass the filter, and the pairs among them."""
    chosen, network = store.read(lambda: (filtered_tags(store, keep), read_network(store)))
    numbers = pd.Index(network.keys).get_indexer(chosen.index)
    return TagGraph(store.name, chosen, heaviest_pairs(network, numbers, keep.min_weight))


def filtered_tags(store: PortalStore, keep: GraphFilter) -> pd.DataFrame:
    """The tags that pass the filter, the most used first."""
    tags, sections = store.read(lambda: (read_tags(store), section_keys(store)))
    tags = tags.drop(columns="node").assign(section_tag=tags.index.isin(sections))
    if not tags["kind"].astype(bool).any():
        tags = tags.drop(columns="kind")
    chosen = tags[tags["articles"] >= keep.min_articles]
    if keep.without_sections:
        chosen = chosen[~chosen["section_tag"]]
    return chosen.sort_values("articles", ascending=False, kind="stable")[: keep.top]


def with_attributes(store: PortalStore, graph: TagGraph) -> TagGraph:
    """The graph with each tag's parent and, if the server has GDS, its community."""
    graph = with_parents(store, graph)
    numbers = attempt(lambda: community_of(store))
    if isinstance(numbers, Unavailable):
        left_out = Message("The tags' communities are left out. ", numbers.reason)
        return replace(graph, notes=(*graph.notes, left_out))
    return replace(graph, tags=graph.tags.join(pd.Series(numbers, dtype="Int64", name="community")))


def with_parents(store: PortalStore, graph: TagGraph) -> TagGraph:
    """The graph with each tag's parent: its nearest ancestor that was not filtered out."""
    forest, notes = current_forest(store)
    forest = forest.only(~forest.outside(graph.tags.index))
    names = np.where(forest.parents == ROOT, "", forest.names[forest.parents])
    parents = pd.Series(names, forest.keys, dtype=str, name="parent")
    return replace(graph, tags=graph.tags.join(parents), notes=(*graph.notes, *notes))
