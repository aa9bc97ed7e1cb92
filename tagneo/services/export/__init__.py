"""Writing the network, the hierarchy or all results for other tools."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tagneo.errors import TagneoError, UsageError
from tagneo.exports import TABLE_SUFFIXES, ExportKind
from tagneo.exports.graph import TagGraph
from tagneo.exports.graph_xml import gexf, graphml
from tagneo.exports.navigation import menu_json, menu_table, menu_wxr, paths_in
from tagneo.exports.skos import Scheme, skos
from tagneo.exports.tables import write_table, write_workbook
from tagneo.exports.vosviewer import vosviewer
from tagneo.files import PathLike, atomic_write
from tagneo.messages import Command, Message, Note, Option
from tagneo.model import DecisionKind
from tagneo.names import tidy
from tagneo.progress import working
from tagneo.services.export.graph import GraphFilter, filtered_graph, with_attributes, with_parents
from tagneo.services.export.navigation import menu
from tagneo.services.hierarchy.building import ensure_built
from tagneo.services.outputs import check_output
from tagneo.services.topics import tag_topics
from tagneo.services.topics.skos_matches import skos_matches
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import current_decisions, read_rules
from tagneo.store.reuse import sharing_reads

if TYPE_CHECKING:
    import networkx as nx

__all__ = ["Exported", "GraphFilter", "NetworkxExport", "export", "to_networkx"]

_WITHOUT_HIERARCHY = (ExportKind.VOSVIEWER, ExportKind.EDGES)
_WITHOUT_PAIRS = (ExportKind.SKOS, ExportKind.NODES)
_WORDPRESS_SUFFIXES = (".xml", ".wxr")
_NO_LANGUAGE = Message(
    "The labels are marked as of unknown language. ", Option("language"), " names it, such as en."
)


@dataclass(frozen=True)
class Exported:
    """What an export wrote.

    Attributes:
        file: The path of the file.
        tags: The number of tags in it.
        pairs: The number of pairs of tags, or None for a kind of file that holds none.
    """

    file: str
    tags: int
    pairs: int | None
    notes: tuple[Note, ...] = field(default=(), repr=False, compare=False)


@dataclass(frozen=True)
class NetworkxExport:
    """The network as a networkx graph, and what the user should know about it."""

    graph: nx.Graph[str]
    notes: tuple[Note, ...]


def export(
    store: PortalStore,
    kind: ExportKind | str,
    path: PathLike | None,
    keep: GraphFilter,
    *,
    language: str | None = None,
    base: str | None = None,
) -> Exported:
    """Write a file for another tool, whole or not at all.

    `language` is for SKOS, and `base` for SKOS and the navigation.
    """
    if kind not in tuple(ExportKind):
        raise UsageError(f"There is no export “{kind}”. Choose from {', '.join(ExportKind)}.")
    kind, store = ExportKind(kind), sharing_reads(store)
    if language and kind is not ExportKind.SKOS:
        raise UsageError(Option("language"), " goes with ", Command("export", "skos"), " only.")
    if base and kind not in (ExportKind.SKOS, ExportKind.NAVIGATION):
        kinds = Command("export", "skos"), " and ", Command("export", "navigation")
        raise UsageError(Option("base"), " goes with ", *kinds, " only.")
    file = Path(path or f"{store.name}-{kind.file_ending}")
    check_output(file, kind.suffixes)
    if kind is ExportKind.NAVIGATION:
        return _export_menu(store, file, keep, base)
    scheme = Scheme.of(store.name, language, base)
    notes = () if kind in _WITHOUT_HIERARCHY else ensure_built(store)
    graph, write = store.read(lambda: _prepare(store, kind, keep, scheme))
    with working(f"Writing {file}"):
        write(file)
    notes += graph.notes
    if kind is ExportKind.SKOS and not language:
        notes += (_NO_LANGUAGE,)
    if kind is ExportKind.VOSVIEWER and (len(graph.tags) < 3 or graph.pairs.empty):
        notes += ("VOSviewer needs three tags and a link between two, so it will not open this.",)
    pairs = None if kind in _WITHOUT_PAIRS else len(graph.pairs)
    return Exported(str(file), len(graph.tags), pairs, tuple(dict.fromkeys(notes)))


def to_networkx(store: PortalStore, keep: GraphFilter) -> NetworkxExport:
    """The network, with tags' names as nodes and shared articles as each edge's `weight`."""
    try:
        import networkx as nx
    except ImportError as error:
        raise TagneoError("This needs an extra: pip install 'tagneo[networkx]'.") from error
    notes = ensure_built(store)
    graph = store.read(lambda: with_attributes(store, filtered_graph(store, keep)))
    names = graph.tags["tag"].tolist()
    network: nx.Graph[str] = nx.Graph(name=store.name)
    network.add_nodes_from(graph.nodes())
    network.add_weighted_edges_from((names[a], names[b], w) for a, b, w in graph.edges())
    return NetworkxExport(network, tuple(dict.fromkeys(notes + graph.notes)))


def _export_menu(store: PortalStore, file: Path, keep: GraphFilter, base: str | None) -> Exported:
    """Write the menu in the format that the file's suffix names, and otherwise as JSON."""
    headings, notes = menu(store, keep, base)
    if (suffix := file.suffix.lower()) in TABLE_SUFFIXES:
        write_table(menu_table(headings), file)
    else:
        _write_lines((menu_wxr if suffix in _WORDPRESS_SUFFIXES else menu_json)(headings), file)
    tags = [item for *_, item in paths_in(headings) if item.term]
    if headings:
        titles = ", ".join(f"“{heading.title}”" for heading in headings)
        edit = Command("hierarchy pin"), " and ", Command("hierarchy heading"), " change the menu."
        notes += (Message(f"Its headings: {titles}. ", *edit),)
    # WordPress finds a tag's page by itself.
    if tags and not any(tag.url for tag in tags) and suffix not in _WORDPRESS_SUFFIXES:
        remedy = Option("base", "https://example.org/tag/")
        notes += (Message("The source gave no addresses for tags. To make them, add ", remedy),)
    return Exported(str(file), len(tags), None, tuple(dict.fromkeys(notes)))


def _prepare(
    store: PortalStore, kind: ExportKind, keep: GraphFilter, scheme: Scheme
) -> tuple[TagGraph, Callable[[Path], None]]:
    """Read all that an export needs. Returns its graph, and the function that writes the file."""
    graph = filtered_graph(store, keep)
    if kind in (ExportKind.GEXF, ExportKind.GRAPHML, ExportKind.NODES):
        graph = with_attributes(store, graph)
    match kind:
        case ExportKind.GEXF:
            write = partial(_write_lines, gexf(graph))
        case ExportKind.GRAPHML:
            write = partial(_write_lines, graphml(graph))
        case ExportKind.VOSVIEWER:
            write = partial(_write_lines, vosviewer(graph))
        case ExportKind.SKOS:
            graph, topics = with_parents(store, graph), tag_topics(store)
            graph = replace(graph, notes=(*graph.notes, *topics.notes))
            write = partial(
                _write_lines, skos(graph, scheme, _merged_names(store), skos_matches(topics))
            )
        case ExportKind.NODES:
            write = partial(write_table, graph.node_table())
        case ExportKind.EDGES:
            write = partial(write_table, graph.edge_table())
        case ExportKind.XLSX:
            from tagneo.services.export.workbook import result_sheets  # it loads every analysis

            sheets, notes = result_sheets(store, graph)
            graph, write = replace(graph, notes=tuple(notes)), partial(write_workbook, sheets)
    return graph, write


def _merged_names(store: PortalStore) -> dict[str, list[str]]:
    """The names that were merged into each tag, by that tag's key."""
    rules, names = read_rules(store), defaultdict(list)
    for merge in current_decisions(store, DecisionKind.MERGE):
        names[rules.target(merge.key)].append(tidy(merge.tag))
    return names


def _write_lines(lines: Iterable[str], path: Path) -> None:
    with atomic_write(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as out:
        out.writelines(f"{line}\n" for line in lines)
