"""Scoring a hierarchy against a known one."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from tagneo.analysis.hierarchy.forest import ROOT, Forest
from tagneo.analysis.hierarchy.taxonomy import Taxonomy
from tagneo.errors import TooLittleDataError
from tagneo.matrices import Matrix
from tagneo.messages import Note


@dataclass(frozen=True)
class Grade:
    """Precision, recall and F1 of (ancestor, descendant) pairs, and the links of each verdict."""

    tags: int
    precision: float
    recall: float
    f1: float
    exact: int
    acceptable: int  # the parent is a true ancestor, further up
    inverted: int  # the parent is a true descendant
    unrelated: int
    missing: int  # a root here that has a true ancestor
    notes: tuple[Note, ...] = field(default=(), repr=False, compare=False)


def grade(forest: Forest, known: Taxonomy) -> Grade:
    """Grade the tags that both have, each under its nearest ancestor among them."""
    found, _, ancestry = _common(forest, known)
    right = int(found.ancestry.multiply(ancestry).sum())
    counts = verdicts(forest, known)["verdict"].value_counts()
    exact, acceptable, inverted, unrelated, missing = (int(counts.get(v, 0)) for v in _VERDICTS)
    return Grade(
        len(found),
        right / max(found.ancestry.nnz, 1),
        right / ancestry.nnz,
        2 * right / (found.ancestry.nnz + ancestry.nnz),
        exact,
        acceptable,
        inverted,
        unrelated,
        missing,
    )


_VERDICTS = "exact", "acceptable", "inverted", "unrelated", "missing"


def verdicts(forest: Forest, known: Taxonomy) -> pd.DataFrame:
    """Each graded tag that has a parent in either hierarchy, with the verdict on its link."""
    found, links, ancestry = _common(forest, known)
    tags, parents = np.arange(len(found)), found.parents
    linked = parents != ROOT
    tests = [links[parents, tags] > 0, ancestry[parents, tags] > 0, ancestry[tags, parents] > 0]
    table = pd.DataFrame(
        {
            "parent": np.where(linked, found.names[parents], ""),
            "child": found.names,
            "verdict": np.select(
                [*(linked & test for test in tests), linked], _VERDICTS[:4], "missing"
            ),
        }
    )
    return table.iloc[np.flatnonzero(linked | (ancestry.sum(axis=0) > 0))].reset_index(drop=True)


def _common(forest: Forest, known: Taxonomy) -> tuple[Forest, Matrix, Matrix]:
    """The forest, the true links and the true ancestry, among the tags that both have."""
    found = forest.only(~forest.outside(known.keys))
    both = ~known.outside(found.keys)
    ancestry = known.ancestry[both][:, both]
    if not ancestry.nnz:
        raise TooLittleDataError(
            f"The taxonomy has {len(found):,} of this portal's tags, and links no two of them. "
            "Check that it names tags as the portal does."
        )
    return found, known.links[both][:, both], ancestry
