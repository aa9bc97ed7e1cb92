"""Which tags a reader is likely to meet in the next article. `next_tags` needs no pandas."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from tagneo.analysis.transitions.blend import Blend
from tagneo.analysis.transitions.choices import Model, Order
from tagneo.analysis.transitions.forecasts import forecast_for_set, top_targets
from tagneo.analysis.transitions.sums import Sums, dense_rows
from tagneo.errors import NotFoundError, UsageError
from tagneo.messages import Command, Option
from tagneo.model import TagRecord
from tagneo.progress import working
from tagneo.results import Table
from tagneo.services import visits
from tagneo.services.lookup import choice_of, find_tag
from tagneo.store import walks
from tagneo.store.articles import read_stored
from tagneo.store.cache import get_or_compute
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import section_keys
from tagneo.store.tags import read_tag_columns
from tagneo.store.visits.status import read_stamp

if TYPE_CHECKING:
    from tagneo.analysis.transitions.observed import Observed
    from tagneo.store.connection import Row

VIA_TAGS = 3  # that are named for each row of the exogenous model


@dataclass(frozen=True, eq=False, kw_only=True)
class NextTags(Table):
    """The rows of `next_tags`, and the model that gave them."""

    model: Model


def next_tags(
    store: PortalStore,
    *tags: str,
    model: Model | str | None = None,
    binary: bool = False,
    literal: bool = False,
    order: Order | str = Order.PROBABILITY,
    top: int | None = None,
) -> NextTags:
    """The tags of a reader's next article, after one tag or after a draft's set of tags."""
    ranked_by = choice_of(Order, order)
    chosen = choice_of(Model, model or (Model.EXOGENOUS if literal else default_model(store)))
    if literal and chosen is not Model.EXOGENOUS:
        raise UsageError(Option("literal"), " goes with ", Option("model", "exogenous"), " only.")

    def forecast() -> NextTags:
        sections = section_keys(store)
        sources = _source_keys(store, tags, sections)
        blend = _blend(store, binary) if chosen is Model.BLENDED else None
        keys, names, sums = _read_sums(store, sources, sections, chosen, binary)
        counts = None
        if blend:
            counts = dense_rows(walks.read_transitions(store, sources, sections), "count", keys)
        found = forecast_for_set(chosen, sums, literal=literal, blend=blend, counts=counts)
        targets = found.ranked(0, ranked_by, top)
        columns: dict[str, Any] = {"tag": [names[target] for target in targets]}
        columns |= found.of_targets(0, targets)
        if chosen is Model.EXOGENOUS:
            reached = [keys[target] for target in targets]
            via = walks.read_via(store, sources, reached, sections, VIA_TAGS)
            columns["via"] = [via[key] for key in reached]
        notes = visits.notes_on_moves(store) if blend else ()
        return NextTags(columns, found.count_targets(0), tuple(notes), model=chosen)

    return store.read(forecast)


def next_for_all(
    store: PortalStore,
    model: Model | str | None = None,
    top: int = 5,
    *,
    order: Order | str = Order.DISTINCTIVE,
    sources: int | None = None,
    skipped: Collection[str] = (),
) -> Table:
    """The first rows of `next_tags` for every `source` tag, or for that many of the most used.

    The tags whose keys are `skipped` are no sources, but may still be targets.
    """
    from tagneo.store.graph import read_network

    chosen, ranked_by = choice_of(Model, model or default_model(store)), choice_of(Order, order)
    with working("Following every tag"):
        blend = seen = None
        if chosen is Model.BLENDED:
            blend, seen = store.read(lambda: (_blend(store, False), visits.observed(store)))
            network = seen.tagging.network
        else:
            network = store.read(lambda: read_network(store).without(section_keys(store)))
        most_used = np.argsort(-network.articles, kind="stable")[:sources]
        most_used = most_used[network.outside(skipped)[most_used]]
        rows = top_targets(chosen, network, ranked_by, top, most_used, blend, seen)
        return Table.of_rows(["source", "tag", "probability"], rows)


def default_model(store: PortalStore) -> Model:
    """Blended once readers have gone from one tag to another, and until then endogenous."""
    return Model.BLENDED if _fitted_blend(store, binary=False) else Model.ENDOGENOUS


def blend_weights(store: PortalStore) -> list[float]:
    """The fitted weights of the blended model's parts; none if there are no transitions."""
    return list(_fitted_blend(store, binary=False).get("weights", ()))


def _source_keys(store: PortalStore, names: Sequence[str], sections: frozenset[str]) -> list[str]:
    """The keys of the named tags. A draft may well have section tags too; those are left out."""
    if not (tags := [_find_source(store, name) for name in names]):
        raise UsageError("Name at least one tag.")
    if keys := sorted({tag.key for tag in tags} - sections):
        return keys
    raise UsageError(
        f"“{tags[0].name}” is a section tag, and the models leave those out."
        " Name another tag, or see ",
        Command("sections remove"),
        ".",
    )


def _find_source(store: PortalStore, name: str) -> TagRecord:
    try:
        return find_tag(store, name)
    except NotFoundError:
        if not read_stored(store, [name]) and not name.startswith(("http://", "https://")):
            raise
    raise NotFoundError(
        f"“{name}” is not a tag. For the articles to link to from an article, use ",
        Command("related", name),
        ".",
    )


def _read_sums(
    store: PortalStore, sources: list[str], sections: frozenset[str], model: Model, binary: bool
) -> tuple[list[str], list[str], Sums]:
    """The keys and names of the tags that the model can reach, and the path sums to them."""
    one_hop = walks.read_one_hop(store, sources, sections, binary=binary)
    two_hops: list[Row] = [{"key": [], "two_hops": [], "affinity": []}] * len(sources)
    reached = one_hop
    if model is not Model.ENDOGENOUS:
        two_hops = walks.read_two_hops(store, sources, sections, binary=binary)
        reached = [read_tag_columns(store)] if model is Model.BLENDED else one_hop + two_hops
    tags = dict.fromkeys(sources, ("", 0))  # a source is never a target, so needs no name
    for row in reached:
        tags.update(zip(row["key"], zip(row["tag"], row["articles"], strict=True), strict=True))
    keys = sorted(key for key in tags if key not in sections)
    sums = Sums.of_paths(sources, keys, [tags[key][1] for key in keys], one_hop, two_hops)
    return keys, [tags[key][0] for key in keys], sums


def _blend(store: PortalStore, binary: bool) -> Blend:
    if not (fitted := _fitted_blend(store, binary)):
        raise visits.no_transitions(store.name)
    return Blend(np.array(fitted["weights"]), np.array(fitted["arrivals"]))


def _fitted_blend(store: PortalStore, binary: bool) -> dict[str, Any]:
    """The blended model's cached parameters; empty if there are no transitions to fit it on."""

    def fit(observed: Observed) -> dict[str, Any]:
        if not observed.transitions.any():
            return {}
        with working("Fitting the blended model"):
            blend = Blend.fit(observed, binary=binary)
        return {"weights": blend.weights.tolist(), "arrivals": blend.arrivals.tolist()}

    if not (stamp := read_stamp(store)):
        return {}
    parameters = {"visits": stamp, "binary": binary, "sections": sorted(section_keys(store))}
    return get_or_compute(store, "blend", parameters, lambda: visits.observed(store), fit)
