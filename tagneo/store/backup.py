"""What a backup holds of a portal, as plain records. `restore.py` reads them back."""

from collections.abc import Iterator
from dataclasses import asdict

from tagneo.store.articles import article_ids, read_articles
from tagneo.store.catalog import read_portals
from tagneo.store.connection import Connection, Row
from tagneo.store.decisions import read_decisions
from tagneo.store.hierarchy import dump_hierarchy
from tagneo.store.history import read_runs
from tagneo.store.matches import read_all_matches, read_rulings_elsewhere
from tagneo.store.portal import PortalStore
from tagneo.store.scope import Scope
from tagneo.store.settings import read_settings
from tagneo.store.visits.backup import dump_visits

type Record = tuple[str, Row]  # its kind, and its content


def describe_portal(store: PortalStore) -> Row:
    """The portal's name, and for a slice what it holds."""
    state = asdict(store.state)
    return {name: state[name] for name in ("name", "parent", "since", "until", "days", "section")}


def dump_portal(store: PortalStore) -> Iterator[Record]:
    """The records of a portal, in the order that restoring needs. Use it in `store.read`."""
    if not store.state.parent:  # a slice takes these from its parent
        yield from _dump_content(store)
    for name, value in read_settings(store).items():
        yield "setting", {"name": name, "value": value}
    if hierarchy := dump_hierarchy(store):
        yield "hierarchy", hierarchy
    for other, matches in read_all_matches(store).items():
        yield "matches", {"other": other, "matches": matches}


def _dump_content(store: PortalStore) -> Iterator[Record]:
    for decision in read_decisions(store):
        yield "decision", asdict(decision)
    portals = read_portals(store.connection)  # without those being dropped or restored
    for ruling in read_rulings_elsewhere(store):
        if ruling.other_portal in portals:
            yield "ruling", asdict(ruling)
    for article in read_articles(store, article_ids(store)):
        kinds = {tag: kind for tag, kind in article.kinds.items() if kind}
        yield "article", article._asdict() | {"kinds": kinds}
    for visits in dump_visits(store):
        yield "visits", visits
    for run in read_runs(store):
        yield "run", run


def is_half_restored(connection: Connection, name: str) -> bool:
    """Whether this is what an interrupted restore left behind in a database of format 1."""
    return bool(Scope(connection, name).read_state().restoring)
