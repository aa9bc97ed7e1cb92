"""Matching the tags of two portals, and comparing their hierarchies."""

from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from tagneo.analysis.comparing.comparison import PortalComparison, compare_pair
from tagneo.analysis.shared_dates import apart, overlap
from tagneo.errors import TooLittleDataError, UsageError
from tagneo.files import PathLike
from tagneo.messages import Command, Message, Note
from tagneo.model import DecisionKind
from tagneo.progress import working
from tagneo.readers.sources import Origin
from tagneo.readers.tables import Column
from tagneo.results import Table
from tagneo.services.comparison_sources import (
    ComparisonSource,
    PortalOrTaxonomy,
    open_source,
)
from tagneo.services.match_decisions import decided_pairs, save_marks
from tagneo.services.matching import match_and_store
from tagneo.services.review import read_review, write_review
from tagneo.store.connection import Connection


def match(
    connection: Connection,
    first: PortalOrTaxonomy,
    second: PortalOrTaxonomy,
    *,
    languages: bool = False,
) -> Table:
    """Pair the tags of two portals or taxonomies. Between portals, accepted pairs are stored."""
    return _match_table(*_two_sources(connection, first, second), languages)


def refused_matches(
    connection: Connection, first: PortalOrTaxonomy, second: PortalOrTaxonomy
) -> Table:
    """The pairs that an editor marked as not the same, among the tags that both still have."""
    ours, theirs = _two_sources(connection, first, second)
    one, other = ours.network(), theirs.network()
    pairs = [
        (one.position[key], other.position[other_key])
        for key, other_key in sorted(decided_pairs(ours, theirs, DecisionKind.MISMATCH))
        if key in one.position and other_key in other.position
    ]
    rows = [
        (one.names[a], other.names[b], int(one.articles[a]), int(other.articles[b]))
        for a, b in pairs
    ]
    return Table.of_rows(["tag", "other", "articles", "other_articles"], rows)


def export_matches(
    connection: Connection,
    first: PortalOrTaxonomy,
    second: PortalOrTaxonomy,
    path: PathLike,
    *,
    languages: bool = False,
) -> Table:
    """Pair the tags as `match` does, write the pairs as a review table, and return them."""
    ours, theirs = _two_sources(connection, first, second)
    pairs = _match_table(ours, theirs, languages)
    headings = {"tag": _heading(ours), "other": _heading(theirs)}
    write_review(pairs.to_frame().rename(columns=headings), path)
    return pairs


def apply_matches(
    connection: Connection,
    first: PortalOrTaxonomy,
    second: PortalOrTaxonomy,
    table: Origin,
    *,
    encoding: str = "utf-8",
) -> Table:
    """Store the marks of a review table as decisions, and return the pairs that result."""
    ours, theirs = _two_sources(connection, first, second)
    if not (ours.decision_store or theirs.decision_store):
        raise UsageError("Decisions are stored in a portal, so one of the two must be a portal.")
    columns = Column(_heading(ours), "tag"), Column(_heading(theirs), "other")
    save_marks(ours, theirs, read_review(table, columns, (ours.name_of, theirs.name_of), encoding))
    return _match_table(ours, theirs, languages=False)


def compare(
    connection: Connection, *portals: PortalOrTaxonomy, languages: bool = False, seed: int = 0
) -> PortalComparison:
    """Compare the hierarchies of every two portals or taxonomies, on their matched tags.

    Missing hierarchies are built, and stored matches are brought up to date. A pair that shares
    too few tags gets a note instead of figures, and if all pairs do, that is an error.
    """
    if len(portals) < 2:
        raise UsageError("Name two or more portals to compare.")
    sources = [open_source(connection, named) for named in portals]
    compared, problems = [], []
    remarks: list[Note] = []
    for ours, theirs in combinations(sources, 2):
        try:
            one, other = ours.hierarchy, theirs.hierarchy
            with working(f"Comparing {ours.name} with {theirs.name}"):
                networks = one.network, other.network
                matching, notes = match_and_store(ours, theirs, networks, languages)
                same = ours.language == theirs.language
                compared.append(compare_pair(one, other, matching, seed, same_language=same))
            remarks += [*_cautions(ours, theirs), *notes]
        except TooLittleDataError as error:
            problems.append(error.message)
    problems = list(dict.fromkeys(problems))
    if not compared:
        raise TooLittleDataError(problems[0], *(Message("\n", line) for line in problems[1:]))
    remarks = [*(note for source in sources for note in source.notes), *remarks, *problems]
    names = [source.name for source in sources]
    return PortalComparison(names, compared, tuple(dict.fromkeys(remarks)))


def _two_sources(
    connection: Connection, first: PortalOrTaxonomy, second: PortalOrTaxonomy
) -> tuple[ComparisonSource, ComparisonSource]:
    ours, theirs = open_source(connection, first), open_source(connection, second)
    if ours.name == theirs.name:
        raise UsageError(
            "Name two different portals. For similar tags within one, use ",
            Command("duplicates"),
            ".",
        )
    return ours, theirs


def _heading(source: ComparisonSource) -> str:
    """The heading of a source's column in a review table."""
    return f"tag in {Path(source.name).name}"


def _match_table(ours: ComparisonSource, theirs: ComparisonSource, languages: bool) -> Table:
    with working(f"Matching {ours.name} with {theirs.name}"):
        networks = ours.network(), theirs.network()
        matching, notes = match_and_store(ours, theirs, networks, languages)
    return Table.of_frame(matching.table()).with_notes(*notes)


def _cautions(ours: ComparisonSource, theirs: ComparisonSource) -> Iterator[Note]:
    """What a reader must know before believing the differences between two sources."""
    if ours.dates and theirs.dates and not overlap(ours.dates, theirs.dates):
        yield apart(ours.name, ours.dates, theirs.name, theirs.dates)
    if ours.language != theirs.language and ours.dates and theirs.dates:
        yield Message(
            "Across languages, no topic is listed as lacking. To compare their topics, run ",
            Command("coverage", ours.name, theirs.name),
            ".",
        )
