"""What a report has besides its rows: GA4's comment lines, and a row with the grand total."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tagneo.matrices import Ints
from tagneo.model import Rejection
from tagneo.readers.sources import Source
from tagneo.readers.visits.periods import ReportPeriod, period_between_dates

# Empty dimensions, the sums, and a label beyond the last column: ,,50,Grand total
_GRAND_TOTAL = re.compile(r'"*+[,;\t][^/]*[^\W\d][\s,;"]*+')
_GA4_RULE = "# -----"


class Section(NamedTuple):
    """The lines from one block of comments with dates to the next."""

    first_line: int
    period: ReportPeriod | None
    is_read: bool


@dataclass
class ReportLayout:
    """Where a CSV report has its sections, and its lines of grand totals."""

    sections: list[Section] = field(default_factory=lambda: [Section(0, None, True)])
    total_lines: set[int] = field(default_factory=set)
    is_ga4: bool = False

    def sections_of(self, lines: Ints) -> Ints:
        """The number of the section that each line is in."""
        return (
            np.searchsorted([section.first_line for section in self.sections], lines, "right") - 1
        )

    def explains(self, rejection: Rejection) -> bool:
        """Whether a row that does not fit the header is a grand total, or in another table."""
        line = int(rejection.place.split()[-1])
        section = self.sections[self.sections_of(np.array([line]))[0]]
        return line in self.total_lines or not section.is_read


def layout_of(source: Source, page_heading: str) -> ReportLayout:
    """The layout of a CSV report.

    GA4 writes a table for each period and audience that a report compares, each under comments
    with its dates. Only a period's first table of pages is read: the others are parts of it.
    """
    layout, comments = ReportLayout(), ""
    dated: list[Section] = []
    with source.text() as text:
        for number, line in enumerate(text, 1):
            if line.startswith(("#", '"#')):
                comments += line
                layout.is_ga4 |= _GA4_RULE in line
            elif comments and line.strip(",;\t\r\n "):
                if period := period_between_dates(comments):
                    is_repeat = any(other.is_read and other.period == period for other in dated)
                    dated.append(Section(number, period, page_heading in line and not is_repeat))
                comments = ""
            elif _GRAND_TOTAL.fullmatch(line):
                layout.total_lines.add(number)
    if len(dated) == 1:
        layout.sections = [Section(0, dated[0].period, True)]
    else:
        layout.sections += dated
    return layout
