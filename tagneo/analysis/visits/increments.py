"""What a batch of views adds to the stored counts, given the receipts of earlier imports.

A view counts once, and is the end of at most one move. An import that knows more about what came
just before a view (a grown log, a second server's, an article that was missing) revises that move.
"""

from hashlib import blake2s

import numpy as np
import pandas as pd

from tagneo.analysis.visits.chains import MINUTES_A_DAY, NOBODY, RECEIPT, Hashes, Records


def keyed_hashes(values: Hashes, key: bytes) -> Hashes:
    """Keyed BLAKE2 hashes. Without the key, no guess can be tested against them."""
    fresh, digests = blake2s(key=key, digest_size=8).copy, []
    for value in values.astype("<u8").view("V8").tolist():
        digest = fresh()
        digest.update(value)
        digests.append(digest.digest())
    return np.frombuffer(b"".join(digests), "<u8")


class ReceiptCheck:
    """Finds which views of a batch are new, by comparing them with stored receipts.

    `articles` is the portal's number of articles. A higher number in a receipt is a removed one.
    """

    def __init__(self, links: Records, articles: int) -> None:
        self._links, self._articles = links[np.argsort(links["receipt"]["digest"])], articles
        self._new = ~self._links["earlier"]
        self._revisions: list[pd.DataFrame] = []

    def compare_with(self, receipts: Records) -> bool:
        """Mark the views that have these receipts as counted.

        Where the batch knows a view's move better, its receipt is revised in place. Returns whether
        any was.
        """
        digests = np.ascontiguousarray(self._links["receipt"]["digest"])
        places = np.searchsorted(digests, receipts["digest"]).clip(max=len(digests) - 1)
        held = np.flatnonzero(digests[places] == receipts["digest"])
        self._new[places[held]] = False
        old, links = receipts[held], self._links[places[held]]
        new = links["receipt"]
        closer = (new["gap"] < old["gap"]) | (new["gap"] == old["gap"]) & (
            new["crowd"] > old["crowd"]
        )
        # The move from a removed article went with it, and is counted again if that is back.
        gone = old["before"] >= self._articles
        better = np.where(gone, new["before"] != NOBODY, closer)
        self._revisions += [
            moves_of(links[better & ~gone], old[better & ~gone]).assign(count=-1),
            moves_of(links[better], new[better]),
        ]
        receipts[held[better]] = new[better]
        return bool(better.any())

    @property
    def new(self) -> Records:
        """The views that no receipt covers."""
        return self._links.compress(self._new)

    def moves(self) -> pd.DataFrame:
        """The changes to the stored moves. One that a revision takes back has a count of -1."""
        new = self.new
        return pd.concat([moves_of(new, new["receipt"]), *self._revisions])


def views_of(links: Records, traced: int, untraced: int) -> pd.DataFrame:
    """`article, day, series, count`, given the numbers of the two series."""
    cells = {
        "article": links["article"].astype(np.int64),
        "day": links["minute"] // MINUTES_A_DAY,
        "series": np.where(links["traced"], traced, untraced),
    }
    return pd.DataFrame(cells).value_counts(sort=False).reset_index()


def moves_of(links: Records, receipts: Records) -> pd.DataFrame:
    """`first, second, day, count`, with a row for each move."""
    moved = receipts["before"] != NOBODY
    ends = {"first": receipts["before"][moved], "second": links["article"][moved]}
    days = links["minute"][moved] // MINUTES_A_DAY
    return pd.DataFrame({**ends, "day": days, "count": 1}, dtype=np.int64)


def pack_records(records: Records, names: pd.Index, *fields: str) -> tuple[list[str], bytes]:
    """Records for storing: the articles that `fields` name, and bytes that refer to that list."""
    stored = records.copy()
    named = np.unique(np.concatenate([records[field] for field in fields]))
    named = named[named >= 0]
    for field in fields:
        known = records[field] >= 0
        stored[field][known] = np.searchsorted(named, records[field][known])
    return names[named].tolist(), stored.tobytes()


def unpack_receipts(named: list[str], content: bytes, names: pd.Index) -> tuple[Records, pd.Index]:
    """Stored receipts, and `names` followed by those of any removed articles that they refer to."""
    receipts, own = np.frombuffer(content, RECEIPT).copy(), pd.Index(named, dtype=names.dtype)
    places = names.get_indexer(own)
    if (gone := places < 0).any():
        places[gone] = len(names) + np.arange(gone.sum())
        names = names.append(own[gone])
    receipts["before"] = np.append(places, NOBODY)[receipts["before"]]
    return receipts, names


def shortfall(counts: pd.DataFrame, stored: pd.DataFrame) -> pd.DataFrame:
    """What must be added to the stored counts so that none is below its match in `counts`."""
    cell = counts.columns.drop("count").tolist()
    wanted, have = (frame.groupby(cell)["count"].sum() for frame in (counts, stored))
    missing = wanted - have.reindex(wanted.index, fill_value=0)
    return missing[missing > 0].reset_index()


def in_cells(moves: pd.DataFrame, cells: pd.Index) -> pd.DataFrame:
    """The moves that arrive at some pairs of an article and a day."""
    return moves[pd.MultiIndex.from_frame(moves[["second", "day"]]).isin(cells)]
