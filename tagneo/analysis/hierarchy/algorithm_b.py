"""Algorithm B of Tibély, Pollner, Vicsek and Palla, "Extracting Tag Hierarchies" (2013).

Tags are visited from the least central to the most. Each goes under the more central tag that it
supports and that gets the most votes from it and from its descendants so far.
"""

import math

import numpy as np
import scipy

from tagneo.analysis.hierarchy.choices import ParentChoices, ParentScores
from tagneo.analysis.hierarchy.forest import ROOT
from tagneo.analysis.hierarchy.pairs import CoOccurrences, rows
from tagneo.matrices import Floats

_MOST_ROUNDS = 1000


def b2013(pairs: CoOccurrences) -> ParentChoices:
    """The algorithm as published in 2013, in which a vote is the pair's z-score."""
    return _choose_by_votes(pairs, pairs.z, by_turnout=False)


def b2016(pairs: CoOccurrences, by_turnout: bool = True) -> ParentChoices:
    """A vote is (Q_xp − mean_xp) / ln(Q_p + 10), and a score falls when few descendants vote.

    The paper leaves the second formula to a supplement. Ours multiplies by the turnout: the share
    of the branch that votes, where the tag and each child weigh 1, a grandchild 1/e, and so on.
    """
    votes = (pairs.shared - pairs.expected) / np.log(pairs.network.articles[pairs.other] + 10)
    return _choose_by_votes(pairs, votes, by_turnout)


def centrality(pairs: CoOccurrences) -> Floats:
    """The weighted eigenvector of the significant pairs, summing to 1 in each component."""
    weights = pairs.matrix(pairs.shared, pairs.significant)
    _, component = scipy.sparse.csgraph.connected_components(weights, directed=False)

    def scaled(values: Floats) -> Floats:
        return values / np.maximum(np.bincount(component, values), 1e-300)[component]

    vector = scaled(np.ones(len(component)))
    for _ in range(_MOST_ROUNDS):
        # Keeping a little of the last vector stops a star or a tree from oscillating.
        last, vector = vector, scaled(scaled(weights @ vector) + vector / 4)
        if np.allclose(vector, last, rtol=1e-10, atol=0):
            break
    # Rounded, so that tags in equal positions are equally central.
    mantissa, exponent = np.frexp(vector)
    return np.asarray(np.ldexp(mantissa.round(9), exponent))


def _choose_by_votes(pairs: CoOccurrences, votes: Floats, by_turnout: bool) -> ParentChoices:
    """Put each tag under the more central tag that it and its descendants vote for most."""
    central = centrality(pairs)
    upward = pairs.supports & (central[pairs.other] > central[pairs.tag])
    ballots = rows(pairs.matrix(votes, upward))
    branches = [_Branch() for _ in ballots]
    scored = ParentScores(len(ballots))
    for tag in np.argsort(central, kind="stable").tolist():
        ballot, below = ballots[tag], branches[tag]
        scores = {
            other: (vote + below.votes.get(other, 0)) * (below.turnout(other) if by_turnout else 1)
            for other, vote in ballot.items()
        }
        if (parent := scored.take_best(tag, scores)) != ROOT:
            branches[parent].adopt(ballot, below)
    return scored.choices()


class _Branch:
    """The votes of a tag's descendants, and the weight of those who cast them."""

    def __init__(self) -> None:
        self.votes: dict[int, float] = {}
        self.voters: dict[int, float] = {}
        self.weight = 0.0

    def turnout(self, candidate: int) -> float:
        """The weighted share of the branch that votes for a candidate."""
        return (1 + self.voters.get(candidate, 0)) / (1 + self.weight)

    def adopt(self, ballot: dict[int, float], below: _Branch) -> None:
        """Add a child's votes, and move those of the child's own branch into this one."""
        self.weight += 1 + below.weight / math.e
        for other, vote in ballot.items():
            self._count(other, vote, 1)
        while below.votes:
            other, vote = below.votes.popitem()
            self._count(other, vote, below.voters.pop(other) / math.e)

    def _count(self, candidate: int, vote: float, weight: float) -> None:
        self.votes[candidate] = self.votes.get(candidate, 0) + vote
        self.voters[candidate] = self.voters.get(candidate, 0) + weight
