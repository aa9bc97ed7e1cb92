"""Each branch beside the most similar branch of the other hierarchy (figure 4 of the paper)."""

import numpy as np
import pandas as pd
import scipy

from tagneo.analysis.comparing.similarity import Ancestry, weighted_log
from tagneo.matrices import Floats, Ints, Matrix


def similar_branches(first: Ancestry, second: Ancestry, matched: int) -> pd.DataFrame:
    """A row for each branch of `first` that meets one of `second`, indexed by its head.

    `similarity` is its highest NMI with any branch of `second`. That hardly sees flat branches,
    so there is also the `counterpart` with the greatest `overlap`: the share of their matched
    tags, which are the lowest numbers, that both have.
    """
    members, other_members = _members(first), _members(second)
    meeting = (members @ other_members.T).tocoo()
    heads, others, common = meeting.row, meeting.col, meeting.data
    if not len(heads):
        return pd.DataFrame({"counterpart": heads, "overlap": common, "similarity": common})

    def over_common(values: Floats | Ints) -> Floats:
        sums = scipy.sparse.csr_array((members * values) @ other_members.T)
        return np.asarray(sums[heads, others], dtype=np.float64)

    def over_each(values: Floats | Ints, other_values: Floats | Ints) -> Floats:
        return np.asarray((members @ values)[heads] + (other_members @ other_values)[others])

    # A tag's descendants are the same in a branch as in the whole, so only N changes from one pair
    # of branches to the next, and each sum of the formula is a sparse product.
    ours, theirs, both = first.below, second.below, first.below_in_both(second)
    scale = np.log(ours[heads] + theirs[others] + 1 - common)
    shared_pairs, pairs = over_common(both), over_each(ours, theirs)
    mutual = over_common(weighted_log(both, both / np.maximum(ours * theirs, 1)))
    mutual += scale * shared_pairs
    entropy = scale * pairs - over_each(weighted_log(ours, ours), weighted_log(theirs, theirs))
    nmi = np.divide(2 * mutual, entropy, out=np.zeros(len(heads)), where=entropy > 1e-9)
    nmi = np.where(2 * shared_pairs == pairs, 1, nmi.clip(0, 1))

    is_matched = (np.arange(first.tags) < matched).astype(np.int64)
    overlap = common / (over_each(is_matched, is_matched) - common)
    table = pd.DataFrame({"counterpart": others, "overlap": overlap, "similarity": nmi}, heads)
    ranked = table.iloc[np.lexsort((others, others != heads, -nmi.round(9), -overlap))]
    best = {"counterpart": "first", "overlap": "first", "similarity": "max"}
    return pd.DataFrame(ranked.groupby(level=0).agg(best))


def _members(tree: Ancestry) -> Matrix:
    """Ones at [head, tag] for each tag of a branch, the head too. A leaf heads no branch."""
    heads = np.flatnonzero(tree.below)
    cells = np.r_[tree.ancestors, heads], np.r_[tree.descendants, heads]
    return scipy.sparse.csr_array((np.ones(len(cells[0])), cells), shape=(tree.tags,) * 2)
