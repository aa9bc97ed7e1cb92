"""The tag network's statistics, each tag's centrality, and communities of tags.

Results are cached until the portal changes. Modules that need numpy or pandas are imported only
where something is computed, because loading them takes longer than answering from the cache.
"""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, get_args

from tagneo.analysis.network_statistics import Statistics
from tagneo.errors import UsageError
from tagneo.messages import Message, Note, Option
from tagneo.model import Selection
from tagneo.progress import working
from tagneo.results import Table
from tagneo.services.selection import EVERYTHING
from tagneo.store import figures
from tagneo.store.cache import TagProperty, get_or_compute
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import section_keys

if TYPE_CHECKING:
    from tagneo.matrices import Network

type Figure = Literal["clustering", "betweenness", "eigenvector", "pagerank"]
FIGURES: tuple[Figure, ...] = get_args(Figure.__value__)
LEADING_TAGS = 3  # how many of its most used tags make a community's name

_ESTIMATED = Message(
    "Betweenness is an estimate on a network this large. ",
    Option("exact", True),
    " computes it in full.",
)


@dataclass(frozen=True)
class TagFigure:
    """A figure's value for each tag, by the tag's key, and whether the values are estimates."""

    values: dict[str, float]
    estimated: bool
    notes: tuple[Note, ...] = ()


def stats(store: PortalStore, *, exact: bool = False) -> Statistics:
    """The size and shape of the network, with and without its section tags."""

    def read() -> tuple[Network, int, frozenset[str]]:
        return selected_network(store), figures.count_articles(store), section_keys(store)

    def compute(data: tuple[Network, int, frozenset[str]]) -> dict[str, Any]:
        from tagneo.services.network_measures import statistics

        network, articles, sections = data
        with working("Measuring the network"):
            whole = statistics(store.connection, network, articles, exact)
            if len(rest := network.without(sections)) < len(network):
                without = statistics(store.connection, rest, articles, exact)
                whole = replace(whole, without_sections=without)
        return asdict(whole)

    cached = get_or_compute(store, "statistics", {"exact": exact}, read, compute)
    rest = cached["without_sections"]
    return replace(Statistics(**cached), without_sections=rest and Statistics(**rest))


def figure(
    store: PortalStore,
    name: Figure,
    *,
    without_sections: bool = False,
    selection: Selection = EVERYTHING,
    exact: bool | None = None,
) -> TagFigure:
    """Each tag's clustering or centrality. The whole network's is also put on the Tag nodes.

    Betweenness is exact or a seeded estimate as `exact` says, or else as the network's size allows.
    """
    if name not in FIGURES:
        raise UsageError(f"There is no figure “{name}”. Choose from {', '.join(FIGURES)}.")
    without_sections = without_sections and bool(section_keys(store))

    def read() -> Network:
        return selected_network(store, selection, without_sections=without_sections)

    def compute(network: Network) -> dict[str, Any]:
        from tagneo.services import network_measures

        with working(f"Computing each tag's {name}"):
            values, estimated = network_measures.figure(store.connection, network, name, exact)
        by_key = dict(zip(network.keys, values.tolist(), strict=True))
        return {"values": by_key, "estimated": estimated}

    def publish(result: dict[str, Any]) -> TagProperty | None:
        if selection != EVERYTHING or without_sections:
            return None
        return f"{name}_estimate" if result["estimated"] else name, result["values"]

    parameters = {
        "without_sections": without_sections,
        "articles": f"{selection} {selection.first_day}",
        "exact": exact if name == "betweenness" else True,
    }
    found = TagFigure(**get_or_compute(store, name, parameters, read, compute, publish))
    return replace(found, notes=(_ESTIMATED,)) if found.estimated and exact is None else found


def distribution(
    store: PortalStore,
    name: Figure | Literal["degree"] = "degree",
    *,
    without_sections: bool = False,
    exact: bool | None = None,
) -> Table:
    """For each value of a figure, how many tags have at least that value."""
    from tagneo.analysis.structure import cumulative

    if name == "degree":
        degree = selected_network(store, without_sections=without_sections).degree
        return Table.of_frame(cumulative(degree, name))
    found = figure(store, name, without_sections=without_sections, exact=exact)
    return Table.of_frame(cumulative(list(found.values.values()), name)).with_notes(*found.notes)


def community_of(store: PortalStore, *, resolution: float = 1.0) -> dict[str, int]:
    """Each tag's community, by the tag's key. The largest is 1, and section tags have none."""
    if not 0 < resolution <= 1000:
        raise UsageError(Option("resolution"), " takes a number above 0, such as 0.5 or 2.")

    def read() -> Network:
        return selected_network(store, without_sections=True)

    def compute(network: Network) -> dict[str, int]:
        from tagneo.services import network_measures

        with working("Finding communities"):
            numbers = network_measures.communities(store.connection, network, resolution)
        return dict(zip(network.keys, numbers.tolist(), strict=True))

    def publish(numbers: dict[str, int]) -> TagProperty | None:
        return ("community", numbers) if resolution == 1 else None

    parameters = {"resolution": float(resolution)}
    return get_or_compute(store, "community", parameters, read, compute, publish)


def communities(store: PortalStore, *, resolution: float = 1.0) -> Table:
    """Groups of tags that are used together, the largest first, named by their most used tags."""
    from tagneo.store.graph import read_tags

    tags, numbers = store.read(
        lambda: (read_tags(store), community_of(store, resolution=resolution))
    )
    tags = tags.loc[sorted(numbers)].assign(community=[numbers[key] for key in sorted(numbers)])
    groups = tags.sort_values("articles", ascending=False, kind="stable").groupby("community")
    table = groups.agg(tags=("tag", "size"), taggings=("articles", "sum"))
    members = groups["tag"].agg(list)
    table.insert(0, "name", [" · ".join(names[:LEADING_TAGS]) for names in members])
    table["share"] = table["taggings"] / table["taggings"].sum()
    return Table.of_frame(table.assign(members=members).reset_index())


def selected_network(
    store: PortalStore, selection: Selection = EVERYTHING, *, without_sections: bool = False
) -> Network:
    """The network of the selected articles."""
    from tagneo.store.graph import read_network

    def read() -> Network:
        left_out = section_keys(store) if without_sections else ()
        return read_network(store, selection).without(left_out)

    return store.read(read)
