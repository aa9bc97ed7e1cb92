"""Two published methods that the others are measured against."""

import numpy as np
import pandas as pd
import scipy

from tagneo.analysis.hierarchy.choices import ParentChoices, ParentScores
from tagneo.analysis.hierarchy.forest import ROOT
from tagneo.analysis.hierarchy.pairs import CoOccurrences, ranks, rows
from tagneo.matrices import Floats, Matrix

_LEAST_COSINE = 0.099
_DECAY = 0.7
_MOST_SOURCES = 1024


def heymann(pairs: CoOccurrences) -> ParentChoices:
    """Heymann and Garcia-Molina (2006).

    Link the tags whose cosine is at least 0.099, and take them by falling closeness in that graph.
    Each goes under the most similar linked tag before it.
    """
    counts = pairs.network.articles
    cosine = pairs.shared / np.sqrt(counts[pairs.tag] * counts[pairs.other])
    linked = cosine >= _LEAST_COSINE
    rank = ranks(-_farness(pairs.matrix(cosine, linked)))
    earlier = pairs.matrix(cosine, linked & (rank[pairs.other] < rank[pairs.tag]))
    scored = ParentScores(len(counts))
    for tag, similar in enumerate(rows(earlier)):
        scored.take_best(tag, similar)
    return scored.choices()


def pietrasik(pairs: CoOccurrences) -> ParentChoices:
    """Pietrasik and Reformat (2020).

    Take tags by falling Σ_b Q_ab / Q_b. The parent is the earlier co-occurring tag p with the
    largest Σ_k 0.7^k · Q(tag, k-th ancestor of p).
    """
    rank = ranks(pairs.breadth)
    earlier = rows(pairs.matrix(pairs.shared, rank[pairs.other] < rank[pairs.tag]))
    scored = ParentScores(len(rank))
    for tag in np.argsort(rank).tolist():
        shared, scores = earlier[tag], {}
        for other in shared:
            score, weight, above = 0.0, 1.0, other
            while above != ROOT:
                score += weight * shared.get(above, 0)
                weight, above = weight * _DECAY, scored.parents[above]
            scores[other] = score
        scored.take_best(tag, scores)
    return scored.choices()


def _farness(graph: Matrix) -> Floats:
    """Each tag's total distance to the rest of its component, or to a seeded sample of a large one.

    All searches run at once, a bit for each source. Components never meet, so they share the bits.
    """
    tags = graph.shape[0]
    _, component = scipy.sparse.csgraph.connected_components(graph, directed=False)
    shuffled = np.random.default_rng(0).permutation(tags)
    turn = pd.Series(shuffled).groupby(component[shuffled]).cumcount().to_numpy()
    sources, bits = shuffled[turn < _MOST_SOURCES], turn[turn < _MOST_SOURCES].astype(np.uint64)
    linked = np.diff(graph.indptr) > 0
    farness = np.zeros(tags)
    for word in np.unique(bits // 64):
        seen = np.zeros(tags, dtype=np.uint64)
        seen[sources[bits // 64 == word]] = np.uint64(1) << bits[bits // 64 == word] % 64
        reached, distance = seen.copy(), 0
        while reached.any():
            reached[linked] = np.bitwise_or.reduceat(
                reached[graph.indices], graph.indptr[:-1][linked]
            )
            reached &= ~seen
            seen |= reached
            distance += 1
            farness += float(distance) * np.bitwise_count(reached)
    return farness
