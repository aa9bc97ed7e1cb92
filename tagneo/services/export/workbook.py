"""All of a portal's results, as the sheets of a workbook for an editor."""

from collections.abc import Callable
from dataclasses import asdict
from typing import NamedTuple

import pandas as pd

from tagneo.exports.graph import TagGraph
from tagneo.exports.tables import SHEET_ROWS
from tagneo.messages import Message, Note
from tagneo.results import Table
from tagneo.services import hierarchy, network, sections, visits
from tagneo.services.check import check
from tagneo.services.duplicates import find_duplicates
from tagneo.services.endogeneity import endogeneity
from tagneo.services.missing import missing
from tagneo.services.optional import Unavailable, attempt
from tagneo.services.recirculation import recirculation
from tagneo.services.tags import list_tags
from tagneo.services.topics import archive_by_topic, tags_by_topic
from tagneo.services.transitions import next_for_all
from tagneo.services.trends import trends
from tagneo.store.portal import PortalStore

NEXT_SOURCES = 1_000


class ResultSheet(NamedTuple):
    """A sheet's name, its line in the contents, and the function that computes its rows."""

    name: str
    about: str
    compute: Callable[[], Table]


def result_sheets(
    store: PortalStore, graph: TagGraph
) -> tuple[dict[str, pd.DataFrame], list[Note]]:
    """A sheet of contents, then one for each result that the portal can give; and notes."""
    sheets = {}
    contents: list[tuple[str, int | None, str]] = []
    notes: list[Note] = []
    for name, about, compute in _all_sheets(store, graph):
        result = attempt(compute)
        if isinstance(result, Unavailable):
            notes.append(Message(f"The sheet “{name}” is left out. ", result.reason))
            contents.append((name, None, f"Left out. {result.reason.for_terminal()}"))
            continue
        notes += result.notes
        table = _rows_about(graph, result.to_frame())
        if len(table) > SHEET_ROWS:
            about += f" Only the first {SHEET_ROWS:,} of {len(table):,} fit."
            notes.append(f"The sheet “{name}” is cut to the {SHEET_ROWS:,} rows that Excel holds.")
        headings = {column: str(column).replace("_", " ") for column in table}
        sheets[name] = table.head(SHEET_ROWS).rename(columns=headings)
        contents.append((name, len(sheets[name]), about))
    listing = pd.DataFrame(contents, columns=["sheet", "rows", f"what it says of {store.name}"])
    return {"Contents": listing.astype({"rows": "Int64"})} | sheets, notes


def _all_sheets(store: PortalStore, graph: TagGraph) -> list[ResultSheet]:
    return [
        ResultSheet("Overview", "The whole network in figures.", lambda: _overview(store)),
        ResultSheet(
            "Tags",
            "Each tag's articles, neighbours (degree) and summed pairs (strength).",
            lambda: list_tags(store),
        ),
        ResultSheet("Pairs", "How many articles each two tags share.", lambda: _pairs(graph)),
        ResultSheet(
            "Communities", "Groups of tags that are used together.", lambda: _communities(store)
        ),
        ResultSheet(
            "Hierarchy",
            "Each tag's parent, as the tagging implies it.",
            lambda: hierarchy.links(store),
        ),
        ResultSheet(
            "Topics", "The archive by topic, the largest first.", lambda: archive_by_topic(store)
        ),
        ResultSheet("Tags by topic", "Each tag's kind and topic.", lambda: tags_by_topic(store)),
        ResultSheet(
            "Recirculation",
            "Tags by the further page views that one view brings.",
            lambda: _recirculation(store),
        ),
        ResultSheet(
            "Endogeneity",
            "Tags by how much more often than chance they are followed by related tags.",
            lambda: endogeneity(store),
        ),
        ResultSheet(
            "Next",
            f"Where readers go after each of the {NEXT_SOURCES:,} most used tags.",
            lambda: next_for_all(store, sources=NEXT_SOURCES),
        ),
        ResultSheet(
            "Evaluation", "How well each model predicts real visits.", lambda: _evaluation(store)
        ),
        ResultSheet(
            "Section tags",
            "Tags that look like parts of the site, and are not declared so.",
            lambda: sections.suggest(store),
        ),
        ResultSheet(
            "Duplicates",
            "Tags that are probably one. The first is the one to keep.",
            lambda: find_duplicates(store),
        ),
        ResultSheet(
            "Trends",
            "Tags that rise, fade or are new.",
            lambda: Table.of_frame(trends(store).table()),
        ),
        ResultSheet("Missing", "Tags that articles probably lack.", lambda: missing(store)),
        ResultSheet(
            "Check",
            "What needs cleaning.",
            lambda: Table.of_frame(check(store, dry_run=True).findings),
        ),
    ]


def _overview(store: PortalStore) -> Table:
    statistics = asdict(network.stats(store))
    rest = statistics.pop("without_sections")
    table = pd.DataFrame({"figure": [name.replace("_", " ") for name in statistics]})
    table["all_tags"] = pd.Series(list(statistics.values()), dtype=object)
    if rest:
        table["without_section_tags"] = pd.Series([rest[n] for n in statistics], dtype=object)
    return Table.of_frame(table.dropna(subset="all_tags"))


def _pairs(graph: TagGraph) -> Table:
    pairs = graph.edge_table().drop(columns="type")
    return Table.of_frame(pairs.set_axis(["tag", "other", "shared_articles"], axis="columns"))


def _communities(store: PortalStore) -> Table:
    """A row for each tag of each community."""
    found = network.communities(store).to_frame()[["community", "name", "members"]]
    return Table.of_frame(found.explode("members").rename(columns={"members": "tag"}))


def _evaluation(store: PortalStore) -> Table:
    evaluation = visits.evaluate(store)
    return Table.of_frame(evaluation.scores).with_notes(*evaluation.notes)


def _recirculation(store: PortalStore) -> Table:
    """The tags' rows, each with the whole site's extra views to set it against."""
    found = recirculation(store)
    site = found.site.extra_views if found.site else None
    return Table.of_frame(found.table.assign(site_extra_views=site)).with_notes(*found.notes)


def _rows_about(graph: TagGraph, table: pd.DataFrame) -> pd.DataFrame:
    """The rows whose tag passed the export's filters."""
    subject = next((column for column in ("source", "child", "tag") if column in table), None)
    return table[table[subject].isin(graph.tags["tag"])] if subject else table
