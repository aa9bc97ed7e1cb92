"""Association rules (Agrawal et al. 1993): features that nearly always come with a tag."""

import numpy as np
import pandas as pd
import scipy

from tagneo.analysis.hierarchy.forest import Forest
from tagneo.analysis.missing.features import ArticleFeatures, FeatureKind
from tagneo.matrices import Ints, Tagging

FEWEST_ARTICLES = 2  # with both the feature and the tag
WORD_DOUBT = 4  # articles imagined without the tag: among so many words, some fit by chance
SMALLEST_LIFT = 2  # in odds, or "the" in a title would be evidence for the commonest tag
PARENT_HEAD_START = 0.15  # as evidence, a tag's place in the hierarchy is the easiest to act on
CELLS_AT_ONCE = 500_000  # pairs of article and feature, to bound the memory


def implications(
    tagging: Tagging, features: ArticleFeatures, forest: Forest, min_confidence: float
) -> pd.DataFrame:
    """The rules by which a feature predicts a tag that some of its articles lack.

    A row has the `feature`, the `tag`, the feature's number of `articles`, how many have `both`,
    their smoothed `share` (at least `min_confidence`), and whether the tag is a `parent` or
    ancestor of the feature. The rows are ordered by tag, and then the most convincing first.
    """
    sizes = np.diff(features.by_feature.indptr)
    usable = np.flatnonzero((features.kinds != FeatureKind.MONTH) & (sizes > FEWEST_ARTICLES))
    blocks = np.array_split(usable, 1 + sizes[usable].sum() // CELLS_AT_ONCE)
    rules = pd.concat([_rules(tagging, features, block, min_confidence) for block in blocks])
    rules["parent"] = _above(tagging, forest, rules["tag"], rules["feature"])
    doubt = np.sqrt(rules["share"] * (1 - rules["share"]) / rules["articles"])
    weight = rules["share"] - doubt + PARENT_HEAD_START * rules["parent"]
    return rules.iloc[np.lexsort((rules["feature"], -weight, rules["tag"]))].reset_index(drop=True)


def _rules(
    tagging: Tagging, features: ArticleFeatures, some: Ints, min_confidence: float
) -> pd.DataFrame:
    by_feature = features.by_feature[some]
    pairs = scipy.sparse.coo_array(by_feature @ tagging.incidence)
    articles, kinds = np.diff(by_feature.indptr)[pairs.row], features.kinds[some][pairs.row]
    share = pairs.data / (articles + np.where(kinds == FeatureKind.WORD, WORD_DOUBT, 1))
    usual = (tagging.articles[pairs.col] - pairs.data) / (len(tagging.details) - articles + 1)
    kept = (share >= min_confidence) & (pairs.data >= FEWEST_ARTICLES) & (pairs.data < articles)
    kept &= (kinds == FeatureKind.TAG) | (
        share * (1 - usual) >= SMALLEST_LIFT * usual * (1 - share)
    )
    columns = {
        "feature": some[pairs.row],
        "tag": pairs.col,
        "both": pairs.data,
        "articles": articles,
    }
    return pd.DataFrame({name: v[kept] for name, v in {**columns, "share": share}.items()})


def _above(tagging: Tagging, forest: Forest, tags: pd.Series, features: pd.Series) -> np.ndarray:
    numbers = pd.Index(tagging.keys).get_indexer(pd.Index(forest.keys))
    links = pd.MultiIndex.from_arrays([numbers[end] for end in forest.ancestry.nonzero()])
    return pd.MultiIndex.from_arrays([tags, features]).isin(links)
