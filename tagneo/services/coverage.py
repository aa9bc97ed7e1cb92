"""What one portal covers and another does not, by standard topic."""

from dataclasses import replace

from tagneo.analysis.coverage import Coverage, MappedPortal, coverage_of
from tagneo.errors import TooLittleDataError, UsageError
from tagneo.messages import Note
from tagneo.progress import working
from tagneo.services.lookup import open_portal
from tagneo.services.selection import Day, selection_of
from tagneo.services.topics import tag_topics
from tagneo.store.connection import Connection
from tagneo.store.graph import read_tagging
from tagneo.store.portal import PortalStore


def coverage(
    connection: Connection,
    first: str | PortalStore,
    second: str | PortalStore,
    *,
    since: Day | None = None,
    until: Day | None = None,
) -> Coverage:
    """Each topic's share of either portal's articles, over the dates that both have."""
    stores = [
        open_portal(connection, named if isinstance(named, str) else named.name)
        for named in (first, second)
    ]
    if stores[0].name == stores[1].name:
        raise UsageError("Name two different portals.")
    with working(f"Comparing the topics of {stores[0].name} and {stores[1].name}"):
        (ours, notes), (theirs, other_notes) = (_mapped(store, since, until) for store in stores)
        result = coverage_of(ours, theirs)
    return replace(result, notes=tuple(dict.fromkeys([*result.notes, *notes, *other_notes])))


def _mapped(
    store: PortalStore, since: Day | None, until: Day | None
) -> tuple[MappedPortal, tuple[Note, ...]]:
    selection = selection_of(store, since, until)
    tagging = read_tagging(store, "published", "title", selection=selection)
    if tagging.details.empty:
        raise TooLittleDataError(f"{store.name} has no articles {selection}".strip() + ".")
    found = tag_topics(store, standard=True).of(tagging.keys)
    portal = MappedPortal(store.name, tagging, found.topic, found.confidence, found.vocabulary)
    return portal, found.notes
