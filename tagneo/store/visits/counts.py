"""Reading and changing the stored counts of views and moves."""

from collections.abc import Iterator, Sequence
from uuid import uuid4

import numpy as np
import pandas as pd

from tagneo.matrices import Ints
from tagneo.store.portal import PortalStore
from tagneo.store.reuse import reusable
from tagneo.store.visits.combining import combined
from tagneo.store.visits.register import editing_register
from tagneo.store.visits.series import Series
from tagneo.store.visits.status import read_stamp

PAGE = 100_000  # rows of counts in one reply or transaction
ARTICLE_COLUMNS = ["article", "first", "second"]

type Ids = Sequence[str] | pd.Series[str] | pd.Index[str]


class VisitCounts:
    """Reads and adds to the counts, in frames that name an article by its place in `ids`.

    Views have `article, day, series, count`, and moves `first, second, day, series, count`.
    An article that is not in `ids` is -1. Read inside `store.read`, and write inside
    `editing_register`.
    """

    def __init__(self, store: PortalStore, ids: Ids | None = None) -> None:
        self.store = store.root
        self._revision, self._stored = self.store.revision, self._read_articles()
        self.ids = self._stored.index if ids is None else pd.Index(ids, dtype=str)
        self._locate()

    def _read_articles(self) -> pd.DataFrame:
        return _articles_at(self.store, read_stamp(self.store))

    def _locate(self) -> None:
        self._node_of = np.append(self._stored["node"].reindex(self.ids, fill_value=-1), -1)
        self._place_of = pd.Series(self.ids.get_indexer(self._stored.index), self._stored["node"])

    def _nodes(self) -> Ints:
        """The node id of each of `ids`, or -1 for an article that has been removed since."""
        if (revision := self.store.revision) != self._revision:
            self._revision, self._stored = revision, self._read_articles()
            self._locate()
        return self._node_of

    def pages(self) -> list[Ints]:
        """All the articles that have counts, in groups that are small enough for one reply."""
        sizes = self._stored["days"] + self._stored["ways_in"]
        places = pd.Series(self._place_of.to_numpy(), sizes.index)
        return [np.array(page, np.int64) for page in _pages(places, sizes)]

    def every(self, query: str) -> Iterator[pd.DataFrame]:
        """Pages of all `views`, `moves` or `move_totals`, those of articles outside `ids` too."""
        sizes = self._stored["days" if query == "views" else "ways_in"]
        for nodes in _pages(self._stored["node"], sizes):
            yield self._by_place(self._frame(query, nodes=nodes))

    def read(self, query: str, articles: Ints | pd.Series) -> pd.DataFrame:
        """The `views` of some articles, or the `moves` to them."""
        nodes = self._nodes()[np.unique(articles)]
        return self._by_place(self._frame(query, nodes=nodes[nodes >= 0].tolist()))

    def first_imports(self) -> Ints:
        """For each of `ids`, the number of the import that first counted it, or 0."""
        return self._stored["first_import"].reindex(self.ids, fill_value=0).to_numpy(copy=True)

    def set_first_imports(self, articles: Ints, numbers: Ints | int) -> Ints:
        """Give a first import to those that have none, and return each article's."""
        with self.store.locked():
            nodes, found = self._nodes()[articles], np.full(len(articles), numbers)
            present = nodes >= 0
            found[present] = self.store.one(
                "visits/set_first_import",
                nodes=nodes[present].tolist(),
                numbers=found[present].tolist(),
            )["numbers"]
        return found

    def add_views(self, views: pd.DataFrame, series: Sequence[Series]) -> int:
        """Add to each series, and return by how much that raises the articles' views."""
        if (views := self._by_node(views)).empty:
            return 0
        stored = self._frame("views", nodes=views["article"].unique().tolist())
        return self._write("set_views", stored, views, series, ["article"])

    def add_moves(self, moves: pd.DataFrame, series: Sequence[Series]) -> int:
        """As `add_views`. A count below zero takes moves away."""
        if (moves := self._by_node(moves)).empty:
            return 0
        pairs = moves[["second", "first"]].drop_duplicates().sort_values(["second", "first"])
        stored = self._frame("take_moves", **_runs(pairs, ["second"]))
        return self._write("create_moves", stored, moves, series, ["first", "second"])

    def _write(
        self,
        query: str,
        stored: pd.DataFrame,
        added: pd.DataFrame,
        series: Sequence[Series],
        keys: list[str],
    ) -> int:
        cells = pd.concat([stored, added]).groupby([*keys, "day", "series"])["count"].sum()
        merged = cells[cells > 0].reset_index()
        totals = combined(merged, series, keys).groupby(keys)["count"].sum()
        self.store.rows(f"visits/{query}", total=totals.tolist(), **_runs(merged, keys))
        self.store.mark(visits=uuid4().hex)
        return int(totals.sum() - combined(stored, series, keys)["count"].sum())

    def _by_node(self, counts: pd.DataFrame) -> pd.DataFrame:
        nodes, columns = self._nodes(), counts.columns.intersection(ARTICLE_COLUMNS)
        counts = counts.assign(**{column: nodes[counts[column]] for column in columns})
        return counts[(counts[columns] >= 0).all(axis=1) & (counts["count"] != 0)]

    def _by_place(self, counts: pd.DataFrame) -> pd.DataFrame:
        columns = counts.columns.intersection(ARTICLE_COLUMNS)
        return counts.assign(**{c: self._place_of.loc[counts[c]].to_numpy() for c in columns})

    def _frame(self, query: str, **parameters: object) -> pd.DataFrame:
        columns = self.store.one(f"visits/{query}", **parameters)
        return pd.DataFrame({name: np.array(cells, np.int64) for name, cells in columns.items()})


@reusable
def _articles_at(store: PortalStore, _stamp: str | None) -> pd.DataFrame:
    """Each article's node and sizes, by id. The stamp has them read anew when visits change."""
    articles = pd.DataFrame(store.one("visits/articles"))
    return articles.astype({"id": str}).set_index("id").astype(np.int64).sort_index()


def _runs(ordered: pd.DataFrame, keys: list[str]) -> dict[str, list[int]]:
    """The keys of each run of equal keys, the runs' `bounds`, and the other columns whole.

    A few long lists are much quicker to build and send than a short one for each run.
    """
    starts = np.flatnonzero(np.diff(ordered[keys].to_numpy(), axis=0, prepend=-1).any(axis=1))
    columns = {name: ordered[name].tolist() for name in ordered.columns.drop(keys)}
    columns |= {key: ordered[key].to_numpy()[starts].tolist() for key in keys}
    return columns | {"bounds": [*starts.tolist(), len(ordered)]}


def _pages(articles: pd.Series, sizes: pd.Series) -> list[list[int]]:
    """Articles in groups of about PAGE rows: at least one, so that no result lacks columns."""
    pages = articles[sizes > 0].groupby(sizes.cumsum() // PAGE)
    return [page.tolist() for _, page in pages] or [[]]


def clear_visits(store: PortalStore) -> None:
    """Delete all visits, in batches. The stamp goes last, so an interrupted run can be repeated."""
    while True:
        with editing_register(store) as register:
            store.refuse_if_slice()
            articles = pd.DataFrame(store.one("visits/articles"))
            sizes = articles["days"] + articles["ways_in"] + (articles["first_import"] > 0)
            if not (nodes := _pages(articles["node"], sizes)[0]):
                register.series, register.spans, register.labels = [], {}, {}
                store.rows("visits/forget", now=None)
                store.rows("undo/forget_visits")
                store.mark(visits=None)
                return
            store.rows("visits/clear", nodes=nodes)
            store.mark(visits=uuid4().hex)
