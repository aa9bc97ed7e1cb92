"""What the tags of two portals mean, and the company that they keep, as vectors of one model."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tagneo.analysis.meaning.vectors import Encode, Vectors
from tagneo.analysis.name_similarity import tuning
from tagneo.matrices import Floats, Ints, Network

_MOST_TAGS = 10_000  # of each portal, the most used, are searched for their nearest
_BLOCK = 1000


@dataclass(frozen=True, eq=False)
class TagVectors:
    """A unit vector for each tag's name, and one for the names of the tags that it occurs with."""

    network: Network
    names: Vectors
    company: Vectors

    @classmethod
    def of(cls, network: Network, encode: Encode) -> TagVectors:
        """Vectors for the names of a network's tags, and for the company that they keep."""
        names = encode(network.names)
        weights = network.weights.astype(np.float32)
        weights.data = np.sqrt(weights.data)
        # A tag that is everywhere says little, and so does what all of a portal's tags share.
        use = np.maximum(network.articles, 1)
        rarity = np.log1p(use.max(initial=1) / use).astype(np.float32)
        company = _unit(weights @ (rarity[:, None] * names))
        known = network.degree > 0
        if known.any():
            company[known] -= company[known].mean(axis=0)
        return cls(network, names, _unit(company))

    @property
    def tags(self) -> Ints:
        return np.arange(len(self.network))

    def most_used(self, tags: Ints) -> Ints:
        """As many of the tags as are worth comparing, the most used first."""
        return tags[np.argsort(-self.network.articles[tags], kind="stable")[:_MOST_TAGS]]


def company_cosines(first: TagVectors, second: TagVectors, firsts: Ints, seconds: Ints) -> Floats:
    """How alike the company of `firsts[i]` is to that of `seconds[i]`: about 0 if unrelated."""
    return np.asarray((first.company[firsts] * second.company[seconds]).sum(axis=1), dtype=float)


def company_odds(first: TagVectors, second: TagVectors, firsts: Ints, seconds: Ints) -> Floats:
    """The log-odds, from their company alone, that each pair is the same tag.

    The cosine is taken as normal, around 0 for unrelated tags, and for the same tag around a
    value that grows with the articles of the rarer of the two.
    """
    articles = np.minimum(first.network.articles[firsts], second.network.articles[seconds])
    expected = np.interp(articles, tuning.COMPANY_ARTICLES, tuning.COMPANY_EXPECTED)
    cosines = company_cosines(first, second, firsts, seconds)
    odds = (cosines - expected / 2) * expected / tuning.COMPANY_SPREAD**2
    return np.asarray(np.clip(np.where(cosines == 0, 0, odds), *tuning.NEIGHBOUR_RANGE))


def mutually_nearest(ours: Vectors, theirs: Vectors) -> Iterator[tuple[int, int, float]]:
    """The rows that are each other's nearest, with their lead over the next nearest of either."""
    if not (len(ours) and len(theirs)):
        return
    nearest, lead = _nearest(ours, theirs)
    chosen, place = np.unique(nearest, return_inverse=True)
    nearest_back, lead_back = _nearest(theirs[chosen], ours)
    for row in np.flatnonzero(nearest_back[place] == np.arange(len(ours))):
        yield int(row), int(nearest[row]), float(min(lead[row], lead_back[place[row]]))


def _nearest(vectors: Vectors, others: Vectors) -> tuple[Ints, Floats]:
    nearest, leads = [], []
    for start in range(0, len(vectors), _BLOCK):
        products = vectors[start : start + _BLOCK] @ others.T
        nearest.append(products.argmax(axis=1))
        cells = np.arange(len(products)), nearest[-1]
        best = products[cells]
        products[cells] = -1
        leads.append(best - products.max(axis=1))
    return np.concatenate(nearest), np.concatenate(leads)


def _unit(rows: Vectors) -> Vectors:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6))
