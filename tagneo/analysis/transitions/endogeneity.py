"""How often a tag is followed by related tags. The paper asks that question; the scores are ours.

Both scores are a share of next tags that are the tag's neighbours, less the share that popularity
alone would give. Without that, every hub would come first: nearly all is a hub's neighbour.
"""

import numpy as np
import pandas as pd
import scipy

from tagneo.analysis.transitions.observed import Observed
from tagneo.analysis.transitions.sums import blocks, normalised
from tagneo.analysis.transitions.tuning import STEP_SMOOTHING
from tagneo.matrices import Floats, Ints, Matrix, Network

DISTANCES = ["one_hop", "two_hops", "farther"]


def expected_share(network: Network) -> Floats:
    """The neighbours' share of all the other tags' taggings."""
    others = network.articles.sum() - network.articles
    return np.asarray(network.weights.sign() @ network.articles / np.maximum(others, 1))


def network_score(network: Network, tags: Ints, smoothing: float = STEP_SMOOTHING) -> Floats:
    """The score of two-step walks that do not return to their start.

    A step follows an edge with probability w / (strength + smoothing). Otherwise the walk ends on a
    tag drawn by popularity, which adds nothing to the score: little evidence gives a score near 0.
    """
    reach = 1 / np.maximum(network.strength + smoothing, 1)
    steps = network.weights.multiply(reach[:, None]).tocsr()
    first = steps[tags]
    returned = first.multiply(network.weights[tags]) @ reach
    away = first @ steps.sum(axis=1) - returned
    gain = _closed_walks(network, first, steps) - away * expected_share(network)[tags]
    return np.asarray(np.divide(gain, 1 - returned, out=np.zeros(len(tags)), where=away > 1e-12))


def _closed_walks(network: Network, first: Matrix, steps: Matrix) -> Floats:
    """Σ first(a, c) · steps(c, b) over the neighbours b of each a.

    Every edge c–b is followed from its end of lower degree, so no hub's edges are fanned out.
    """
    rank = np.argsort(np.argsort(network.degree, kind="stable"))
    edges = steps.tocoo()
    rising = rank[edges.row] < rank[edges.col]
    up, down = (
        scipy.sparse.csr_array((edges.data[part], (edges.row[part], edges.col[part])), edges.shape)
        for part in (rising, ~rising)
    )
    near = first.sign()
    closed = (first @ up).multiply(near) + (near @ down.T.tocsr()).multiply(first)
    return np.asarray(closed.sum(axis=1))


def landing_shares(observed: Observed, tags: Ints) -> pd.DataFrame:
    """The shares of each tag's transitions that land one hop away, two hops away and farther."""
    links = observed.tagging.network.weights.astype(bool)
    landed = [np.empty((0, len(DISTANCES)))]
    for block in blocks(tags, len(observed.tagging)):
        counts, near = observed.counts(block), links[block].toarray()
        reached = (links[block] @ links).toarray() | near
        zones = (near, reached & ~near, ~reached)
        landed.append(np.column_stack([counts.sum(axis=1, where=zone) for zone in zones]))
    return pd.DataFrame(normalised(np.vstack(landed)), index=tags, columns=DISTANCES)
