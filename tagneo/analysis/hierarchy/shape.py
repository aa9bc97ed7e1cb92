"""The figures by which Tibély, Sousa-Rodrigues, Pollner and Palla (2016) describe a hierarchy."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from tagneo.analysis.hierarchy.algorithm_b import centrality
from tagneo.analysis.hierarchy.forest import ROOT, Forest
from tagneo.analysis.hierarchy.pairs import CoOccurrences
from tagneo.errors import TooLittleDataError
from tagneo.messages import Note


@dataclass(frozen=True)
class Shape:
    """A hierarchy's size, fragmentation and balancedness. A root has depth 0."""

    tags: int
    links: int
    components: int
    largest_component: int
    mean_component_size: float  # that of a tag drawn at random
    fragmentation_level: int
    max_depth: int
    mean_depth: float
    giant_ratio: float
    dwarf_ratio: float
    inversion_ratio: float | None = None
    inversion_pairs: int | None = None
    notes: tuple[Note, ...] = field(default=(), repr=False, compare=False)


def shape_of(forest: Forest) -> Shape:
    """Measure a forest's size, fragmentation, depth and balance."""
    sizes, tags = forest.size[forest.roots], max(len(forest), 1)
    mean_size = float((sizes**2).sum() / tags)
    giant, dwarf = balancedness(forest)
    return Shape(
        tags=len(forest),
        links=len(forest) - len(sizes),
        components=len(sizes),
        largest_component=int(sizes.max(initial=0)),
        mean_component_size=mean_size,
        fragmentation_level=fragmentation_level(mean_size, len(forest)),
        max_depth=int(forest.depth.max(initial=0)),
        mean_depth=float(forest.depth.sum() / tags),
        giant_ratio=giant,
        dwarf_ratio=dwarf,
    )


def fragmentation_level(mean_component_size: float, tags: int) -> int:
    """The level at which a branch of that size would hang in a balanced binary tree."""
    return math.ceil(math.log2(tags / mean_component_size)) if mean_component_size < tags else 1


def balancedness(forest: Forest) -> tuple[float, float]:
    """(R_g, R_d), as shares of the total size of all branches of two or more tags.

    R_g counts the branches with a child branch above half their size, and R_d the child branches
    below a tenth of their parent's. A long chain nears (1, 0), and a large star (0, 1).
    """
    linked = forest.parents != ROOT
    own, above = forest.size[linked], forest.size[forest.parents[linked]]
    total = max(int(forest.size[forest.size > 1].sum()), 1)
    return float(above[2 * own > above].sum() / total), float(own[10 * own < above].sum() / total)


def inversions(pairs: CoOccurrences, counts: Mapping[str, float]) -> tuple[float, int]:
    """The share of significant pairs that centrality and `counts` order in opposite ways.

    `counts` is by key. Gives the number of pairs too: those that both put in some order.
    """
    outside = np.array([counts.get(key, np.nan) for key in pairs.network.keys])
    central = centrality(pairs)
    above = pairs.significant & (central[pairs.tag] > central[pairs.other])
    gaps = outside[pairs.tag[above]] - outside[pairs.other[above]]
    inverted, agreeing = int((gaps < 0).sum()), int((gaps > 0).sum())
    if not inverted + agreeing:
        raise TooLittleDataError(
            "No significant pair of tags has a different count for each. "
            "Check that the counts name tags as the portal does."
        )
    return inverted / (inverted + agreeing), inverted + agreeing
