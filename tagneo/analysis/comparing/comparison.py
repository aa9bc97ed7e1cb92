"""Hierarchies compared on their matched tags, two at a time."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd

from tagneo.analysis.comparing import findings
from tagneo.analysis.comparing.branches import similar_branches
from tagneo.analysis.comparing.compared_hierarchy import ComparedHierarchy
from tagneo.analysis.comparing.lacking import COLUMNS, Archive, lacking
from tagneo.analysis.comparing.matching import Matching, tag_numbers
from tagneo.analysis.comparing.reduction import ReducedHierarchy, reduce_both
from tagneo.analysis.comparing.similarity import Ancestry, lmi
from tagneo.analysis.hierarchy.forest import ROOT
from tagneo.errors import TooLittleDataError
from tagneo.messages import Command, Message, Note, Option, counted

# A comparison needs a twentieth of the smaller hierarchy's tags, within these bounds.
_FEWEST_SHARED = 5, 50


@dataclass(frozen=True, eq=False)
class PairComparison:
    """How alike two hierarchies are. docs/comparing.md defines the measures.

    Attributes:
        first, second: The names of the two portals or taxonomies.
        matched_tags: The number of accepted matches, on which the figures rest.
        proposed_matches: The number of doubtful matches, which were left out.
        nmi: The normalised mutual information: 1 if identical, about 0 if unrelated.
        lmi: The linearised mutual information: roughly the share of links that agree.
        lmi_low, lmi_high: The 95% interval of the simulation behind `lmi`.
        lmi_first, lmi_second: The LMI from rewiring either hierarchy. `lmi` is their mean.
        branches: Each branch with its counterpart in the other, the most alike first.
        lacking: Large topics that the other hardly covers. Empty if the languages differ.
        filed_differently: Matched tags that are under unrelated parents in the two.
        trees: Both reduced hierarchies. A tag with an empty `match` only connects others.
    """

    first: str
    second: str
    matched_tags: int
    proposed_matches: int
    nmi: float
    lmi: float
    lmi_low: float
    lmi_high: float
    lmi_first: float
    lmi_second: float
    branches: pd.DataFrame = field(repr=False)
    lacking: pd.DataFrame = field(repr=False)
    filed_differently: pd.DataFrame = field(repr=False)
    trees: pd.DataFrame = field(repr=False)


@dataclass(frozen=True, eq=False)
class PortalComparison:
    """The comparison of two or more portals. `pairs` omits any two that share too few tags."""

    portals: list[str]
    pairs: list[PairComparison]
    notes: tuple[Note, ...] = field(default=(), repr=False, compare=False)

    def matrix(self, measure: Literal["nmi", "lmi", "matched_tags"] = "lmi") -> pd.DataFrame:
        """One measure as a table of portals by portals, with NaN where there is no figure."""
        matrix = pd.DataFrame(np.nan, index=self.portals, columns=self.portals)
        for pair in self.pairs:
            matrix.loc[pair.first, pair.second] = getattr(pair, measure)
            matrix.loc[pair.second, pair.first] = getattr(pair, measure)
        return matrix if measure == "matched_tags" else matrix.mask(np.eye(len(matrix)) > 0, 1.0)


def compare_pair(
    first: ComparedHierarchy,
    second: ComparedHierarchy,
    matching: Matching,
    seed: int = 0,
    *,
    same_language: bool = True,
) -> PairComparison:
    """Reduce both hierarchies to the tags that `matching` accepted, and compare them."""
    ours, theirs = _reduced(first, second, matching)
    matched = int(ours.matched.sum())
    trees = Ancestry(ours.parents), Ancestry(theirs.parents)
    nmi = trees[0].nmi(trees[1])
    estimates = np.array([lmi(side.forest.parents, nmi, seed) for side in (ours, theirs)])
    views = [
        (first, ours, theirs, similar_branches(trees[0], trees[1], matched)),
        (second, theirs, ours, similar_branches(trees[1], trees[0], matched)),
    ]
    branches = pd.concat([findings.branches(*view) for view in views])
    ranks = ["overlap", "similarity", "matched_tags"]
    value, low, high = estimates.mean(axis=0).tolist()
    return PairComparison(
        first.name,
        second.name,
        matched_tags=matched,
        proposed_matches=len(matching.proposed),
        nmi=nmi,
        lmi=value,
        lmi_low=low,
        lmi_high=high,
        lmi_first=float(estimates[0, 0]),
        lmi_second=float(estimates[1, 0]),
        branches=branches.sort_values(ranks, ascending=False, ignore_index=True),
        lacking=_lacking(first, second, matching, same_language),
        filed_differently=findings.filed_differently(first, second, ours, theirs),
        trees=pd.concat([findings.tree(*view) for view in views], ignore_index=True),
    )


def _lacking(
    first: ComparedHierarchy, second: ComparedHierarchy, matching: Matching, same_language: bool
) -> pd.DataFrame:
    """The topics that either hardly covers. Words cannot show that across languages."""
    if not same_language:
        return pd.DataFrame(columns=COLUMNS)
    firsts, seconds = tag_numbers([*matching.accepted, *matching.proposed])
    vectors = matching.vectors or (None, None)
    ours, theirs = Archive(first, vectors[0]), Archive(second, vectors[1])
    both = lacking(ours, theirs, firsts, seconds), lacking(theirs, ours, seconds, firsts)
    return pd.concat(both, ignore_index=True)


def _reduced(
    first: ComparedHierarchy, second: ComparedHierarchy, matching: Matching
) -> tuple[ReducedHierarchy, ReducedHierarchy]:
    """Both hierarchies cut down to their matched tags. Too few of those is an error."""
    firsts, seconds = (
        pd.Index(side.in_network).get_indexer(pd.Index(tags))
        for side, tags in zip((first, second), tag_numbers(matching.accepted), strict=True)
    )
    placed = (firsts >= 0) & (seconds >= 0)
    shared = f"{first.name} and {second.name} share {counted(int(placed.sum()), 'tag')}"
    remedy = Message(
        "Pair more tags with ",
        Command("match", first.name, second.name),
        ", adding ",
        Option("languages", True),
        " if the languages differ.",
    )
    needed = np.clip(min(len(first.forest), len(second.forest)) // 20, *_FEWEST_SHARED)
    if placed.sum() < needed:
        raise TooLittleDataError(f"{shared}, too few: comparing them needs {needed}. ", remedy)
    both = reduce_both(first.forest, second.forest, firsts[placed], seconds[placed])
    for side, reduced in zip((first, second), both, strict=True):
        if (reduced.forest.parents == ROOT).all():
            raise TooLittleDataError(
                f"{shared}, too few: the hierarchy of {side.name} links none of them. ", remedy
            )
    return both
