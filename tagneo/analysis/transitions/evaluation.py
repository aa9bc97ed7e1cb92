"""How well each model predicts moves that it has never seen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pandas as pd
import scipy

from tagneo.analysis.transitions.blend import Blend
from tagneo.analysis.transitions.models import beyond_neighbours
from tagneo.analysis.transitions.observed import Observed
from tagneo.analysis.transitions.sums import Sums, blocks
from tagneo.errors import TooLittleDataError, UsageError
from tagneo.matrices import Floats, Ints, Matrix
from tagneo.messages import Note, Option

HELD_OUT = 0.2
TOP = 5
UNIFORM = 0.01  # mixed in for the perplexity, which one impossible transition would make infinite
SCORED_CELLS = 16_000_000
FEW_MOVES = 100


@dataclass(frozen=True)
class Evaluation:
    """How well each model predicted the moves that were held out.

    Attributes:
        scores: `model`, `hit_at_5`, `mrr` and `perplexity`, the lowest perplexity first.
        verdict: A sentence on which model to trust.
        learned_moves: How many moves the models learned from.
        held_out_moves: How many moves they were tested on.
        sampled: Whether only a sample of the tags was scored, as on a very large portal.
        notes: Warnings about the moves.
    """

    scores: pd.DataFrame = field(repr=False)
    verdict: str
    learned_moves: int
    held_out_moves: int
    sampled: bool
    notes: Sequence[Note] = ()


def check_share(share: float) -> None:
    """Refuse a training share that is too small, or that would reach the held-out moves."""
    if not 0.01 <= share <= 1 - HELD_OUT:
        raise UsageError(
            Option("train_share"), " takes 0.01 to 0.8: a fifth of the moves is held out."
        )


def evaluate(observed: Observed, train_share: float) -> Evaluation:
    """Hit rate in the top 5, mean reciprocal rank and perplexity, over pairs of tags."""
    check_share(train_share)
    held_out, known, _ = observed.split([HELD_OUT, train_share, 1 - HELD_OUT - train_share])
    if not held_out.transitions.any():
        raise TooLittleDataError(
            "None of the held-out moves goes from one tag to another. Import more visits."
        )
    blends = {binary: Blend.fit(known, binary=binary) for binary in (False, True)}
    sources, scale = held_out.sample(SCORED_CELLS)
    totals: dict[str, Floats] = defaultdict(lambda: np.zeros(3))
    for block in blocks(sources, len(observed.tagging)):
        found = scipy.sparse.csr_array(held_out.counts(block) * scale[block, None])
        for model, probability in _forecasts(known, blends, block):
            totals[model] += score_sums(probability, found)
    means = np.array(list(totals.values())) / held_out.transitions.sum()
    scores = pd.DataFrame({"model": list(totals), "hit_at_5": means[:, 0], "mrr": means[:, 1]})
    scores["perplexity"] = np.exp(means[:, 2])
    scores = scores.sort_values("perplexity", kind="stable", ignore_index=True)
    learned, tested = (int(part.moves["count"].sum()) for part in (known, held_out))
    sampled = len(sources) < np.count_nonzero(held_out.transitions)
    return Evaluation(scores, _verdict(scores, tested), learned, tested, bool(sampled))


def _forecasts(
    known: Observed, blends: dict[bool, Blend], block: Ints
) -> Iterator[tuple[str, Floats]]:
    counts = known.counts(block)
    for binary, blend in blends.items():
        sums, form = Sums.of(known.tagging.network, block, binary=binary), "-binary" * binary
        yield f"blended{form}", blend.forecast(sums, counts).probability
        yield f"endogenous{form}", sums.shares(sums.one_hop)
        yield f"exogenous{form}", sums.shares(beyond_neighbours(sums, sums.two_hops))
        yield f"exogenous-literal{form}", sums.shares(sums.two_hops)
    yield "counts", sums.shares(counts)
    yield "popularity", sums.shares(sums.articles)


def score_sums(probability: Floats, found: Matrix) -> Floats:
    """Hits, reciprocal ranks and surprise, each summed over the transitions `found`.

    Tied tags share their ranks evenly. A tag that the model rules out has no rank.
    """
    tags = probability.shape[1]
    given = probability[found.nonzero()]
    better, as_good = np.empty((2, len(given)), dtype=np.int64)
    for row, (start, end) in zip(probability, pairwise(found.indptr), strict=True):
        possible = np.sort(row[row > 0])
        better[start:end] = len(possible) - possible.searchsorted(given[start:end], "right")
        as_good[start:end] = len(possible) - possible.searchsorted(given[start:end], "left")
    share = 1 / np.maximum(as_good - better, 1)
    harmonic = np.r_[0, np.cumsum(1 / np.arange(1, tags + 1))]
    hits = (np.minimum(as_good, TOP) - np.minimum(better, TOP)) * share
    reciprocals = (harmonic[as_good] - harmonic[better]) * share
    surprise = -np.log((1 - UNIFORM) * given + UNIFORM / tags)
    return np.asarray(np.array([hits, reciprocals, surprise]) @ found.data)


def _verdict(scores: pd.DataFrame, tested: int) -> str:
    if tested < FEW_MOVES:
        return f"Trust none of these figures yet: fewer than {FEW_MOVES} moves were held out."
    by_model = scores.set_index("model")
    perplexity, hits = by_model["perplexity"], by_model["hit_at_5"]
    # A lead of under a hundredth is no reason to leave the default.
    best = (
        "blended" if perplexity["blended"] <= perplexity.min() * 1.01 else str(perplexity.idxmin())
    )
    rivals = {
        "popularity": "tag popularity",
        "counts": "plain counts",
        "endogenous": "the endogenous model",
    }
    others = ", ".join(f"{hits[m]:.0%} for {name}" for m, name in rivals.items() if m != best)
    return (
        f"Trust {rivals.get(best, f'the {best} model')}: the held-out moves surprise it least, and"
        f" its top five hold {hits[best]:.0%} of their next tags ({others})."
    )
