"""Preparing the tagging for a method: collapsing cliques and dropping rare pairs.

Both steps follow Tibély, Sousa-Rodrigues, Pollner and Palla (2016).
"""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

import numpy as np
import pandas as pd

from tagneo.analysis.hierarchy.pairs import CoOccurrences
from tagneo.matrices import Ints, Network, Tagging


@dataclass(frozen=True)
class Removed:
    """What each step of the preparation took away."""

    cliques: int
    tags_in_cliques: int  # not counting the one that stands for each
    rare_pairs: int
    unpaired_tags: int
    uncounted_articles: int  # left with fewer than two tags


@dataclass(frozen=True, eq=False)
class Prepared:
    """The co-occurrences that a method works on. A removed tag keeps its number, with no pairs."""

    pairs: CoOccurrences
    removed: Removed


def clique_representatives(network: Network, cliques: bool = True) -> Ints:
    """For each tag, the first by key of the tags that are on exactly the same articles.

    Without `cliques`, each tag represents itself.
    """
    pairs, counts = network.weights.tocoo(), network.articles
    frozen = cliques & (pairs.data == counts[pairs.row]) & (pairs.data == counts[pairs.col])
    first = np.arange(len(network))
    np.minimum.at(first, pairs.row[frozen], pairs.col[frozen])
    return first


def prepare(tagging: Tagging, min_pair: int, representative: Ints) -> Prepared:
    """Replace each clique by its representative, and drop the pairs on too few articles.

    Tags left without a pair, and articles left with fewer than two tags, are then not counted.
    """
    everyone = CoOccurrences(tagging.network, len(tagging.details))
    absorbed = representative != np.arange(len(tagging))
    standing = ~absorbed[everyone.tag] & ~absorbed[everyone.other]
    frequent = everyone.shared >= min_pair
    weights = everyone.matrix(everyone.shared, standing & frequent)
    paired = np.diff(weights.indptr) > 0
    counted = tagging.incidence @ paired > 1
    counts = np.where(paired, counted @ tagging.incidence, 0)
    removed = Removed(
        cliques=len(np.unique(representative[absorbed])),
        tags_in_cliques=int(absorbed.sum()),
        rare_pairs=int((standing & ~frequent).sum()) // 2,
        unpaired_tags=int((~absorbed & ~paired).sum()),
        uncounted_articles=int((~counted).sum()),
    )
    network = Network(tagging.keys, tagging.names, counts, weights)
    return Prepared(CoOccurrences(network, int(counted.sum())), removed)


def filter_table(tagging: Tagging, min_pairs: Iterable[int]) -> pd.DataFrame:
    """What is left, and what has gone, at each setting of the pair filter."""
    table, representative = [], clique_representatives(tagging.network)
    for min_pair in min_pairs:
        prepared = prepare(tagging, min_pair, representative)
        network = prepared.pairs.network
        left = {
            "min_pair": min_pair,
            "tags": int(np.count_nonzero(network.degree)),
            "pairs": network.weights.nnz // 2,
            "articles": prepared.pairs.total,
        }
        table.append(left | asdict(prepared.removed))
    return pd.DataFrame(table)
