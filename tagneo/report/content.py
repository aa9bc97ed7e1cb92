"""The results from which a report is made.

Those typed `object` are records of the analyses, which only the templates read.
"""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Protocol

import pandas as pd

from tagneo.matrices import Tagging
from tagneo.results import Table


class Span(Protocol):
    """A period, with both of its days included."""

    @property
    def first(self) -> date: ...

    @property
    def last(self) -> date: ...


@dataclass(frozen=True, eq=False)
class HierarchyContent:
    """A portal's hierarchy: the results of `links`, `show` and `describe`, and how it was built."""

    links: pd.DataFrame
    outline: pd.DataFrame
    shape: object
    settings: object
    stale: bool

    @cached_property
    def parent_of(self) -> dict[str, str]:
        """The name of each tag's parent, by the tag's name."""
        return dict(zip(self.links["child"], self.links["parent"], strict=True))


@dataclass(frozen=True, eq=False)
class VisitsContent:
    """A portal's daily views, audience figures by tag key, models' scores and recirculation."""

    span: Span | None
    views: pd.DataFrame
    audience: pd.DataFrame
    next_tags: pd.DataFrame | None  # of the tags whose readers were often seen to go on
    evaluation: object | None
    recirculation: object | None


@dataclass(frozen=True, eq=False)
class PortalContent:
    """One portal's results. One is None if the portal has too little data, or GDS is missing."""

    name: str
    slice_of: str | None
    tagging: Tagging  # with every detail
    span: Span | None
    section_keys: frozenset[str]
    workflow_keys: frozenset[str]
    not_subjects: frozenset[str]  # the names of section, format and workflow tags
    topics: Table | None
    stats: object | None
    distributions: dict[str, list[pd.DataFrame]]  # by figure: all tags, then without section tags
    communities: pd.DataFrame | None
    community_of: dict[str, int] | None
    hierarchy: HierarchyContent | None
    next_tags: pd.DataFrame | None  # from tagging alone
    endogeneity: pd.DataFrame | None
    visits: VisitsContent | None
    trends: object | None
    duplicates: pd.DataFrame
    health: object
    merged: dict[str, str]  # each merged name, and the key of the tag that absorbed it
    questions: object
