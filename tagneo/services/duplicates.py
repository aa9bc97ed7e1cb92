"""Finding tags that are probably the same tag, and applying an editor's review of them."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pandas as pd

from tagneo.analysis.duplicates import METHOD_VERSION, ranking
from tagneo.errors import UsageError
from tagneo.files import PathLike
from tagneo.matrices import Tagging
from tagneo.messages import Note
from tagneo.model import Decision, DecisionKind
from tagneo.progress import working
from tagneo.readers.sources import Origin
from tagneo.readers.tables import Column
from tagneo.results import Table
from tagneo.services.review import read_review, write_review
from tagneo.services.tag_names import name_finder
from tagneo.services.tag_rules import merge_all
from tagneo.store.cache import get_or_compute
from tagneo.store.graph import read_tagging
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import current_decisions, decide


@dataclass(frozen=True, eq=False)
class AppliedReview:
    """What applying a review table did.

    Attributes:
        merges: A row for each merged name, as `merge` returns them.
        kept_apart: The number of pairs that were marked as not the same.
    """

    merges: pd.DataFrame
    kept_apart: int
    notes: tuple[Note, ...] = field(default=(), repr=False)


def find_duplicates(store: PortalStore, kind: str | None = None) -> Table:
    """Groups of tags that are probably one tag, the surest first. The result is cached."""
    if kind is not None and kind not in ranking.SEARCHES:
        kinds = " or ".join(ranking.SEARCHES)
        raise UsageError(f"“{kind}” is not a kind of duplicate. Use {kinds}.")
    apart = [(pair.key, pair.other_key) for pair in current_decisions(store, DecisionKind.DISTINCT)]

    def search(tagging: Tagging) -> dict[Any, Any]:
        with working("Looking for duplicates"):
            found = ranking.find_duplicates(tagging, kind, set(map(frozenset, apart)))
        return found.to_dict("split", index=False)

    read = partial(read_tagging, store, "published", "title")
    parameters = {"kind": kind, "apart": apart, "method": METHOD_VERSION}
    found = get_or_compute(store, "duplicates", parameters, read, search)
    return Table.of_rows(found["columns"], found["data"])


def export_duplicates(store: PortalStore, path: PathLike, kind: str | None = None) -> Table:
    """Write the duplicates as a review table, with a row for each pair, and return them."""
    found = find_duplicates(store, kind)
    rows = [
        group
        | {
            "tag": tag,
            "articles": articles,
            "into": group["tags"][0],
            "into articles": group["articles"][0],
        }
        for group in found.records()
        for tag, articles in zip(group["tags"][1:], group["articles"][1:], strict=True)
    ]
    columns = ["tag", "into", "articles", "into articles", "together", "confidence", "reason"]
    write_review(pd.DataFrame(rows, columns=columns), path)
    return found


def apply_duplicates(
    store: PortalStore, table: Origin, *, encoding: str = "utf-8", dry_run: bool = False
) -> AppliedReview:
    """Merge the pairs that a review table marks yes, and stop proposing those marked no."""
    name_of = name_finder(store)
    marked = read_review(table, (Column("tag"), Column("into")), (name_of, name_of), encoding)
    unmerged = [pair for pair in marked if pair.tag != pair.other]
    merges = merge_all(store, [(p.tag, p.other) for p in unmerged if p.same], dry_run=dry_run)
    apart = [Decision(DecisionKind.DISTINCT, p.tag, p.other) for p in unmerged if not p.same]
    if not dry_run:
        decide(store, add=apart)
    return AppliedReview(merges.to_frame(), len(apart), merges.notes)
