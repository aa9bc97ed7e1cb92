"""The recirculation of each group of articles, and of the whole site.

docs/recirculation.md gives the method in words.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy

from tagneo.analysis.recirculation.chain import Chain
from tagneo.analysis.recirculation.groups import Groups
from tagneo.analysis.recirculation.shrinkage import (
    LEVEL,
    Posterior,
    effective_trials,
    pooled_share,
    ratio,
    shrink_shares,
    shrink_to_zero,
)
from tagneo.matrices import Floats, Ints, Mask

# The counts name no reader, so how alike one reader's views are is assumed and not measured.
READER_CORRELATION = 0.1
LONGEST_RUN = 20  # views on one theme; keeps the allowance for readers finite


@dataclass(frozen=True)
class SiteRates:
    """The whole site's figures, with the meanings of the columns of the same names."""

    share_followed: float
    share_stayed: float
    share_elsewhere: float
    extra_views: float


def estimate(chain: Chain, groups: Groups, counted: Mask) -> tuple[pd.DataFrame, SiteRates]:
    """A row for each group that has a traced view, indexed by its number, and the site's figures.

    Only the views of `counted` articles are a group's, though its readers may go on to any.
    """
    counts = _Counts.of(chain, groups, counted)
    traced = counts.total(counts.traced)
    inflation = _reader_inflation(counts.total(counts.stayed) / traced)
    trials = effective_trials(counts.group, counts.followed, counts.traced, inflation)
    moves = effective_trials(counts.group, counts.stayed, counts.followed, inflation)
    present, future = (
        _figures(chain, groups, counts, *evidence) for evidence in zip(trials, moves, strict=True)
    )
    # The estimate is for the articles that were read. Its interval also holds for others like them.
    table = pd.DataFrame(index=counts.numbers)
    for name, (mean, low, high) in present.items():
        table[name] = mean
        table[f"{name}_low"] = np.minimum(low, future[name].low)
        table[f"{name}_high"] = np.maximum(high, future[name].high)
    table["raw_share_followed"] = counts.total(counts.followed) / traced
    table["raw_share_stayed"] = counts.total(counts.stayed) / traced
    return table, _site_rates(chain, groups)


def _figures(
    chain: Chain, groups: Groups, counts: _Counts, trials: Floats, moves: Floats
) -> dict[str, _Figure]:
    """The shrunk figures, if each group's views and moves are worth so many independent ones."""
    traced, followed, stayed = map(counts.total, (counts.traced, counts.followed, counts.stayed))
    went_on = shrink_shares(followed / traced, trials, chain.site_share)
    staying, others = ratio(stayed, followed), groups.others_on_theme()[counts.numbers]
    stays = shrink_shares(staying, moves, _usual_staying(staying, moves, others)).where(others > 0)

    # A move that stays in a group brings that group's extra views again. An article has none such.
    returns = groups.themes is None
    premium = shrink_to_zero(
        _destination_premium(chain, counts, staying * returns),
        ratio(moves, chain.after_a_move.variance),
    )
    share = _Figure(went_on.mean, *went_on.share_interval())
    return {
        "share_followed": share,
        "share_stayed": _part_of(went_on, stays),
        "share_elsewhere": _part_of(went_on, Posterior(1 - stays.mean, stays.variance)),
        "extra_views": _extra_views(chain, share, stays.where(returns), premium),
    }


class _Figure(NamedTuple):
    mean: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class _Counts:
    """An entry for each article with traced views in each group. `group` indexes `numbers`."""

    numbers: Ints
    group: Ints
    article: Ints
    traced: Floats
    followed: Floats
    stayed: Floats

    @classmethod
    def of(cls, chain: Chain, groups: Groups, counted: Mask) -> _Counts:
        # Adding the memberships keeps an entry for the articles from which nobody stayed.
        cells = (groups.members + groups.staying(chain.moves)).tocoo()
        kept = (counted & (chain.traced > 0))[cells.row]
        numbers, group = np.unique(cells.col[kept].astype(np.int64), return_inverse=True)
        article = cells.row[kept].astype(np.int64)
        followed = chain.followed[article]
        stayed = np.minimum(cells.data[kept] - 1, followed)
        return cls(numbers, group, article, chain.traced[article], followed, stayed)

    def total(self, amounts: Floats) -> Floats:
        return np.bincount(self.group, amounts, len(self.numbers)).astype(float)


def _reader_inflation(share_stayed: Floats) -> Floats:
    """The design effect of one reader making several of a group's views.

    With the chance q of staying, a view has 2q / (1 − q) others in its run on the theme. One more
    is allowed for the reader's other visits.
    """
    others = 1 + 2 * share_stayed / np.maximum(1 - share_stayed, 1 / LONGEST_RUN)
    return 1 + READER_CORRELATION * others


def _usual_staying(staying: Floats, moves: Floats, others: Ints) -> Posterior:
    """The share of moves that stay, among groups of about the same size.

    A large theme keeps more readers by its size alone, so the site's rate would flatter small ones.
    """
    size = np.log2(1 + others).astype(int)
    # Capped, so that the mean is that of the groups and not that of the largest.
    weights = np.minimum(moves, 30)
    return pooled_share(
        np.bincount(size, staying * weights)[size], np.bincount(size, weights)[size]
    )


def _destination_premium(chain: Chain, counts: _Counts, returning: Floats) -> Floats:
    """How many more views follow a group's moves than `_extra_views` would otherwise assume."""
    reached = counts.total((chain.moves @ chain.extra_views)[counts.article])
    followed = counts.total(counts.followed)
    own = (followed + reached) / counts.total(counts.traced)
    assumed = returning * own + (1 - returning) * chain.after_a_move.mean
    return np.asarray(ratio(reached, followed) - assumed)


def _extra_views(chain: Chain, went_on: _Figure, returns: Posterior, premium: Posterior) -> _Figure:
    """The solution x of x = p · (1 + s · x + (1 − s) · h + d), and its interval.

    A view goes on with the chance p, and then returns to the group with the chance s. Otherwise it
    reaches an article that brings h, the site's usual number. d is the `premium`. With observed
    values this is the chain's own answer; here each is shrunk.
    """
    s, h = returns.mean, chain.after_a_move.mean
    worth = np.maximum(1 + (1 - s) * h + premium.mean, 1 - went_on.mean * s)
    extra, low, high = (p * worth / (1 - p * s) for p in went_on)
    # The other errors, by the delta method on the logarithm.
    site = chain.site_share
    variance = (
        returns.variance * (extra - h) ** 2
        + premium.variance
        + site.variance * ((1 - s) / (1 - site.mean) ** 2) ** 2
    ) / worth**2
    margin = scipy.special.ndtri((1 + LEVEL) / 2) * np.sqrt(variance)
    return _Figure(
        extra,
        extra / np.exp(np.hypot(np.log(extra / np.maximum(low, 1e-12)), margin)),
        extra * np.exp(np.hypot(np.log(high / extra), margin)),
    )


def _part_of(whole: Posterior, part: Posterior) -> _Figure:
    """The product of two independent shares, and its interval."""
    mean = whole.mean * part.mean
    variance = (whole.variance + whole.mean**2) * part.variance + whole.variance * part.mean**2
    low, high = np.zeros((2, len(mean)))
    possible = mean > 0
    low[possible], high[possible] = Posterior(mean[possible], variance[possible]).share_interval()
    return _Figure(mean, low, high)


def _site_rates(chain: Chain, groups: Groups) -> SiteRates:
    """The split is that of all groups' moves together, so that a row can be set beside it."""
    share = float(ratio(chain.followed.sum(), chain.traced.sum()))
    moves = (groups.members.T @ chain.followed).sum()
    staying = float(ratio(float(groups.staying(chain.moves).sum()), moves))
    extra = share * (1 + float(chain.after_a_move.mean))
    return SiteRates(share, share * staying, share * (1 - staying), extra)
