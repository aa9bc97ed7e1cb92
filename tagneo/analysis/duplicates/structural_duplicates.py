"""Tags that are used alike, whatever their names: frozen cliques and parallel branches.

Tibély, Sousa-Rodrigues, Pollner and Palla (2016) found both spoiling their hierarchies.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import log

import numpy as np
import scipy

from tagneo.analysis.duplicates.proposal import DistinctPairs, MergeProposal
from tagneo.analysis.hierarchy.preparation import clique_representatives
from tagneo.analysis.name_similarity import tuning
from tagneo.analysis.name_similarity.parsing import parse_name
from tagneo.analysis.name_similarity.typos import always_different
from tagneo.analysis.name_similarity.usage import Lifetimes
from tagneo.matrices import Network, Tagging
from tagneo.messages import counted

_FEWEST_FROZEN = 2  # articles; any two new tags on a single article would be a clique
_MOST_HEADS = 3000  # only the most used tags are tried as heads of parallel branches
_FEWEST_ARTICLES = 5


def frozen_cliques(tagging: Tagging, distinct: DistinctPairs) -> Iterator[MergeProposal]:
    """Sets of tags that are on exactly the same articles, so that all but one add nothing.

    The people of one news story are on the same articles too, so a clique is likely to be a
    duplicate only if it has more articles than a story does.
    """
    network, growth = (
        tagging.network,
        tagging.incidence.shape[0] / tuning.ARTICLES_PER_STORY_ARTICLE,
    )
    story = min(tuning.STORY_ARTICLES_MAX, tuning.STORY_ARTICLES_MIN + growth)
    frozen = np.flatnonzero(network.articles >= _FEWEST_FROZEN)
    cliques = defaultdict[int, list[int]](list)
    for tag, first in zip(
        frozen.tolist(), clique_representatives(network)[frozen].tolist(), strict=True
    ):
        if not any(_known_to_differ(network, tag, other, distinct) for other in cliques[first]):
            cliques[first].append(tag)
    for first, clique in cliques.items():
        if len(clique) > 1:
            odds = min(log(network.articles[first] / story), tuning.CLIQUE_MAX)
            yield MergeProposal(clique, "frozen clique, always on the same articles", odds)


def parallel_branches(tagging: Tagging, distinct: DistinctPairs) -> Iterator[MergeProposal]:
    """Pairs of tags that seldom meet although they have the same neighbours, and that either
    divide narrower tags between them or followed one another."""
    network, lifetimes = tagging.network, Lifetimes(tagging)
    narrower = _narrower_tags(network)
    for one, other, cosine in _substitutes(network):
        divided = sorted(
            narrower[one] & narrower[other], key=lambda tag: (-network.articles[tag], tag)
        )
        succession = lifetimes.describe_succession(one, other)
        if not (succession or len(divided) > 1):
            continue
        shortfall = min(0, log(network.articles[other] / tuning.BRANCH_ENOUGH_ARTICLES))
        odds = tuning.BRANCH_COSINE_SLOPE * (cosine - tuning.BRANCH_COSINE_ZERO)
        odds += tuning.BRANCH_PER_NARROWER_TAG * min(len(divided), tuning.BRANCH_MAX_NARROWER_TAGS)
        odds += tuning.BRANCH_RARITY_SLOPE * shortfall + tuning.BRANCH_SUCCESSOR * bool(succession)
        odds += _name_odds(network.names[one], network.names[other])
        if odds > 0 and not _known_to_differ(network, one, other, distinct):
            said = ["parallel branches", "same neighbours", succession]
            if divided:
                example = network.names[divided[0]]
                said.append(f"dividing {counted(len(divided), 'tag')} such as “{example}”")
            pair = (other, one) if lifetimes.successor(one, other) == other else (one, other)
            yield MergeProposal(pair, ", ".join(filter(None, said)), odds)


def _name_odds(name: str, other: str) -> float:
    """The log-odds from the names: a shared word counts for a pair, unless they are siblings."""
    ours, theirs = parse_name(name).core, parse_name(other).core
    if set(ours).isdisjoint(theirs):
        return 0
    siblings = len(ours) == len(theirs) and len({*ours} - {*theirs}) == 1
    return tuning.BRANCH_SIBLING_NAMES if siblings else tuning.BRANCH_SHARED_WORD


def _substitutes(network: Network) -> Iterator[tuple[int, int, float]]:
    """Pairs of tags that seldom share an article but have similar neighbours.

    Each has the more used tag first, and the cosine of their neighbours, in which very common
    neighbours count for less.
    """
    heads = np.argsort(-network.articles, kind="stable")[:_MOST_HEADS]
    heads = heads[(network.articles[heads] >= _FEWEST_ARTICLES) & (network.degree[heads] > 1)]
    damped = network.weights[heads] * np.maximum(network.articles, 1) ** -0.5
    profiles = scipy.sparse.csr_array(damped / np.sqrt((damped**2).sum(axis=1))[:, None])
    cosines = (profiles @ profiles.T).tocoo()
    for at in np.flatnonzero(
        (cosines.data >= tuning.BRANCH_MIN_COSINE) & (cosines.row < cosines.col)
    ):
        one, other = int(heads[cosines.row[at]]), int(heads[cosines.col[at]])
        if network.weights[one, other] <= tuning.BRANCH_MAX_OVERLAP * network.articles[other]:
            yield one, other, float(cosines.data[at])


def _narrower_tags(network: Network) -> dict[int, set[int]]:
    """The narrower tags of each tag."""
    pairs, articles = network.weights.tocoo(), network.articles
    often = pairs.data >= np.maximum(2, tuning.BRANCH_NARROWER_SHARE * articles[pairs.col])
    is_narrower = often & (articles[pairs.row] > articles[pairs.col])
    narrower = defaultdict(set)
    for broad, narrow in zip(
        pairs.row[is_narrower].tolist(), pairs.col[is_narrower].tolist(), strict=True
    ):
        narrower[broad].add(narrow)
    return narrower


def _known_to_differ(network: Network, one: int, other: int, distinct: DistinctPairs) -> bool:
    """Whether an editor's decision or the names show that two tags are not the same."""
    decided = frozenset(network.keys[[one, other]]) in distinct
    return decided or always_different(
        parse_name(network.names[one]), parse_name(network.names[other])
    )
