import numpy as np
import pytest
from scipy.sparse import csr_array

from tagneo.analysis.transitions import evaluation
from tagneo.analysis.transitions.blend import PARTS, Blend
from tagneo.analysis.transitions.evaluation import evaluate, score_sums
from tagneo.errors import TooLittleDataError, UsageError
from tests.walking import observed_of, themed_articles, themed_moves

ARTICLES = themed_articles()


def scores(moves, share):
    return evaluate(observed_of(ARTICLES, moves), share).scores.set_index("model")


def test_marks_worked_by_hand():
    # Ranks: 1, 2, 3, then four tags tied for 4 to 7, and one ruled out.
    probability = np.array([[0.3, 0.2, 0.18, 0.08, 0.08, 0.08, 0.08, 0]])
    hits, reciprocals, surprise = score_sums(probability, csr_array([[0, 2, 0, 1, 0, 0, 0, 1]]))
    assert hits == pytest.approx(2 + 2 / 4)
    assert reciprocals == pytest.approx(2 / 2 + (1 / 4 + 1 / 5 + 1 / 6 + 1 / 7) / 4)
    assert surprise == pytest.approx(-np.log(0.99 * np.array([0.2, 0.2, 0.08, 0]) + 0.01 / 8).sum())


@pytest.mark.parametrize("share", [0.01, 0.8])
def test_the_blend_is_no_worse_than_its_rivals(share):
    perplexity = scores(themed_moves(3000, stay=0.6), share)["perplexity"]
    assert perplexity["blended"] <= min(perplexity[["counts", "popularity", "endogenous"]])
    assert perplexity.index.is_unique


def test_the_blend_learns_whether_readers_stay():
    def weight(stay):
        weights = Blend.fit(observed_of(ARTICLES, themed_moves(100, stay))).weights
        return weights[PARTS.index("endogenous")] / weights.sum()

    assert weight(stay=1) > 0.8 > 0.2 > weight(stay=0)


def test_nothing_is_learned_from_held_out_moves_or_past_the_training_share():
    # Each move has tags of its own, so counts could foresee it only by having seen it.
    observed = observed_of([[f"t{n}"] for n in range(600)], [(n, n + 300, 1) for n in range(300)])
    result = evaluate(observed, 0.1)
    assert result.scores.set_index("model").loc["counts", "hit_at_5"] == 0
    assert (result.learned_moves, result.held_out_moves) == pytest.approx((30, 60), abs=15)


def test_totals_are_split_move_by_move_and_always_alike():
    observed = observed_of(ARTICLES, [(0, 1, 1000), (1, 40, 3000)])
    held_out, known = (part.moves["count"].to_numpy() for part in observed.split([0.2, 0.8]))
    assert (held_out + known).tolist() == [1000, 3000]
    assert held_out == pytest.approx([200, 600], rel=0.15)
    assert observed.split([0.2, 0.8])[0].moves["count"].tolist() == held_out.tolist()


def test_a_sample_of_the_tags_stands_for_all(monkeypatch):
    observed = observed_of(ARTICLES, themed_moves(5000, stay=0.6))
    exact = evaluate(observed, 0.8)
    monkeypatch.setattr(evaluation, "SCORED_CELLS", 28 * 14)
    sampled = evaluate(observed, 0.8)
    assert (exact.sampled, sampled.sampled) == (False, True)
    assert sampled.scores["perplexity"][0] == pytest.approx(exact.scores["perplexity"][0], rel=0.05)


def test_the_verdict_owns_up_to_thin_evidence():
    assert "blended" in evaluate(observed_of(ARTICLES, themed_moves(3000, 0.6)), 0.8).verdict
    assert "none" in evaluate(observed_of(ARTICLES, themed_moves(60, 0.6)), 0.8).verdict


@pytest.mark.parametrize("share", [0, 0.001, 0.81, -1, float("nan")])
def test_an_impossible_share(share):
    with pytest.raises(UsageError, match="train_share"):
        scores(themed_moves(100, 1), share)


def test_nobody_held_out():
    with pytest.raises(TooLittleDataError):
        scores([(0, 0, 0)], 0.8)
