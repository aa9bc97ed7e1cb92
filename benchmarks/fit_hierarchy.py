"""Fits the weights of the default hierarchy, and grades it on each archive left out of the fit.

    python -m benchmarks.fit_hierarchy DATA [--save]

DATA is as for benchmarks.hierarchy_quality. It needs scikit-learn and the English model, and no
database. The weights are fitted twice: for the model's vectors, and for those made from words.
"""

import argparse
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from benchmarks.hierarchy_quality import knowledge_for, known_set, print_table
from tagneo.analysis.hierarchy.building import prepare_paths
from tagneo.analysis.hierarchy.features import tag_features
from tagneo.analysis.hierarchy.forest import ROOT, Forest
from tagneo.analysis.hierarchy.grading import grade
from tagneo.analysis.hierarchy.implied import BroaderLinks
from tagneo.analysis.hierarchy.pairs import cells
from tagneo.analysis.hierarchy.paths import WEIGHTS_FILE, Paths, ScoredLinks
from tagneo.analysis.hierarchy.settings import Settings
from tagneo.analysis.hierarchy.taxonomy import Taxonomy
from tagneo.matrices import Floats, Mask, Tagging

# How much each archive counts. The news archives count again without sections, and as a sample.
SHARES = {
    "guardian": 1.6,
    "nyt": 0.8,
    "fox": 0.5,
    "rcv1": 0.4,
    "lastfm-genres": 0.8,
    "audioset": 0.3,
}
VARIED, VARIANT_SHARE, SAMPLE = ("guardian", "nyt"), 0.3, 3_000
EXAMPLES = 300  # the true pairs that a share of 1 is worth, against the penalty on the weights
UNCALIBRATED = pd.Series({"constant": 0.0, "log odds": 1.0})
SURE = 0.7
CAUTION = 0.6  # in log odds: the harder archives fall about this far below the average one


@dataclass(frozen=True, eq=False)
class Example:
    """An archive, or a variant of one, with its known hierarchy."""

    archive: str
    variant: str
    share: float
    known: Taxonomy
    method: Paths

    @cached_property
    def first_round(self) -> ScoredLinks:
        return self.method.first_round()

    def judge(self, links: BroaderLinks) -> tuple[Mask, Mask]:
        """Which links the known hierarchy covers, and which of those it agrees with."""
        row = pd.Index(self.known.keys).get_indexer(pd.Index(self.method.features.written.keys))
        tags, others, ancestry = row[links.tags], row[links.others], self.known.ancestry
        covered = (tags >= 0) & (others >= 0)
        if self.archive == "fox":  # it gives most people no parent, which is no judgement of them
            covered &= (ancestry.sum(axis=0) + ancestry.sum(axis=1))[tags] > 0
        return covered, cells(ancestry, others[covered], tags[covered]) > 0


@dataclass(frozen=True, eq=False)
class Outcome:
    """How an example's tree came out: its F1, and the chance and verdict of each covered link."""

    f1: float
    chances: Floats
    right: Mask


def examples(data: Path, with_model: bool) -> Iterator[Example]:
    for archive, share in SHARES.items():
        tagging, known = known_set(data, archive)
        for variant, varied in {
            "": tagging,
            **(variants(tagging) if archive in VARIED else {}),
        }.items():
            features = tag_features(varied, knowledge_for(varied, with_model), ())
            method = prepare_paths(features, Settings())[0]
            yield Example(archive, variant, VARIANT_SHARE if variant else share, known, method)


def variants(tagging: Tagging) -> dict[str, Tagging]:
    sample = tagging.where(np.random.default_rng(0).permutation(len(tagging.details))[:SAMPLE])
    return {
        ", no sections": replace(tagging, details=tagging.details.assign(section="")),
        f", {SAMPLE:,} articles": sample.only(sample.articles > 0),
    }


def regression(parts: Iterable[tuple[pd.DataFrame, Mask, float]]) -> pd.Series[float]:
    """Fit on each part's features and answers, such that its true pairs together have its share."""
    tables, answers, shares = zip(*parts, strict=True)
    weights = [
        np.full(len(a), EXAMPLES * s / a.sum()) for a, s in zip(answers, shares, strict=True)
    ]
    table = pd.concat(tables).astype(float)
    model = LogisticRegression(fit_intercept=False, solver="newton-cholesky")
    model.fit(table, np.concatenate(answers), np.concatenate(weights))
    return pd.Series(model.coef_[0], table.columns)


def fit_round(rounds: Mapping[Example, ScoredLinks]) -> pd.Series[float]:
    judged = {example: example.judge(scored.links) for example, scored in rounds.items()}
    return regression(
        (pd.DataFrame(rounds[example].features)[covered], right, example.share)
        for example, (covered, right) in judged.items()
    )


def fit(training: list[Example]) -> pd.DataFrame:
    first = fit_round({e: e.first_round for e in training})
    second = fit_round({e: e.method.second_round(e.first_round.chances(first)) for e in training})
    return pd.DataFrame({"first": first, "second": second}, index=second.index)


def outcome(example: Example, weights: pd.DataFrame) -> Outcome:
    method, tagging = example.method, example.method.features.written
    second = method.second_round(example.first_round.chances(weights["first"]))
    chances = second.chances(weights["second"])
    parents = method.choices(chances, UNCALIBRATED).parents
    tags = np.flatnonzero(parents != ROOT)
    tags = tags[cells(chances, tags, parents[tags]) > 0]  # without the links between spellings
    covered, right = example.judge(BroaderLinks(tags, parents[tags]))
    f1 = grade(Forest(tagging.keys, tagging.names, parents), example.known).f1
    return Outcome(f1, cells(chances, tags, parents[tags])[covered], right)


def calibrate(outcomes: Mapping[Example, Outcome]) -> pd.Series[float]:
    """The weights that turn a link's chance into how often such links proved right."""
    line = regression(
        (
            pd.DataFrame({"constant": 1, "log odds": logit(found.chances)}),
            found.right,
            example.share,
        )
        for example, found in outcomes.items()
    )
    line["constant"] -= CAUTION
    return line


def fit_and_report(data: Path, with_model: bool) -> pd.DataFrame:
    everything = list(examples(data, with_model))
    weights = fit(everything)
    without = {name: fit([e for e in everything if e.archive != name]) for name in SHARES}
    left_out = {example: outcome(example, without[example.archive]) for example in everything}
    rows = []
    for example, found in left_out.items():
        line = calibrate({e: o for e, o in left_out.items() if e.archive != example.archive})
        sure = expit(line["constant"] + line["log odds"] * logit(found.chances)) >= SURE
        scores = (f"{100 * one.f1:.1f}" for one in (outcome(example, weights), found))
        right = f"{100 * found.right[sure].mean():.0f}% of {sure.sum()}"
        rows.append([example.archive + example.variant, *scores, right])
    title = "With the model" if with_model else "Without a model"
    print_table([title, "F1, fitted on all", "F1, left out", f"Right at {SURE}, left out"], rows)
    return pd.concat([weights, calibrate(left_out).rename("confidence")], axis="columns")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--save", action="store_true", help="replace the weights that tagneo uses")
    arguments = parser.parse_args()
    fitted = {name: fit_and_report(arguments.data, name == "model") for name in ("model", "words")}
    if arguments.save:
        pd.concat(fitted, names=["vectors", "feature"]).round(3).to_csv(str(WEIGHTS_FILE))
