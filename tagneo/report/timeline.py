"""Articles and views over time, by section."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tagneo.matrices import Ints
from tagneo.names import commonest, key_of
from tagneo.report.content import PortalContent, Span
from tagneo.report.periods import OUTSIDE, Periods

MOST_PANELS = 8


@dataclass(frozen=True)
class Timeline:
    """A series for the whole portal, and one for each of its largest sections."""

    periods: Periods
    whole: list[int]
    sections: list[dict[str, Any]]  # name, total and counts
    all_sections: int
    left_out: int  # for having no date, or one far from all the others

    def for_script(self) -> dict[str, Any]:
        """The timeline as the page's scripts read it."""
        return {**self.periods.for_script(), "whole": self.whole, "sections": self.sections}


def article_timeline(portal: PortalContent) -> Timeline | None:
    """The articles of each period, by section; None if they have no dates."""
    if not portal.span:
        return None
    details, ones = portal.tagging.details, np.ones(len(portal.tagging.details), dtype=np.int64)
    return _timeline(portal.span, details["published"], details["section"], ones)


def view_timeline(portal: PortalContent) -> Timeline | None:
    """The views of each period, by section; None if there are no visits."""
    if not (visits := portal.visits) or not visits.span:
        return None
    views = visits.views.merge(portal.tagging.details[["id", "section"]], on="id")
    return _timeline(visits.span, views["day"], views["section"], views["views"].to_numpy())


def _timeline(
    span: Span, dates: pd.Series[Any], sections: pd.Series[str], counts: Ints
) -> Timeline:
    periods = Periods.spanning(span)
    rows = pd.DataFrame({"period": periods.numbers(dates), "count": counts})
    rows["section"] = _one_spelling(sections).to_numpy()
    rows = rows[rows["period"] != OUTSIDE]

    def series(some: pd.DataFrame) -> list[int]:
        return [int(total) for total in np.bincount(some["period"], some["count"], len(periods))]

    totals = rows[rows["section"] != ""].groupby("section")["count"].sum()
    panels = [
        {"name": name, "total": total, "counts": series(rows[rows["section"] == name])}
        for name, total in totals.nlargest(MOST_PANELS if len(totals) > 1 else 0).items()
    ]
    left_out = int(counts.sum() - rows["count"].sum())
    return Timeline(periods, series(rows), panels, len(totals), left_out)


def _one_spelling(sections: pd.Series[str]) -> pd.Series[str]:
    uses: dict[str, dict[str, int]] = {}
    for name, count in sections.value_counts().items():
        uses.setdefault(key_of(str(name)), {})[str(name)] = count
    return sections.map({name: commonest(each) for each in uses.values() for name in each})
