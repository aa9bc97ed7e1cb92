"""Counts logs and tables that have a row for each view, so that no view counts twice.

A view is new if no earlier log covered its minute, or if one did and left no receipt for it. Where
the receipts have expired, an article's count for a day can only rise to what this run holds.
"""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from tagneo.analysis.visits import chains, increments, open_visits
from tagneo.analysis.visits.chains import DAY, MINUTES_A_DAY, SECOND, Hashes, Records
from tagneo.analysis.visits.spans import highest_covering, spans_of
from tagneo.matrices import Ints, Mask
from tagneo.progress import working
from tagneo.services.visit_import.adding import add_views
from tagneo.services.visit_import.summary import AddedCounts
from tagneo.store.visits import counts as stored_counts
from tagneo.store.visits import receipts
from tagneo.store.visits.counts import VisitCounts
from tagneo.store.visits.receipts import OPEN_VISITS, RECEIPTS, Key, Packed
from tagneo.store.visits.register import Register, editing_register
from tagneo.store.visits.series import Series


@dataclass
class _SourceImport:
    """The state of an import while it counts one source's views.

    An article that is removed and imported again has lost its counts. It then has a later first
    import, which is part of its `names` and `salts`, so earlier receipts and spans do not apply.
    """

    counts: VisitCounts
    source: str
    outcome: AddedCounts
    spans: Ints
    new_spans: Ints
    hashes: Hashes
    first_imports: Ints
    names: pd.Index
    salts: Hashes
    days: list[int]
    recorded_days: set[int] = field(default_factory=set)


def count_views(
    counts: VisitCounts,
    source: str,
    files: list[Records],
    timeout: float | None,
    outcome: AddedCounts,
) -> None:
    """Add the views of one source's files. Empties `files`, to save memory."""
    hashes = chains.hash_texts(counts.ids.tolist())
    spans = np.unique(np.concatenate([spans_of(views["time"]) for views in files]), axis=0)
    ends = [(int(views["time"].min()), int(views["time"].max())) for views in files]
    # Twice the timeout, since a section page between two articles keeps a visit going.
    reach = int(2 * min(timeout or chains.USUAL_TIMEOUT, 366 * 86_400) * SECOND)
    files += _continued_visits(counts, source, files, hashes, reach)
    views = chains.merge_files(files)
    still_open = open_visits.open_visits(views, ends, reach)
    links = chains.link_views(views, timeout)
    del views
    if not len(links):
        return
    with editing_register(counts.store) as register:
        register.number += 1
    first_imports = _first_imports(counts, links, register.number)
    # A file with the same span and as many views as an earlier one is taken to be that file.
    seen = {tuple(span[:3]) for span in register.spans.get(source, [])}
    new_spans = spans[[tuple(span) not in seen for span in spans.tolist()]]
    names = pd.Index([f"{n} {id_}" for n, id_ in zip(first_imports, counts.ids, strict=True)])
    salts = chains.rehash(first_imports.astype(np.uint64) ^ chains.hash_texts([source]))
    days = pd.unique(links["minute"] // MINUTES_A_DAY).tolist()
    run = _SourceImport(
        counts, source, outcome, spans, new_spans, hashes, first_imports, names, salts, days
    )
    with working("Counting", len(links)) as advance:
        for batch in chains.batches(links, hashes, stored_counts.PAGE):
            with editing_register(counts.store) as register:
                nothing_new = not run.recorded_days
                _count_batch(run, register, batch)
                if nothing_new and run.recorded_days:
                    _store_open_visits(run, still_open)
            advance(len(batch))


def _first_imports(counts: VisitCounts, links: Records, number: int) -> Ints:
    """Each article's first import. Those in `links` that have none are given `number`."""
    numbers = counts.first_imports()
    needed = np.zeros(len(numbers) + 1, bool)  # with a last place for NOBODY
    needed[links["article"]] = needed[links["receipt"]["before"]] = True
    new = np.flatnonzero(needed[:-1] & (numbers == 0))
    for start in range(0, len(new), stored_counts.PAGE):
        some = new[start : start + stored_counts.PAGE]
        numbers[some] = counts.set_first_imports(some, number)
    return numbers


def _count_batch(run: _SourceImport, register: Register, links: Records) -> None:
    """Write one batch with its receipts, in the caller's transaction."""
    keys = receipts.keys_for(run.counts.store, register, run.days)
    series = [register.place_of(Series(run.source, traced=traced)) for traced in (True, False)]
    recorded = np.array(register.spans.get(run.source, []), np.int64).reshape(-1, 4)
    days, expired = links["minute"] // MINUTES_A_DAY, np.zeros(len(links), bool)
    new, moves = [links[:0]], [increments.moves_of(links[:0], links["receipt"][:0])]
    for key in keys:
        rows = np.flatnonzero(np.isin(days, key.days))
        older = recorded[recorded[:, 3] < key.number]
        covered_by = highest_covering(older, older[:, 3], links["minute"][rows])
        articles = links["article"][rows]
        expired[rows] = covered_by >= run.first_imports[articles]
        if len(rows := rows[~expired[rows]]):
            checked = _check_receipts(run, key, links[rows])
            new.append(checked.new)
            moves.append(checked.moves())
    views = increments.views_of(np.concatenate(new), *series)
    add_views(run.counts, register, views, run.outcome)
    added_moves = pd.concat(moves).assign(series=series[0])
    run.outcome.moves += run.counts.add_moves(added_moves, register.series)
    own = ~links["earlier"]
    if expired[own].any():
        _count_without_receipts(run, register, links[own], expired[own], series)
    _record_spans(run, register, views)


def _check_receipts(run: _SourceImport, key: Key, links: Records) -> increments.ReceiptCheck:
    """Compare views with the receipts under their key, and leave receipts for the new ones."""
    store, digests = run.counts.store, links["receipt"]["digest"]
    digests[:] = increments.keyed_hashes(digests ^ run.salts[links["article"]], key.key)
    checked = increments.ReceiptCheck(links, len(run.names))
    first, last, lowest, highest = _bounds(run, links)
    for node in receipts.find(store, RECEIPTS, first, last):
        ours = (node["source"], node["number"]) == (run.source, key.number)
        if ours and node["lowest"] <= highest and node["highest"] >= lowest:
            stored = receipts.read_records(store, node["node"])
            held, names = increments.unpack_receipts(*stored, run.names)
            if checked.compare_with(held):
                revised = Packed(*increments.pack_records(held, names, "before"))
                receipts.write_records(store, node["node"], revised)
    if len(new := checked.new):
        first, last, lowest, highest = _bounds(run, new)
        packed = Packed(*increments.pack_records(new["receipt"], run.names, "before"))
        receipts.create(
            store,
            RECEIPTS,
            first,
            last,
            lowest=lowest,
            highest=highest,
            source=run.source,
            number=key.number,
            expires=key.expires,
            **packed._asdict(),
        )
    return checked


def _bounds(run: _SourceImport, links: Records) -> tuple[int, int, int, int]:
    """The first and last day, and the lowest and highest of the articles' hashes."""
    days, hashes = links["minute"] // MINUTES_A_DAY, run.hashes[links["article"]] >> 32
    return int(days.min()), int(days.max()), int(hashes.min()), int(hashes.max())


def _record_spans(run: _SourceImport, register: Register, views: pd.DataFrame) -> None:
    """Record the files' spans on the days to which `views` were added."""
    days = set(views["day"].unique().tolist()) - run.recorded_days
    run.recorded_days |= days
    spans = run.spans[np.isin(run.spans[:, 0] // MINUTES_A_DAY, list(days))]
    known = register.spans.setdefault(run.source, [])
    known += [[*span, register.number] for span in spans.tolist()]


def _count_without_receipts(
    run: _SourceImport, register: Register, links: Records, expired: Mask, series: list[int]
) -> None:
    """Where receipts have expired, raise the stored counts to this import's, and note the rest."""
    counts, cell = run.counts, ["article", "day"]
    stored = counts.read("views", links["article"][expired])
    stored = stored[stored["series"].isin(series)]
    unsure, whole = (
        increments.views_of(links[expired], *series),
        increments.views_of(links, *series),
    )
    whole = whole.merge(unsure[cell].drop_duplicates())
    missing = increments.shortfall(whole, stored)
    add_views(counts, register, missing, run.outcome)
    _record_spans(run, register, missing)

    def per_cell(frame: pd.DataFrame, article: str = "article") -> pd.Series:
        sums = frame.groupby([article, "day"])["count"].sum().rename_axis(cell)
        return sums.reindex(pd.MultiIndex.from_frame(whole[cell]).unique(), fill_value=0)

    # Where this run has as many views and finds more moves, its moves are the better known.
    found = increments.moves_of(links, links["receipt"]).assign(series=series[0])
    held = counts.read("moves", whole["article"])
    held = held[held["series"] == series[0]]
    better = (per_cell(whole) >= per_cell(stored)) & (
        per_cell(found, "second") > per_cell(held, "second")
    )
    changes = pd.concat([found, held.assign(count=-held["count"])])
    changes = increments.in_cells(changes, better.index[better])
    run.outcome.moves += counts.add_moves(changes, register.series)

    doubtful = expired & (highest_covering(run.new_spans, run.new_spans[:, 2], links["minute"]) > 0)
    late = (per_cell(increments.views_of(links[doubtful], *series)) - per_cell(missing)).clip(
        lower=0
    )
    late_days = late.index.get_level_values("day")[late > 0].unique().to_numpy()
    run.outcome.late_views += int(late.sum())
    run.outcome.late_days.update(map(str, late_days.astype("datetime64[D]")))


def _continued_visits(
    counts: VisitCounts, source: str, files: list[Records], hashes: Hashes, reach: int
) -> list[Records]:
    """The views that earlier imports left open, of the visitors who are in `files` around then."""
    first = min(int(views["time"].min()) for views in files) - reach
    last = max(int(views["time"].max()) for views in files) + reach

    def read() -> list[tuple[bytes, Packed]]:
        nodes = receipts.find(counts.store, OPEN_VISITS, first // DAY, last // DAY)
        return [
            (node["key"], receipts.read_records(counts.store, node["node"]))
            for node in nodes
            if node["source"] == source
        ]

    continued = []
    for key, packed in counts.store.read(read):
        hidden = open_visits.unpack_visits(*packed, counts.ids)
        # Time is cut into slots, and a view is near if it is in or beside one with an open visit.
        slots = np.unique(hidden["time"] // reach)[:, None] + [-1, 0, 1]
        nearby = np.concatenate([views[np.isin(views["time"] // reach, slots)] for views in files])
        if len(nearby):
            continued.append(open_visits.continued_views(hidden, nearby, hashes, key))
    return list(filter(len, continued))


def _store_open_visits(run: _SourceImport, views: Records) -> None:
    """Store the views that the next log may continue, under a key that expires."""
    if len(views):
        key, expires = receipts.new_key()
        hidden = open_visits.pseudonymise(views, run.hashes, key)
        packed = Packed(*increments.pack_records(hidden, run.counts.ids, "article", "referrer"))
        days = int(views["time"].min() // DAY), int(views["time"].max() // DAY)
        properties = {"source": run.source, "key": key, "expires": expires, **packed._asdict()}
        receipts.create(run.counts.store, OPEN_VISITS, *days, **properties)
