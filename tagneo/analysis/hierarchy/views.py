"""Hierarchies as tables for people to read."""

import numpy as np
import pandas as pd

from tagneo.analysis.hierarchy.forest import ROOT, Forest
from tagneo.matrices import Ints, Texts


def outline(forest: Forest, articles: Ints) -> pd.DataFrame:
    """Every tag in reading order, the most used branches first.

    It is indexed by tag number. `taggings` sums the articles of a tag and of all `below` it.
    """
    taggings = articles + forest.ancestry @ articles
    weight = taggings.tolist()

    def stacked(tags: list[int]) -> list[int]:
        return sorted(tags, key=lambda tag: (weight[tag], -tag))

    order, waiting = [], stacked(forest.roots.tolist())
    while waiting:
        order.append(tag := waiting.pop())
        waiting += stacked(forest.children[tag])
    table = {
        "tag": forest.names,
        "parent": _parents(forest, forest.names),
        "depth": forest.depth,
        "articles": articles,
        "below": forest.size - 1,
        "taggings": taggings,
    }
    return pd.DataFrame(table).iloc[order]


def changes(before: Forest, after: Forest) -> pd.DataFrame:
    """The tags that were moved, attached, detached, added or removed, the largest branch first."""
    old, new = (_placements(forest) for forest in (before, after))
    both = old.add_suffix("_before").join(new, how="outer")
    both = both[both["above"].fillna("") != both["above_before"].fillna("")]
    kinds = {
        "added": both["tag_before"].isna(),
        "removed": both["tag"].isna(),
        "attached": both["above_before"].isna(),
        "detached": both["above"].isna(),
    }
    table = pd.DataFrame(
        {
            "tag": both["tag"].fillna(both["tag_before"]),
            "change": np.select(list(kinds.values()), list(kinds), "moved"),
            "was_under": both["parent_before"],
            "now_under": both["parent"],
            "below": both["below"].fillna(both["below_before"]).astype(np.int64),
        }
    )
    return table.sort_values("below", ascending=False, kind="stable", ignore_index=True)


def has_new_roots(before: Forest, after: Forest) -> bool:
    """Whether any tag that had a parent before has none after."""
    return not set(before.keys[before.parents != ROOT]).isdisjoint(after.keys[after.roots])


def _placements(forest: Forest) -> pd.DataFrame:
    table = {
        "tag": forest.names,
        "parent": _parents(forest, forest.names),
        "above": _parents(forest, forest.keys),
        "below": forest.size - 1,
    }
    return pd.DataFrame(table, index=forest.keys)


def _parents(forest: Forest, labels: Texts) -> Texts:
    return np.where(forest.parents == ROOT, np.array(None), labels[forest.parents])
