"""Bursts: many pages with the same tags on one day, such as a results page for every county.

A set of tags bursts on a day when it is on ten pages or more, and on three times its usual
number. That is what it reaches in eight different weeks, so Sunday's weddings are no burst.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tagneo.matrices import Ints, Mask, Tagging

FEWEST_PAGES = 10
TIMES_USUAL = 3
ROUTINE_WEEKS = 8


@dataclass(frozen=True, eq=False)
class Bursts:
    """Arrays with a value for each article. A batch is the articles of a day with the same tags.

    Attributes:
        first: Whether the article is the first of its batch.
        pages: The number of articles in its batch.
        in_burst: Whether its batch is a burst.
        counted: Whether statistics should count it. Of a burst they count only as many articles
            as are usual for its tags, and at least one.
    """

    first: Mask
    pages: Ints
    in_burst: Mask
    counted: Mask


def find_bursts(tagging: Tagging) -> Bursts:
    """Mark the articles that are in bursts. Untagged and undated articles never are.

    `tagging` needs the detail `published`.
    """
    days = tagging.details["published"].to_numpy(dtype="datetime64[D]")
    # Sums of random 64-bit numbers, which wrap around, tell the sets apart.
    codes = np.random.default_rng(0).integers(2**63, size=len(tagging))
    pages = pd.DataFrame({"tags": tagging.incidence @ codes, "day": days.astype(np.int64)})
    batch = pages.groupby(["tags", "day"], sort=False)
    place, size = batch.cumcount().to_numpy(), batch["day"].transform("size").to_numpy()
    large = (size >= FEWEST_PAGES) & ~np.isnat(days) & (np.diff(tagging.incidence.indptr) > 0)
    dated = pages.assign(size=size, week=pages["day"] // 7)[~np.isnat(days)]
    usual = _usual(dated, pages["tags"][large]).reindex(pages["tags"], fill_value=1).to_numpy()
    in_burst = large & (size >= TIMES_USUAL * usual)
    return Bursts(place == 0, size, in_burst, ~in_burst | (place < usual))


def _usual(pages: pd.DataFrame, wanted: pd.Series) -> pd.Series:
    """The daily number of pages that each wanted set of tags often reaches, if it has one."""
    weeks = min(ROUTINE_WEEKS, max(2, pages["week"].nunique() // 2))
    pages = pages[pages["tags"].isin(wanted)]
    peaks = pages.groupby(["tags", "week"])["size"].max().sort_values(ascending=False)
    return peaks[peaks.groupby("tags").cumcount() == weeks - 1].droplevel("week")
