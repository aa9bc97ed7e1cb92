"""The default method: score each tag's possible ancestors, then give it the best line of them.

Two rounds of logistic regression give the chance that one tag is an ancestor of another. The second
also sees the first's chances for the neighbouring pairs, which tells a parent from a sibling.
docs/hierarchy.md describes the method, and benchmarks/fit_hierarchy.py fits its weights.
"""

from dataclasses import dataclass
from importlib.resources import files

import numpy as np
import pandas as pd
import scipy

from tagneo.analysis.hierarchy.choices import LinkReason, ParentChoices
from tagneo.analysis.hierarchy.features import TagFeatures
from tagneo.analysis.hierarchy.implied import BroaderLinks
from tagneo.analysis.hierarchy.pair_features import PairFeatures, context_features, pair_features
from tagneo.analysis.hierarchy.pairs import CoOccurrences, cells
from tagneo.analysis.hierarchy.parent_candidates import allowed_once, candidate_links, strongest
from tagneo.analysis.hierarchy.parent_rules import ParentRules
from tagneo.analysis.hierarchy.placing import COST, place
from tagneo.analysis.hierarchy.usage import TagUsage
from tagneo.matrices import Floats, Ints, Mask, Matrix, Texts, texts

WEIGHTS_FILE = files("tagneo.analysis.hierarchy") / "data" / "weights.csv"

_NEGLIGIBLE, _LIKELY = 0.04, 0.15  # chances
_CERTAIN = 0.95  # the confidence of a link between two spellings
# Each of these features is enough by itself, however little the others say.
_LEAST_CHANCES = {
    "around it on the map": 0.95,
    "nearly always there": 0.6,
    "name of a wider topic": 0.45,
    "surely its top-level topic": 0.3,
}
_FURTHER = 3  # the ancestors of ancestors that are added to a tag's candidates
_SLIGHT_EXCESS = 0.1  # below it, shared articles are not the reason for a link


@dataclass(frozen=True, eq=False)
class ScoredLinks:
    """Pairs of a tag and a possible ancestor, with their features."""

    links: BroaderLinks
    features: PairFeatures
    tags: int

    def chances(self, weights: pd.Series[float]) -> Matrix:
        """Tags by tags: the chance that the column is an ancestor of the row, unless negligible."""
        odds = np.sum([weights[name] * values for name, values in self.features.items()], axis=0)
        floors = (least * self.features[name] for name, least in _LEAST_CHANCES.items())
        found = np.max([scipy.special.expit(odds), *floors], axis=0)
        kept = found > _NEGLIGIBLE
        ends = self.links.tags[kept], self.links.others[kept]
        return scipy.sparse.csr_array((found[kept], ends), shape=(self.tags, self.tags))


class Paths:
    """The steps of the method for one portal. The fitting script takes them one at a time."""

    def __init__(self, features: TagFeatures, pairs: CoOccurrences, excluded: Mask) -> None:
        """`pairs` are those of `features.implied`. The `excluded` tags are not to be linked."""
        self.features, self._usage = features, TagUsage(pairs)
        respelt = features.respellings
        self._respelt = respelt.only(~excluded[respelt.tags] & ~excluded[respelt.others])
        is_respelt = np.isin(np.arange(len(excluded)), self._respelt.tags)
        self._rules = ParentRules(features, self._usage, excluded | is_respelt)

    def choose(self, weights: pd.DataFrame) -> ParentChoices:
        """Run every step, with the columns `first`, `second` and `confidence` of the weights."""
        second = self.second_round(self.first_round().chances(weights["first"]))
        return self.choices(second.chances(weights["second"]), weights["confidence"])

    def first_round(self) -> ScoredLinks:
        """Every candidate link, scored before any parent has been chosen."""
        links = candidate_links(self.features, self._usage, self._rules)
        found = pair_features(self.features, self._usage, links)
        return ScoredLinks(links, found, len(self.features.written))

    def second_round(self, chances: Matrix) -> ScoredLinks:
        """Keep the pairs that have a chance, and add the ancestors of likely ancestors."""
        likely = chances.multiply(chances > _LIKELY)
        links = _links_of(chances) | strongest(likely @ likely, _FURTHER)
        links = allowed_once(links, self._rules)
        found = pair_features(self.features, self._usage, links) | context_features(chances, links)
        return ScoredLinks(links, found, len(self.features.written))

    def choices(self, chances: Matrix, calibration: pd.Series[float]) -> ParentChoices:
        """Place the tags. A candidate that would not do as a parent has no positive score."""
        parents, scores = place(chances, self._rules, self._usage.counts)
        links = _links_of(chances)
        tags, others = links.tags, links.others
        chance, score = cells(chances, tags, others), cells(scores, tags, others)
        odds = calibration["constant"] + calibration["log odds"] * scipy.special.logit(chance)
        table = {
            "child": tags,
            "parent": others,
            "score": np.where(score > 0, score, np.minimum(chance - COST, 0)),
            "confidence": scipy.special.expit(odds),
            "reason": self._reasons(tags, others),
        }
        respelt = pd.DataFrame({"child": self._respelt.tags, "parent": self._respelt.others})
        respelt = respelt.assign(confidence=_CERTAIN, reason=LinkReason.SPELLING.value)
        return ParentChoices.among(parents, pd.DataFrame(table)).with_links(respelt)

    def _reasons(self, tags: Ints, others: Ints) -> Texts:
        """The chief evidence for each link."""
        features, shared = self.features, self._usage.shared(tags, others)

        def shared_in(weights: Matrix) -> Floats:
            return cells(weights, tags, others)

        tests = {
            LinkReason.REGION: features.places.inside.contains(tags, others),
            LinkReason.NAME: (features.heads | features.mentions).contains(tags, others),
            LinkReason.MEANING: self._usage.excess(tags, others) < _SLIGHT_EXCESS,
            LinkReason.ARTICLES: 2 * shared_in(features.written.network.weights) >= shared,
            LinkReason.SECTION: 2 * shared_in(features.sectioned.network.weights) >= shared,
            LinkReason.NARROWER: np.ones(len(tags), dtype=bool),
        }
        first: Ints = np.argmax(list(tests.values()), axis=0)
        return texts([reason.value for reason in tests])[first]


def fitted_weights(with_model: bool) -> pd.DataFrame:
    """The weights for vectors from a sentence model, or for those made from words alone."""
    with WEIGHTS_FILE.open() as stream:
        table = pd.read_csv(stream, index_col=["vectors", "feature"])
    return pd.DataFrame(table.loc["model" if with_model else "words"])


def _links_of(matrix: Matrix) -> BroaderLinks:
    return BroaderLinks(*np.array(matrix.nonzero(), dtype=np.int64))
