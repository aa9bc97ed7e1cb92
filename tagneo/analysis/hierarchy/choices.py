"""What every method gives: a parent for each tag, and the runners-up."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain

import numpy as np
import pandas as pd

from tagneo.analysis.hierarchy.forest import ROOT
from tagneo.matrices import Ints

_MOST_CANDIDATES = 4


class LinkReason(StrEnum):
    """The chief evidence for a link."""

    ARTICLES = "articles"  # the parent is on many of the child's articles
    SECTION = "section"  # many of them are in the section that the parent is named after
    NAME = "name"  # the child's name contains the parent's, or ends like it
    NARROWER = "narrower"  # many of them have a tag that implies the parent
    REGION = "region"  # the child is a place that lies in the parent
    MEANING = "meaning"  # they share few articles, but the parent is the wider subject
    SPELLING = "spelling"  # the two names have the same words
    CLIQUE = "clique"  # the two are on exactly the same articles
    PIN = "pin"


@dataclass(frozen=True, eq=False)
class ParentChoices:
    """Each tag's parent, and its best few candidates in order.

    `candidates` has the columns `child`, `parent`, `score` (on the method's own scale),
    `confidence` and `reason`. For a root, it has the candidates that came closest.
    """

    parents: Ints
    candidates: pd.DataFrame

    @classmethod
    def among(cls, parents: Ints, scored: pd.DataFrame) -> ParentChoices:
        """Keep each tag's best few of all the scored candidates."""
        order = np.lexsort((-scored["parent"], -scored["score"].round(9), scored["child"]))
        return cls(parents, scored.iloc[order].groupby("child").head(_MOST_CANDIDATES))

    def with_links(self, links: pd.DataFrame) -> ParentChoices:
        """A copy with these links in place of their children's own, which become runners-up."""
        parents = self.parents.copy()
        parents[links["child"]] = links["parent"]
        candidates = pd.concat([links, self.candidates]).drop_duplicates(["child", "parent"])
        return ParentChoices(parents, candidates)


class ParentScores:
    """Collects the choices of a method that scores one tag's candidates at a time."""

    def __init__(self, tags: int) -> None:
        self.parents = [ROOT] * tags
        self._scores: list[Mapping[int, float]] = [{}] * tags

    def take_best(self, tag: int, scores: Mapping[int, float]) -> int:
        """Choose the highest score, and on a tie the name that sorts last."""
        if scores:
            self._scores[tag] = scores
            self.parents[tag] = max(scores, key=lambda other: (round(scores[other], 9), other))
        return self.parents[tag]

    def choices(self) -> ParentChoices:
        """The result. A candidate's confidence is its share of the tag's positive scores."""
        child = np.repeat(np.arange(len(self.parents)), [len(one) for one in self._scores])
        parent = np.fromiter(chain.from_iterable(self._scores), np.int64)
        score = np.fromiter((score for one in self._scores for score in one.values()), float)
        positive = np.maximum(score, 0)
        confidence = positive / np.maximum(np.bincount(child, positive), 1e-300)[child]
        scored = {"child": child, "parent": parent, "score": score, "confidence": confidence}
        table = pd.DataFrame(scored).assign(reason=LinkReason.ARTICLES.value)
        return ParentChoices.among(np.array(self.parents, dtype=np.int64), table)
