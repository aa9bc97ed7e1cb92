"""Turns the chances that tags are above one another into a tree."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import scipy

from tagneo.analysis.hierarchy.forest import ROOT
from tagneo.analysis.hierarchy.implied import BroaderLinks
from tagneo.analysis.hierarchy.pairs import rows
from tagneo.analysis.hierarchy.parent_rules import ParentRules
from tagneo.matrices import Ints, Matrix

COST = 0.23  # of each ancestor, to be paid from its chance. A parent needs this chance too.
_PROMINENT = 200  # articles, or a twentieth of those of the most used tag if that is more
_MORE_IF_PROMINENT = 0.15  # since a wrong line is the worse, the more its tag is used


def place(chances: Matrix, rules: ParentRules, counts: Ints) -> tuple[Ints, Matrix]:
    """Give each tag the parent whose line of ancestors is expected to be most right.

    Returns the parents, and tags by tags the score of every parent that would have done. A tag goes
    only under one that is placed already, so there is no cycle.
    """
    least = COST + _MORE_IF_PROMINENT * np.minimum(counts / max(counts.max() / 20, _PROMINENT), 1)
    enough = chances.multiply(1 / least[:, None]) >= 1
    possible = chances.multiply(enough).multiply(chances > chances.T).tocsr()
    chances_of, options = rows(chances), rows(possible)
    communities = set(np.flatnonzero(rules.communities).tolist())
    parents = np.full(len(options), ROOT)
    lines: dict[int, list[int]] = {}
    scores: dict[tuple[int, int], float] = {}
    for tag in _parents_first(options, np.argsort(possible.sum(axis=0), kind="stable").tolist()):
        best, line = 0.0, []
        for other in filter(lines.__contains__, options[tag]):
            if rules.general[tag] and not communities.isdisjoint(lines[other]):
                continue
            score = sum(chances_of[tag].get(above, 0) - COST for above in lines[other])
            if score > 0:
                scores[tag, other] = score
            if score > best:
                best, line = score, lines[other]
        lines[tag] = [tag, *line]
        parents[tag] = line[0] if line else ROOT
    links = BroaderLinks.of(scores)
    found = np.array([*scores.values()], dtype=float), (links.tags, links.others)
    return parents, scipy.sparse.csr_array(found, shape=chances.shape)


def _parents_first(options: Sequence[Mapping[int, float]], starts: Sequence[int]) -> Iterator[int]:
    """Yield each tag after its possible parents, except where those form a cycle."""
    seen: set[int] = set()
    for start in starts:
        path = [] if start in seen else [start]
        while path:
            seen.add(path[-1])
            waiting = [other for other in options[path[-1]] if other not in seen]
            if waiting:
                path.append(max(waiting, key=options[path[-1]].__getitem__))
            else:
                yield path.pop()
