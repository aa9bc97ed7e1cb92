"""The page views that follow a view of an article, if readers go on as they were seen to."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import scipy

from tagneo.analysis.recirculation.shrinkage import Posterior, pooled_share, ratio
from tagneo.matrices import Floats, Ints, Matrix

LONGEST_VISIT = 2000  # steps; ends the sum where articles only ever lead to each other
NEGLIGIBLE = 1e-6  # page views


@dataclass(frozen=True, eq=False)
class Chain:
    """A Markov chain over a site's articles.

    `traced` counts each article's views whose next step could have been seen, and `moves` is
    articles × articles. No article has more moves than traced views.
    """

    traced: Floats
    moves: Matrix

    @classmethod
    def of(cls, traced: Ints, moves: pd.DataFrame) -> Chain:
        """From rows of `first`, `second` and `count`, in which -1 is an unknown article."""
        known = moves[(moves["first"] >= 0) & (moves["second"] >= 0)]
        flow = scipy.sparse.csr_array(
            (known["count"].to_numpy(float), (known["first"], known["second"])), (len(traced),) * 2
        )
        # A reader can open several links from one view, but that view went on only once.
        kept = np.minimum(ratio(traced.astype(float), flow.sum(axis=1)), 1)
        return cls(traced.astype(float), flow.multiply(kept[:, None]).tocsr())

    @cached_property
    def followed(self) -> Floats:
        """For each article, the views that went on to another."""
        return np.minimum(self.moves.sum(axis=1), self.traced)

    @cached_property
    def site_share(self) -> Posterior:
        """The share of all traced views that went on."""
        return pooled_share(np.asarray(self.followed.sum()), np.asarray(self.traced.sum()))

    @cached_property
    def extra_views(self) -> Floats:
        """For each article, the expected number of views after one of it, without shrinkage.

        An article with no traced view is taken to be like the site.
        """
        steps = self.moves.multiply(ratio(1, self.traced)[:, None]).tocsr()
        usual = self.site_share.mean / (1 - self.site_share.mean)
        added = np.where(self.traced > 0, steps.sum(axis=1), usual)
        extra = added.copy()
        for _ in range(LONGEST_VISIT):
            if added.max(initial=0) < NEGLIGIBLE:
                break
            added = steps @ added
            extra += added
        return extra

    @cached_property
    def after_a_move(self) -> Posterior:
        """The mean and variance, over all moves, of the extra views of the article reached."""
        weights = ratio(self.moves.sum(axis=0).astype(float), self.followed.sum())
        mean = weights @ self.extra_views
        return Posterior(mean, weights @ (self.extra_views - mean) ** 2)
