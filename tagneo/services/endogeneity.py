"""Which tags, and which recent articles, are most and least often followed by related tags."""

import pandas as pd

from tagneo.analysis.transitions.observed import Observed
from tagneo.analysis.transitions.ranking import rank_articles, rank_tags
from tagneo.errors import UsageError
from tagneo.matrices import Network
from tagneo.messages import Option
from tagneo.progress import working
from tagneo.results import Table
from tagneo.services import visits
from tagneo.services.selection import last_days
from tagneo.store.graph import read_network, read_tagging
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import section_keys


def endogeneity(
    store: PortalStore, days: int | None = None, *, min_articles: int | None = None
) -> Table:
    """Tags by how much more often than chance they are followed by related tags."""
    ranked = _ranked_tags(store, days, min_articles)
    return Table.of_frame(ranked).with_notes(*visits.notes_on_moves(store))


def article_endogeneity(
    store: PortalStore, days: int = 7, *, min_articles: int | None = None
) -> Table:
    """The articles of the portal's last days, by the mean endogeneity of their tags."""

    def rank() -> pd.DataFrame:
        selection = last_days(store, days)
        recent = read_tagging(store, "published", "title", "id", "url", selection=selection)
        return rank_articles(recent, _ranked_tags(store, None, min_articles))

    return Table.of_frame(store.read(rank)).with_notes(*visits.notes_on_moves(store))


def _ranked_tags(store: PortalStore, days: int | None, min_articles: int | None) -> pd.DataFrame:
    if min_articles is not None and min_articles < 1:
        raise UsageError(Option("min_articles"), " takes 1 or more.")

    def read() -> tuple[Network, Observed | None]:
        selection = None if days is None else last_days(store, days)
        if not visits.has_visits(store):
            return read_network(store, selection).without(section_keys(store)), None
        observed = visits.observed(store, selection)
        return observed.tagging.network, None if observed.moves.empty else observed

    with working("Ranking the tags"):
        return rank_tags(*store.read(read), min_articles)
