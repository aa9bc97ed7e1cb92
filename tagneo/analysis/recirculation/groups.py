"""The sets of articles that recirculation is measured for, and what staying on the theme means."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy

from tagneo.analysis.hierarchy.forest import Forest
from tagneo.matrices import Ints, Matrix, Tagging, incidence_of
from tagneo.names import commonest, key_of


@dataclass(frozen=True, eq=False)
class Groups:
    """`labels` has a row for each group, and `members` is articles × groups, of ones.

    A move stays on the theme if it ends in the same group. Where `themes` (articles × tags) is
    given, it stays if its two articles share one of those tags.
    """

    labels: pd.DataFrame
    members: Matrix
    themes: Matrix | None = None

    def staying(self, moves: Matrix) -> Matrix:
        """Articles × groups: the moves from each member that stayed on the theme."""
        if self.themes is None:
            return self.members.multiply(moves @ self.members).tocsr()
        pairs = moves.tocoo()
        shared = self.themes[pairs.row].multiply(self.themes[pairs.col]).sum(axis=1)
        stayed = np.bincount(pairs.row, pairs.data * (shared > 0), moves.shape[0])
        by_group: Matrix = self.members.multiply(stayed[:, None]).tocsr()
        return by_group

    def others_on_theme(self) -> Ints:
        """For each group, how many articles a reader could go on to without leaving its theme.

        For an article, one that shares several of its tags is counted for each of them.
        """
        if self.themes is None:
            sizes: Ints = self.members.sum(axis=0)
            return sizes - 1
        return np.asarray(self.members.T @ (self.themes @ (self.themes.sum(axis=0) - 1)))


def by_tag(tagging: Tagging) -> Groups:
    """A group for each tag, of the articles that have it."""
    return Groups(pd.DataFrame({"tag": tagging.names}, tagging.keys), tagging.incidence)


def by_section(sections: pd.Series) -> Groups:
    """Spellings that differ only in case are one section. An article without one is in no group."""
    spellings: dict[str, dict[str, int]] = {}
    for name, count in sections[sections != ""].value_counts().items():
        spellings.setdefault(key_of(str(name)), {})[str(name)] = count
    names = pd.Series({key: commonest(spellings[key]) for key in sorted(spellings)}, dtype=str)
    places = names.index.get_indexer(pd.Index(sections.map(key_of)))
    members = incidence_of(places >= 0, places[places >= 0], len(names))
    return Groups(names.to_frame("section"), members)


def by_branch(tagging: Tagging, forest: Forest) -> Groups:
    """A branch is a tag that has tags below it, together with all of those."""
    forest = forest.only(~forest.outside(tagging.position))
    tops = np.flatnonzero(forest.size > 1)
    below = (forest.ancestry + scipy.sparse.eye_array(len(forest), format="csr"))[tops]
    columns = [tagging.position[key] for key in forest.keys]
    labels = pd.DataFrame({"branch": forest.names[tops], "tags": forest.size[tops]})
    return Groups(labels, (tagging.incidence[:, columns] @ below.T).sign().tocsr())


def by_article(tagging: Tagging) -> Groups:
    """Each article alone, labelled with the details of `tagging`."""
    members = scipy.sparse.eye_array(len(tagging.details), format="csr")
    return Groups(tagging.details, members, tagging.incidence)
