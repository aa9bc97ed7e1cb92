"""Reads a portal's tags, network and taggings into frames and matrices."""

from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd
import scipy

from tagneo.matrices import Ints, Network, Tagging, Texts
from tagneo.model import Selection
from tagneo.store.articles import PAGE, filters_of
from tagneo.store.portal import PortalStore
from tagneo.store.reuse import reusable
from tagneo.store.tags import read_tag_columns

type Detail = Literal["id", "published", "section", "title", "url"]


@reusable
def read_tags(store: PortalStore) -> pd.DataFrame:
    """A row per tag, sorted and indexed by key: tag, kind, articles, degree, strength, node."""
    columns = read_tag_columns(store)
    types = {name: str if name in ("key", "tag", "kind") else np.int64 for name in columns}
    return pd.DataFrame(columns).astype(types).set_index("key")


def read_network(store: PortalStore, selection: Selection | None = None) -> Network:
    """The co-occurrence network of all articles, or of the selected ones and their tags."""
    if selection and selection != Selection():
        tagging = read_tagging(store, selection=selection)
        return tagging.only(tagging.articles > 0).network
    return _read_whole_network(store)


@reusable
def _read_whole_network(store: PortalStore) -> Network:
    tags, pairs = store.read(lambda: (read_tags(store), store.one("pairs/all")))
    nodes = tags["node"].to_numpy()
    ends = _positions(nodes, pairs["firsts"]), _positions(nodes, pairs["seconds"])
    half = scipy.sparse.csr_array(
        (np.array(pairs["weights"], dtype=np.int64), ends), shape=(len(tags), len(tags))
    )
    weights = scipy.sparse.csr_array(half + half.T)
    weights.sort_indices()
    return Network(*_vocabulary(tags), tags["articles"].to_numpy(), weights)


def read_tagging(
    store: PortalStore, *details: Detail, selection: Selection | None = None
) -> Tagging:
    """All articles or the selected ones, untagged ones too, in the order of their ids.

    Every tag of the portal has a column, even if no selected article carries it.
    """
    chosen = selection or Selection()

    def read() -> Tagging:
        tagging = _read_incidence(store, chosen)
        columns = {detail: _read_detail(store, chosen, detail) for detail in details}
        return replace(tagging, details=pd.DataFrame(columns, index=tagging.details.index))

    return store.read(read)


@reusable
def _read_article_nodes(store: PortalStore, selection: Selection) -> list[int]:
    return list(store.one("articles/nodes", **filters_of(store, selection))["nodes"])


@reusable
def _read_incidence(store: PortalStore, selection: Selection) -> Tagging:
    """The tagging without any detail of the articles."""
    tags, taggings = read_tags(store), store.one("articles/taggings")
    nodes = _read_article_nodes(store, selection)
    rows = _positions(np.array(nodes, dtype=np.int64), taggings["articles"])
    cells = rows[rows >= 0], _positions(tags["node"].to_numpy(), taggings["tags"])[rows >= 0]
    incidence = scipy.sparse.csr_array(
        (np.ones(len(cells[0]), dtype=np.int64), cells), shape=(len(nodes), len(tags))
    )
    incidence.sort_indices()
    return Tagging(*_vocabulary(tags), incidence, pd.DataFrame(index=pd.RangeIndex(len(nodes))))


@reusable
def _read_detail(store: PortalStore, selection: Selection, detail: Detail) -> pd.Series:
    nodes = _read_article_nodes(store, selection)
    values: list[str] = []
    for start in range(0, len(nodes), PAGE):
        page = nodes[start : start + PAGE]
        values += store.one("articles/detail", nodes=page, property=detail)["values"]
    if detail == "published":
        return pd.Series(np.array(values, dtype="datetime64[D]"))
    return pd.Series(values, dtype=str)


def _vocabulary(tags: pd.DataFrame) -> tuple[Texts, Texts]:
    return tags.index.to_numpy(dtype=object), tags["tag"].to_numpy(dtype=object)


def _positions(nodes: Ints, wanted: list[int]) -> Ints:
    """Where each wanted node is in `nodes`, or -1."""
    return pd.Index(nodes).get_indexer(pd.Index(np.array(wanted, dtype=np.int64)))
