"""Tags that articles lack, each with its confidence and evidence.

Association rules find the candidates, and the scorer of `suggest` gives the confidence. One of its
inputs is the rule's own log-odds, which each other feature of the article moves by the difference
that it makes: "Arsenal" predicts "Premier League", but not beside "Women's football".
"""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
import scipy

from tagneo.analysis.bursts import find_bursts
from tagneo.analysis.hierarchy.forest import Forest
from tagneo.analysis.missing.counts import PairCounter
from tagneo.analysis.missing.features import ArticleFeatures, FeatureKind
from tagneo.analysis.missing.implications import CELLS_AT_ONCE, implications
from tagneo.analysis.name_similarity.parsing import parse_name
from tagneo.analysis.name_similarity.plurals import plural_key
from tagneo.analysis.suggest.scorer import confidences
from tagneo.matrices import Floats, Ints, Mask, Matrix, Tagging

PARENT_BONUS = 0.3  # in log-odds
PRIOR_ARTICLES = 2  # hold a pair of features near the best feature's own share
LIKELY, MAX_CONFIDENCE = 0.5, 0.99
PAIRS_AT_ONCE = 20_000
PINNED = 0.9  # the lowest confidence in a parent that an editor chose

_REASONS = {FeatureKind.TAG: "companion", FeatureKind.SECTION: "section", FeatureKind.WORD: "title"}
_EVIDENCE = {
    FeatureKind.TAG: "tagged “{}”",
    FeatureKind.SECTION: "in the section “{}”",
    FeatureKind.WORD: "with “{}” in the title",
}


def find_missing(
    tagging: Tagging,
    forest: Forest,
    min_confidence: float,
    pins: Iterable[tuple[str, str]] = (),
    wanted: Mask | None = None,
) -> pd.DataFrame:
    """Find the tags that articles probably lack, the most confident first.

    The columns are `article` and `tag` (numbers), `confidence`, `reason` and `evidence`. `tagging`
    needs the details `section`, `title` and `published`; `pins` are the keys of (parent, child). A
    burst counts as one article, or it would outvote all others and fill the list. With `wanted`,
    only those articles are scored, on the evidence of all.
    """
    rows = np.flatnonzero(find_bursts(tagging).counted)
    whole, tagging = tagging, tagging.where(rows)
    chosen = np.ones(len(rows), dtype=bool) if wanted is None else wanted[rows]
    scored = (
        pairs.assign(confidence=_confidences(features))
        for pairs, features in missing_candidates(
            tagging, forest, min(min_confidence, LIKELY), chosen
        )
    )
    found = pd.concat([*scored, *_pinned(tagging, pins)])
    found = found[chosen[found["article"].to_numpy(dtype=np.int64)]]
    found = found[found["confidence"] >= min_confidence].assign(
        article=lambda f: rows[f["article"]]
    )
    found = found[~_has_another_spelling(whole, found)]
    found = found.sort_values(["confidence", "article", "tag"], ascending=[False, True, True])
    found["confidence"] = found["confidence"].clip(upper=MAX_CONFIDENCE)
    return found.drop_duplicates(["article", "tag"], ignore_index=True)


def _has_another_spelling(tagging: Tagging, found: pd.DataFrame) -> Mask:
    """Which rows' articles have the tag already, but for small words, word order or a plural."""
    wordings = [
        (*sorted(map(plural_key, name.core)), name.initials, name.notes)
        for name in map(parse_name, tagging.names)
    ]
    groups = pd.factorize(pd.Series(wordings, dtype=object))[0]
    articles, tags = tagging.incidence.nonzero()
    proposed = found[["article", "tag"]].to_numpy(dtype=np.int64).T
    return np.isin(
        proposed[0] * len(tagging) + groups[proposed[1]],
        articles.astype(np.int64) * len(tagging) + groups[tags],
    )


def _confidences(features: dict[str, Floats]) -> Floats:
    """The scorer's, but at most the rule's own where the context speaks against it."""
    odds = features["rule_odds_in_context"]
    return np.minimum(confidences(features), np.where(odds < 0, scipy.special.expit(odds), 1))


def missing_candidates(
    tagging: Tagging, forest: Forest, min_share: float, wanted: Mask | None = None
) -> Iterator[tuple[pd.DataFrame, dict[str, Floats]]]:
    """Batches of the articles that break a rule, at least one batch, with the scorer's features."""
    features = ArticleFeatures.of(tagging)
    rules = implications(tagging, features, forest, min_share)
    # Most words call for no tag, and as context they would only add noise.
    context = features.incidence[:, features.informative(rules["feature"].to_numpy())]
    blocks = (rules["articles"].cumsum() // CELLS_AT_ONCE).groupby(rules["tag"]).transform("first")
    parts = [
        _articles_lacking(block, features.by_feature, tagging.incidence, context)
        for _, block in rules.groupby(blocks)
    ]
    article, rule, shift = map(np.concatenate, zip(_NONE, *parts, strict=True))
    if wanted is not None:
        kept = wanted[article]
        article, rule, shift = article[kept], rule[kept], shift[kept]
    sizes = np.diff(tagging.incidence.indptr) + 1
    odds = (scipy.special.logit(rules["share"]) + PARENT_BONUS * rules["parent"]).to_numpy()
    explained, counter = _explained(rules, features), PairCounter(features)
    for some in np.array_split(np.arange(len(rule)), 1 + len(rule) // PAIRS_AT_ONCE):
        pairs = explained.iloc[rule[some]].assign(article=article[some])
        yield (
            pairs,
            {
                **counter.features_of(article[some], pairs["tag"].to_numpy(dtype=np.int64)),
                "rule_odds": odds[rule[some]],
                "rule_odds_in_context": odds[rule[some]] + shift[some] / 3,
                "log_rule_articles": np.log(rules["articles"].to_numpy()[rule[some]]),
                # An article that has many tags already is less likely to lack one.
                "crowding": np.log(sizes[article[some]] * len(sizes) / max(int(sizes.sum()), 1)),
            },
        )


_NONE = np.zeros(0, dtype=np.int64), np.zeros(0, dtype=np.int64), np.zeros(0)


def _articles_lacking(
    rules: pd.DataFrame, by_feature: Matrix, incidence: Matrix, context: Matrix
) -> tuple[np.ndarray, ...]:
    """Each article that lacks a rule's tag, its best rule, and the shift in log-odds from its other
    features.
    """
    with_feature = by_feature[rules["feature"].to_numpy()]
    tags = rules["tag"].to_numpy(dtype=np.int64)
    tagged = with_feature.copy()
    tagged.data = _cells(
        incidence, with_feature.indices, np.repeat(tags, np.diff(with_feature.indptr))
    )
    tagged.eliminate_zeros()
    rule, article = (with_feature - tagged).nonzero()
    _, best = np.unique(tags[rule] * by_feature.shape[1] + article, return_index=True)
    rule, article = rule[best], article[best]

    case, feature = context[article].nonzero()
    used, row = np.unique(rule, return_inverse=True)
    both, among = (
        _cells(rows[used] @ context, row[case], feature) for rows in (tagged, with_feature)
    )
    share = rules["share"].to_numpy()[rule[case]]
    # The article itself is left out, or it would speak against the tag that it lacks.
    beside = (both + PRIOR_ARTICLES * share) / (among - 1 + PRIOR_ARTICLES)
    shifts = scipy.special.logit(beside) - scipy.special.logit(share)
    shifts[among == rules["articles"].to_numpy()[rule[case]]] = 0  # these tell nothing new
    return article, rules.index.to_numpy()[rule], np.bincount(case, shifts, len(article))


def _cells(matrix: Matrix, rows: np.ndarray, columns: np.ndarray) -> Ints:
    matrix.sort_indices()  # so that each is found by bisection
    return np.asarray(matrix[rows, columns])


def _explained(rules: pd.DataFrame, features: ArticleFeatures) -> pd.DataFrame:
    reasons, evidence = [], []
    for feature, both, articles, parent in rules[
        ["feature", "both", "articles", "parent"]
    ].to_numpy(int):
        kind = FeatureKind(features.kinds[feature])
        reasons.append("parent" if parent else _REASONS[kind])
        evidence.append(
            f"on {both:,} of {articles:,} {_EVIDENCE[kind].format(features.labels[feature])}"
        )
    return rules[["tag"]].assign(reason=reasons, evidence=evidence)


def _pinned(tagging: Tagging, pins: Iterable[tuple[str, str]]) -> Iterable[pd.DataFrame]:
    for pin in pins:
        if all(key in tagging.position for key in pin):
            parent, child = (tagging.position[key] for key in pin)
            has = tagging.incidence[:, [parent, child]].toarray()
            yield pd.DataFrame({"article": np.flatnonzero(has[:, 1] > has[:, 0])}).assign(
                tag=parent,
                confidence=PINNED,
                reason="parent",
                evidence=f"pinned above “{tagging.names[child]}”",
            )
