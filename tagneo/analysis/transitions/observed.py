"""Readers' moves from article to article, seen as transitions between tags."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import scipy

from tagneo.matrices import Floats, Ints, Matrix, Tagging


@dataclass(frozen=True, eq=False)
class Observed:
    """A move adds 1 to every pair of a tag a of its first article and b ≠ a of its second.

    `moves` has `first` and `second` (rows of `tagging`) and a `count`.
    """

    tagging: Tagging
    moves: pd.DataFrame

    @classmethod
    def within(cls, tagging: Tagging, moves: pd.DataFrame) -> Observed:
        """The moves between articles of `tagging` (those without a -1), summed and sorted."""
        inside = moves[(moves["first"] >= 0) & (moves["second"] >= 0)]
        return cls(tagging, inside.groupby(["first", "second"])["count"].sum().reset_index())

    def split(self, shares: Sequence[float]) -> list[Observed]:
        """Split the moves at random into parts with these shares, the same way each time.

        Moves are assigned singly, since nothing stored says which of them one visitor made.
        """
        dealt = np.random.default_rng(0).multinomial(self.moves["count"].to_numpy(), shares)
        parts = (self.moves.assign(count=counts)[counts > 0] for counts in dealt.T)
        return [Observed(self.tagging, moves) for moves in parts]

    @cached_property
    def _onward(self) -> Matrix:
        """Articles × tags: the moves from an article to any that has the tag."""
        size = self.tagging.incidence.shape[0]
        ends = self.moves["first"].to_numpy(), self.moves["second"].to_numpy()
        flow = scipy.sparse.csr_array((self.moves["count"].to_numpy(), ends), shape=(size, size))
        return scipy.sparse.csr_array(flow @ self.tagging.incidence)

    @cached_property
    def _articles_by_tag(self) -> Matrix:
        return self.tagging.incidence.T.tocsr()

    def counts(self, sources: Ints) -> Floats:
        """The transitions from some tags, as dense rows."""
        rows: Floats = (self._articles_by_tag[sources].astype(float) @ self._onward).toarray()
        rows[np.arange(len(rows)), sources] = 0
        return rows

    @cached_property
    def departures(self) -> Floats:
        """For each tag, the moves from its articles."""
        size = self.tagging.incidence.shape[0]
        return self._articles_by_tag @ np.bincount(self.moves["first"], self.moves["count"], size)

    @cached_property
    def arrivals(self) -> Ints:
        """For each tag, the moves to its articles."""
        return np.asarray(self._onward.sum(axis=0))

    @cached_property
    def stays(self) -> Ints:
        """For each tag, the moves between two of its articles."""
        return np.asarray(self._onward.multiply(self.tagging.incidence).sum(axis=0))

    @cached_property
    def transitions(self) -> Ints:
        """For each tag, its transitions to all other tags."""
        return np.asarray(self._articles_by_tag @ self._onward.sum(axis=1) - self.stays)

    def sample(self, cells: int) -> tuple[Ints, Floats]:
        """Source tags whose rows fit in `cells`, and by how much each tag's counts are multiplied.

        If not all fit, evenly spaced transitions are drawn, and their sources stand for the rest.
        """
        sources = np.flatnonzero(self.transitions)
        room = max(1, cells // max(len(self.tagging), 1))
        if len(sources) <= room:
            return sources, np.ones(len(self.tagging))
        spacing = self.transitions.sum() / room
        drawn = np.searchsorted(self.transitions.cumsum(), (np.arange(room) + 0.5) * spacing)
        draws = np.bincount(drawn, minlength=len(self.tagging))
        return np.flatnonzero(draws), draws * spacing / np.maximum(self.transitions, 1)
