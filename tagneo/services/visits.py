"""What readers did: views, moves between articles, and each tag's audience.

`tags` and `next` use this module, so it imports pandas only when a result has to be computed.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tagneo.errors import TooLittleDataError
from tagneo.messages import Command, Message
from tagneo.progress import working
from tagneo.results import Table
from tagneo.store.articles import article_ids
from tagneo.store.cache import get_or_compute
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import section_keys
from tagneo.store.visits.status import old_rule_notes, read_stamp

if TYPE_CHECKING:
    import pandas as pd

    from tagneo.analysis.transitions.evaluation import Evaluation
    from tagneo.analysis.transitions.observed import Observed
    from tagneo.matrices import Tagging
    from tagneo.model import Selection
    from tagneo.store.visits.traffic import Traffic


def has_visits(store: PortalStore) -> bool:
    """Whether any page views have been imported for the portal, or for a slice's parent."""
    return read_stamp(store) is not None


def notes_on_moves(store: PortalStore) -> list[Message]:
    """The warnings that go with any figure that is computed from the moves."""
    return store.read(lambda: old_rule_notes(store))


def views(store: PortalStore) -> Table:
    """`id, day, views`, for each article and day that has any."""
    from tagneo.store.visits.traffic import no_views, read_daily_views

    def read() -> pd.DataFrame:
        return read_daily_views(store, article_ids(store)) if has_visits(store) else no_views()

    return Table.of_frame(store.read(read))


def moves(store: PortalStore) -> Table:
    """`from_id, to_id, moves`, for each pair of the portal's articles, the commonest first."""
    seen = observed(store)
    ids = seen.tagging.details["id"].array
    ranked = seen.moves.sort_values("count", ascending=False, kind="stable")
    columns = {
        "from_id": ids[ranked["first"].to_numpy()],
        "to_id": ids[ranked["second"].to_numpy()],
        "moves": ranked["count"].array,
    }
    return Table(columns, notes=tuple(notes_on_moves(store)))


def audience(store: PortalStore) -> Table:
    """Each tag's `key, tag, views, views_per_article, share_followed, share_same_tag`, by key."""

    def read() -> tuple[Tagging, Traffic]:
        from tagneo.store.graph import read_tagging
        from tagneo.store.visits.traffic import read_traffic

        tagging = read_tagging(store, "id")
        return tagging, read_traffic(store, tagging.details["id"])

    def compute(data: tuple[Tagging, Traffic]) -> list[tuple[str, list[Any]]]:
        from tagneo.analysis.visits.audience import audience_of_tags

        tagging, traffic = data
        figures = audience_of_tags(tagging, traffic.views, traffic.traced, traffic.moves)
        columns = {"key": tagging.keys, "tag": tagging.names, **figures}
        return [(name, values.tolist()) for name, values in columns.items()]

    parameters = {"visits": read_stamp(store)}
    return Table(dict(get_or_compute(store, "tag_audience", parameters, read, compute)))


def observed(store: PortalStore, selection: Selection | None = None) -> Observed:
    """The moves between (selected) articles, with the articles' tags apart from section tags."""
    from tagneo.analysis.transitions.observed import Observed
    from tagneo.store.graph import read_tagging
    from tagneo.store.visits.traffic import read_moves

    def read() -> Observed:
        tagging = read_tagging(store, "id", selection=selection).without(section_keys(store))
        return Observed.within(tagging, read_moves(store, tagging.details["id"]))

    return store.read(read)


def evaluate(store: PortalStore, train_share: float = 0.8) -> Evaluation:
    """Score every model on a fifth of the moves, after learning from `train_share` of them."""
    from tagneo.analysis.transitions import evaluation

    evaluation.check_share(train_share)
    with working("Scoring the models"):
        if (seen := observed(store)).moves.empty:
            raise no_transitions(store.name)
        return replace(evaluation.evaluate(seen, train_share), notes=notes_on_moves(store))


def clear(store: PortalStore) -> None:
    """Delete every view and move, and the record of what was imported."""
    from tagneo.store.visits.counts import clear_visits

    with working("Clearing"):
        clear_visits(store)


def no_transitions(portal: str) -> TooLittleDataError:
    """The error for a question that needs moves between tags, on a portal that has none."""
    return TooLittleDataError(
        f"{portal} has no visits that go from one tag to another."
        " Add a log, or a table with visitors or referrers, with ",
        Command("visits import"),
        ".",
    )
