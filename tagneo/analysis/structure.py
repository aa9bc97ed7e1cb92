"""The figures of a co-occurrence network (Ribeiro, Morla and Correia 2013, section 3)."""

import math

import numpy as np
import pandas as pd
import scipy

from tagneo.analysis.network_statistics import Statistics
from tagneo.matrices import Floats, Ints, Network

SMALL_WORLD_CONNECTED = 0.9  # the share of tags that must be in the largest component


def statistics(
    network: Network,
    articles: int,
    triangles: Floats,
    components: Ints,
    path_length: float | None,
    path_length_error: float | None = None,
) -> Statistics:
    """A network's statistics, beside those of a random graph of the same size and mean degree.

    It is a small world if nearly all tags are connected, and it clusters at least twice as much as
    the random graph, on paths at most twice as long. The random graph's path length is that of
    Fronczak, Fronczak and Hołyst (2004).
    """
    size = len(network)
    mean_degree = network.weights.nnz / max(size, 1)
    mean_clustering = float(clustering(network.degree, triangles).sum() / max(size, 1))
    sizes = np.bincount(components)
    largest = int(sizes.max(initial=0))
    random_clustering = random_path = small_world = None
    if path_length and mean_degree > 1:
        random_clustering = mean_degree / (size - 1)
        random_path = max(1.0, (math.log(size) - np.euler_gamma) / math.log(mean_degree) + 0.5)
        small_world = (
            largest >= SMALL_WORLD_CONNECTED * size
            and mean_clustering >= 2 * random_clustering
            and path_length <= 2 * random_path
        )
    return Statistics(
        articles=articles,
        tags=size,
        taggings=int(network.articles.sum()),
        edges=network.weights.nnz // 2,
        total_weight=int(network.strength.sum()) // 2,
        mean_degree=mean_degree,
        mean_clustering=mean_clustering,
        mean_path_length=path_length,
        path_length_error=path_length_error,
        components=len(sizes),
        largest_component=largest,
        random_clustering=random_clustering,
        random_path_length=random_path,
        small_world=small_world,
    )


def clustering(degree: Ints, triangles: Floats) -> Floats:
    """For each tag, the share of its pairs of neighbours that are linked; 0 below degree 2."""
    possible = degree * (degree - 1) / 2
    return triangles / np.maximum(possible, 1)


def mean_path_length(closeness: Floats, components: Ints) -> float | None:
    """The mean number of hops over all connected pairs, from each tag's closeness."""
    reached = np.bincount(components)[components] - 1
    linked = reached > 0
    if not linked.any():
        return None
    return float(np.rint(reached[linked] / closeness[linked]).sum() / reached.sum())


def eigenvector(network: Network) -> Floats:
    """The leading eigenvector of the weights, of length 1. GDS's weighted one is not that."""
    if not network.weights.nnz:
        return np.zeros(len(network))
    _, vectors = scipy.sparse.linalg.eigsh(
        network.weights.astype(float), k=1, which="LA", v0=np.ones(len(network)), rng=0
    )
    return np.abs(vectors[:, 0]).round(12)


def cumulative(values: Ints | list[float], heading: str) -> pd.DataFrame:
    """For each value that occurs, the number and share of tags with at least that much."""
    distinct, counts = np.unique(values, return_counts=True)
    at_least = counts[::-1].cumsum()[::-1]
    share = at_least / max(len(values), 1)
    return pd.DataFrame({heading: distinct, "tags_at_least": at_least, "share_at_least": share})


def ranked_communities(network: Network, groups: Ints) -> Ints:
    """Each tag's group, renumbered from 1 so that the group with the most taggings is first."""
    taggings = np.bincount(groups, network.articles)
    first_tag = np.unique(groups, return_index=True)[1]
    rank = np.argsort(np.lexsort((first_tag, -taggings)))
    return rank[groups] + 1


def heaviest_pairs(network: Network, tags: Ints, min_weight: int) -> pd.DataFrame:
    """Each pair among `tags` once, the heaviest first. `source` and `target` index `tags`."""
    half = scipy.sparse.triu(network.weights[tags][:, tags], format="coo")
    pairs = pd.DataFrame({"source": half.row, "target": half.col, "weight": half.data})
    pairs = pairs[pairs["weight"] >= min_weight]
    return pairs.iloc[np.lexsort((pairs["target"], pairs["source"], -pairs["weight"]))]
