"""Which tags and pairs rise, fade or appear between two periods.

A tag's score is the signed root of the log-likelihood ratio G (Dunning 1993) for a change in its
share, which grows with both the size of the change and the evidence for it. Rising and fading
tags are those that pass Benjamini and Hochberg's (1995) procedure.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy

from tagneo.analysis.periods import Days, Period
from tagneo.matrices import Floats, Ints, Mask, Matrix, Tagging, Texts

FEWEST = 5  # articles or views, in the period that has more
FEWEST_BATCHES = 3  # a batch is all the articles of one day that have the same tags
SMALLEST_RATIO = 1.5
FALSE_DISCOVERIES = 0.05


@dataclass(frozen=True)
class Trends:
    """Rising, fading and new tags and new pairs. In each list the clearest change is first."""

    earlier: Period
    recent: Period
    rising: pd.DataFrame = field(repr=False)
    fading: pd.DataFrame = field(repr=False)
    new: pd.DataFrame = field(repr=False)
    new_pairs: pd.DataFrame = field(repr=False)

    def lists(self) -> dict[str, pd.DataFrame]:
        """The four tables, by the name of their kind of trend."""
        return {
            "rising": self.rising,
            "fading": self.fading,
            "new": self.new,
            "new pair": self.new_pairs,
        }

    def table(self, top: int | None = None) -> pd.DataFrame:
        """The lists as one, with a `trend` column. `top` cuts each of them."""
        lists = [rows[:top].assign(trend=name) for name, rows in self.lists().items()]
        return pd.concat(lists, ignore_index=True)[["trend", *self.new_pairs.columns]]


class Events(NamedTuple):
    """Publications or views. Each has the number of its article, its day, and a count."""

    rows: Ints
    days: Days
    amounts: Ints

    @classmethod
    def of_articles(cls, tagging: Tagging, counted: Mask) -> Events:
        """One event for each counted article, on the day that it was published."""
        rows = np.flatnonzero(counted)
        days = tagging.details["published"].to_numpy(dtype="datetime64[D]")
        return cls(rows, days[rows], np.ones_like(rows))

    @classmethod
    def of_views(cls, tagging: Tagging, views: pd.DataFrame) -> Events:
        """The rows of `views` (`id`, `day`, `views`) that are about the articles in `tagging`."""
        rows = pd.Index(tagging.details["id"]).get_indexer(pd.Index(views["id"]))
        known = views[rows >= 0]
        days = known["day"].to_numpy(dtype="datetime64[D]")
        return cls(rows[rows >= 0], days, known["views"].to_numpy())


@dataclass(frozen=True, eq=False)
class Amounts:
    """Each article's count in the earlier period, in the recent one, and ever before that."""

    before: Ints
    after: Ints
    history: Ints

    @classmethod
    def of(cls, rows: Ints, days: Days, amounts: Ints, size: int, *periods: Period) -> Amounts:
        """Add up `Events` by article and period. `size` is the number of articles."""
        earlier, recent = periods
        whens = earlier.holds(days), recent.holds(days), ~(days >= np.datetime64(recent.first))
        return cls(*(np.bincount(rows[w], amounts[w], size).astype(np.int64) for w in whens))


class PeriodComparison:
    """Compares the tags of two periods by their shares of `amounts`.

    `first` marks one article of each batch (see `Bursts`). `also_shown` has other amounts whose
    shares get columns too, by the prefix of those columns.
    """

    def __init__(
        self, tagging: Tagging, first: Mask, amounts: Amounts, also_shown: dict[str, Amounts]
    ) -> None:
        self._tagging, self._first, self._amounts, self._also_shown = (
            tagging,
            first,
            amounts,
            also_shown,
        )

    def trends(self, earlier: Period, recent: Period) -> Trends:
        """The tags that rose, faded or are new, and the new pairs of tags."""
        amounts, incidence = self._amounts, self._tagging.incidence
        tags = self._table(incidence, tag=self._tagging.names)
        before, after = tags["share_before"].to_numpy(), tags["share_after"].to_numpy()
        grown = (after >= SMALLEST_RATIO * before) & self._has_evidence(incidence, amounts.after)
        shrunk = (before >= SMALLEST_RATIO * after) & self._has_evidence(incidence, amounts.before)
        tested = tags[["before", "after"]].max(axis=1).to_numpy() >= FEWEST
        sure = _significant(tags["score"].to_numpy(), tested)
        new = amounts.history @ incidence == 0
        return Trends(
            earlier,
            recent,
            _ranked(tags[grown & sure & ~new]),
            _ranked(tags[shrunk & sure]),
            _ranked(tags[grown & new]),
            _ranked(self._new_pairs()),
        )

    def _new_pairs(self) -> pd.DataFrame:
        """Tags that were both in use, but never together until now."""
        amounts, incidence = self._amounts, self._tagging.incidence
        in_use = self._has_evidence(incidence, amounts.history) & self._has_evidence(
            incidence, amounts.after
        )
        known = np.flatnonzero(in_use)
        tags = incidence[:, known]
        lately, formerly = tags[self._first & (amounts.after > 0)], tags[amounts.history > 0]
        met = scipy.sparse.triu(lately.T @ lately, k=1) >= FEWEST_BATCHES
        fresh = scipy.sparse.csr_array(met > (formerly.T @ formerly > 0))
        fresh.sort_indices()
        ones, others = (known[end] for end in fresh.nonzero())
        columns = incidence.tocsc()
        both = (columns[:, ones] * columns[:, others]).tocsr()
        pairs = self._table(both, tag=self._tagging.names[ones], other=self._tagging.names[others])
        return pairs[pairs["after"] >= FEWEST]

    def _has_evidence(self, incidence: Matrix, amounts: Ints) -> Mask:
        """Which columns have enough evidence, from more than a batch or two of pages."""
        batches = (self._first & (amounts > 0)).astype(np.int64) @ incidence
        return np.asarray((amounts @ incidence >= FEWEST) & (batches >= FEWEST_BATCHES))

    def _table(self, incidence: Matrix, **names: Texts) -> pd.DataFrame:
        amounts = self._amounts
        before, after = amounts.before @ incidence, amounts.after @ incidence
        table = pd.DataFrame({**names, "before": before, "after": after})
        for name, shown in {"share": amounts, **self._also_shown}.items():
            for when, amount in (("before", shown.before), ("after", shown.after)):
                table[f"{name}_{when}"] = amount @ incidence / (amount.sum() or np.nan)
        all_before, all_after = amounts.before.sum().item(), amounts.after.sum().item()
        return table.assign(score=change_score(before, all_before, after, all_after))


def change_score(before: Ints, all_before: int, after: Ints, all_after: int) -> Floats:
    """The root of G for the 2 × 2 table of each tag, negative for a fall.

    If nothing changed, it is about a standard normal variable.
    """
    pooled = (before + after) / (all_before + all_after)
    g = sum(
        scipy.special.rel_entr(count, total * pooled)
        + scipy.special.rel_entr(total - count, total * (1 - pooled))
        for count, total in ((before, all_before), (after, all_after))
    )
    sign = np.sign(after / all_after - before / all_before)
    return np.asarray(sign * np.sqrt(2 * np.maximum(g, 0)))


def _significant(scores: Floats, tested: Mask) -> Mask:
    """Which of the tested scores pass Benjamini and Hochberg's procedure."""
    chances = 2 * scipy.special.ndtr(-np.abs(scores))
    ordered = np.sort(chances[tested])
    allowed = FALSE_DISCOVERIES * np.arange(1, len(ordered) + 1) / max(len(ordered), 1)
    return np.asarray(tested & (chances <= ordered[ordered <= allowed].max(initial=-1)))


def _ranked(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.sort_values("score", key=abs, ascending=False, kind="stable", ignore_index=True)
