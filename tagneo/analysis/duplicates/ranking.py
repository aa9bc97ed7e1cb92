"""Runs the searches for duplicates, and ranks what they find in one table."""

import pandas as pd

from tagneo.analysis.duplicates.proposal import DistinctPairs, MergeProposal
from tagneo.analysis.duplicates.spellings import other_spellings
from tagneo.analysis.duplicates.structural_duplicates import frozen_cliques, parallel_branches
from tagneo.analysis.name_similarity import tuning
from tagneo.analysis.name_similarity.differences import confidence_of
from tagneo.matrices import Tagging

SEARCHES = {"names": other_spellings, "cliques": frozen_cliques, "branches": parallel_branches}


def find_duplicates(
    tagging: Tagging, kind: str | None = None, distinct: DistinctPairs = ()
) -> pd.DataFrame:
    """Groups of tags that are probably one tag, the surest first.

    With a `kind`, it lists all that this one of `SEARCHES` finds. Without, it lists what any search
    finds more likely than not. `tagging` needs the details `title` and `published`.
    """
    found = [*SEARCHES[kind](tagging, distinct)] if kind else _likely(tagging, distinct)
    found = [
        proposal._replace(odds=min(round(proposal.odds, 9), tuning.DUPLICATE_MAX))
        for proposal in found
    ]
    found.sort(key=lambda it: (-it.odds, -tagging.articles[it.tags[1]], *it.tags))
    rows = [
        (
            [tagging.names[tag] for tag in tags],
            [int(tagging.articles[tag]) for tag in tags],
            int(tagging.network.weights[tags[0], tags[1]]),
            confidence_of(odds),
            reason,
        )
        for tags, reason, odds in found
    ]
    return pd.DataFrame(rows, columns=["tags", "articles", "together", "confidence", "reason"])


def _likely(tagging: Tagging, distinct: DistinctPairs) -> list[MergeProposal]:
    """The likely proposals of all searches. If two find a group, the first gives the reason."""
    found: dict[frozenset[int], MergeProposal] = {}
    for search in SEARCHES.values():
        for proposal in search(tagging, distinct):
            if proposal.odds > 0:
                found.setdefault(frozenset(proposal.tags), proposal)
    return list(found.values())
