"""Empirical Bayes estimates: a figure with little evidence is drawn towards the usual one.

How far it is drawn is learned from how much the groups differ beyond chance.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from tagneo.matrices import Floats, Ints, Mask

LEVEL = 0.9  # of every interval
# The standard deviations between groups that are weighed, as shares of the largest possible.
SPREADS = np.linspace(0.1, 0.99, 60) ** 2
FITTED_GROUPS = 5000  # more would take longer and change nothing
# A group's articles need this many degrees of freedom to count as much as those of all groups.
POOLED_FREEDOM = 4


@dataclass(frozen=True, eq=False)
class Posterior:
    """The posterior mean and variance of a figure, for each group."""

    mean: Floats
    variance: Floats

    def where(self, possible: Mask | bool) -> Posterior:
        """The same, but certainly 0 for the other groups."""
        return Posterior(self.mean * possible, self.variance * possible)

    def share_interval(self) -> tuple[Floats, Floats]:
        """The central interval of the beta distribution with this mean and variance."""
        size = np.maximum(self.mean * (1 - self.mean) / self.variance - 1, 0.1)
        low, high = (
            scipy.special.betaincinv(self.mean * size, (1 - self.mean) * size, tail)
            for tail in ((1 - LEVEL) / 2, (1 + LEVEL) / 2)
        )
        return np.minimum(low, self.mean), np.maximum(high, self.mean)


def pooled_share(hits: Floats, trials: Floats) -> Posterior:
    """A share under Jeffreys' prior, which keeps it away from exactly 0 and 1."""
    mean = (hits + 0.5) / (trials + 1)
    return Posterior(mean, mean * (1 - mean) / (trials + 2))


def shrink_shares(shares: Floats, trials: Floats, usual: Posterior) -> Posterior:
    """Beta-binomial estimates of shares, each observed in so many independent `trials`.

    The spread between groups is averaged over, not fixed at its best value: with only a few
    groups the best value is often 0, and the intervals would have no width.
    """
    hits, centre = shares * trials, np.broadcast_to(usual.mean, shares.shape)
    sizes = 1 / SPREADS**2 - 1
    weights = _size_weights(hits, trials, centre, sizes)
    mean, square = np.zeros((2, len(shares)))
    for size, weight in zip(sizes, weights, strict=True):
        pull = size / (size + trials)
        given = pull * centre + (1 - pull) * shares
        variance = given * (1 - given) / (size + trials + 1) + pull**2 * usual.variance
        mean += weight * given
        square += weight * (variance + given**2)
    return Posterior(mean, square - mean**2)


def _size_weights(hits: Floats, trials: Floats, centre: Floats, sizes: Floats) -> Floats:
    """The posterior weight of each size of the beta prior, flat in its standard deviation."""
    fitted = slice(None, None, 1 + len(hits) // FITTED_GROUPS)
    alpha, beta = np.outer(sizes, centre[fitted]), np.outer(sizes, 1 - centre[fitted])
    likelihoods = scipy.special.betaln(alpha + hits[fitted], beta + (trials - hits)[fitted])
    likelihoods -= scipy.special.betaln(alpha, beta)
    return np.asarray(scipy.special.softmax(likelihoods.sum(axis=1) + np.log(np.gradient(SPREADS))))


def shrink_to_zero(values: Floats, precisions: Floats) -> Posterior:
    """Normal estimates, with the variance between groups by the method of moments."""
    excess = precisions @ values**2 - np.count_nonzero(precisions)
    between = max(float(ratio(excess, precisions.sum())), 0)
    pull = 1 / (1 + between * precisions)
    return Posterior((1 - pull) * values, pull * between)


def effective_trials(
    groups: Ints, hits: Floats, trials: Floats, inflation: Floats
) -> tuple[Floats, Floats]:
    """How many independent trials each group's share is worth: for its articles, and for others.

    `groups`, `hits` and `trials` have an entry for each article of each group. `inflation` is each
    group's design effect from readers. The second number is the smaller because the views of one
    article are alike, so that one much-read article says little about the next on its tag. That
    intraclass correlation comes from an analysis of variance.
    """

    def total(amounts: Floats) -> Floats:
        return np.bincount(groups, amounts, len(inflation)).astype(float)

    size = total(trials)
    share, concentration = ratio(total(hits), size), ratio(total(trials**2), size**2)
    variance, freedom = share * (1 - share), total(np.sign(trials)) - 1
    excess = total(ratio(hits**2, trials)) - size * share**2 - freedom * variance
    possible = variance * (size * (1 - concentration) - freedom)
    pooled = np.clip(ratio(excess.sum(), possible.sum()), 0, 1)

    # A group with many well-read articles shows for itself how much they differ.
    signal = size * concentration * pooled
    own_freedom = (ratio(1, concentration) - 1) * (signal / (1 + signal)) ** 2
    own = np.clip(ratio(excess, possible), 0, 1)
    correlation = pooled + (own - pooled) * own_freedom / (own_freedom + POOLED_FREEDOM)
    from_articles = correlation * np.maximum(size * concentration - 1, 0)
    return size / inflation, size / (inflation + from_articles)


def ratio(top: Floats | float, bottom: Floats | float) -> Floats:
    """`top / bottom`, and 0 where `bottom` is not positive."""
    return np.asarray(top / np.where(np.greater(bottom, 0), bottom, np.inf))
