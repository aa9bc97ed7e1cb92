"""The tables of a comparison that an editor reads. Most give the rows of one of the two portals."""

import numpy as np
import pandas as pd

from tagneo.analysis.comparing.compared_hierarchy import ComparedHierarchy
from tagneo.analysis.comparing.reduction import ReducedHierarchy
from tagneo.analysis.hierarchy.forest import ROOT
from tagneo.matrices import Ints, Texts

_FEWEST_MATCHED = 3  # tags in a branch; two are alike or unlike by chance


def tree(
    side: ComparedHierarchy, ours: ReducedHierarchy, theirs: ReducedHierarchy, similar: pd.DataFrame
) -> pd.DataFrame:
    """The reduced hierarchy, with each tag's match and the similarity of its branch."""
    forest = ours.forest
    similarity = similar["similarity"].reindex(ours.in_union, fill_value=0.0).to_numpy()
    return pd.DataFrame(
        {
            "portal": side.name,
            "tag": forest.names,
            "parent": _names(forest.names, forest.parents),
            "match": _names(theirs.forest.names, theirs.from_union[ours.in_union]),
            "similarity": np.where(forest.size > 1, similarity, np.nan),
        }
    )


def branches(
    side: ComparedHierarchy, ours: ReducedHierarchy, theirs: ReducedHierarchy, similar: pd.DataFrame
) -> pd.DataFrame:
    """The branches with enough matched tags. The shares are those of the unreduced branch."""
    matched = ours.forest.ancestry @ ours.matched.astype(np.int64) + ours.matched
    heads = np.flatnonzero(matched >= _FEWEST_MATCHED)
    found = similar.reindex(ours.in_union[heads], fill_value=0)
    counterparts = np.where(found["overlap"] > 0, theirs.from_union[found["counterpart"]], ROOT)
    return pd.DataFrame(
        {
            "portal": side.name,
            "branch": ours.forest.names[heads],
            "counterpart": _names(theirs.forest.names, counterparts),
            "overlap": found["overlap"].to_numpy(dtype=float),
            "similarity": found["similarity"].to_numpy(dtype=float),
            "matched_tags": matched[heads],
            "share_of_tags": side.share_of_tags[ours.in_whole[heads]],
            "share_of_articles": side.share_of_articles[ours.in_whole[heads]],
        }
    )


def filed_differently(
    first: ComparedHierarchy,
    second: ComparedHierarchy,
    ours: ReducedHierarchy,
    theirs: ReducedHierarchy,
) -> pd.DataFrame:
    """Matched tags whose nearest matched ancestor in each hierarchy is no ancestor in the other.

    So a level that only one of them has is no difference. The most used come first.
    """
    one, other = ours.forest.only(ours.matched), theirs.forest.only(theirs.matched)
    across = np.argsort(theirs.in_union[theirs.matched])[ours.in_union[ours.matched]]
    back = np.argsort(across)
    tags = np.array(
        [
            tag
            for tag, match in enumerate(across)
            if ROOT not in (one.parents[tag], other.parents[match])
            and across[one.parents[tag]] not in other.ancestors(match)
            and back[other.parents[match]] not in one.ancestors(tag)
        ],
        dtype=np.int64,
    )
    articles = first.articles[ours.in_whole[ours.matched]][tags]
    other_articles = second.articles[theirs.in_whole[theirs.matched]][across[tags]]
    table = pd.DataFrame(
        {
            "tag": one.names[tags],
            "under": one.names[one.parents[tags]],
            "other": other.names[across[tags]],
            "other_under": other.names[other.parents[across[tags]]],
            "articles": articles,
            "other_articles": other_articles,
        }
    )
    order = np.argsort(-(articles + 1) * (other_articles + 1), kind="stable")
    return table.iloc[order].reset_index(drop=True)


def _names(names: Texts, tags: Ints) -> Texts:
    return np.where(tags == ROOT, "", names[tags])
