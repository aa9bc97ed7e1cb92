"""The things that can be matched or compared: portals, and taxonomies read from files."""

from functools import cached_property
from pathlib import Path

import pandas as pd

from tagneo.analysis.check.workflow import workflow_tags
from tagneo.analysis.comparing.compared_hierarchy import ComparedHierarchy
from tagneo.analysis.hierarchy.taxonomy import Taxonomy
from tagneo.analysis.meaning.kinds import Kind
from tagneo.analysis.meaning.knowledge import Knowledge
from tagneo.analysis.meaning.language import language_of
from tagneo.analysis.periods import Period
from tagneo.analysis.shared_dates import span_of
from tagneo.errors import NotFoundError
from tagneo.files import PathLike
from tagneo.matrices import Network, Tagging
from tagneo.messages import Note
from tagneo.names import key_of, suggestion
from tagneo.readers.taxonomy import read_taxonomy
from tagneo.services.hierarchy import current_forest
from tagneo.services.lookup import open_portal
from tagneo.services.meaning import portal_knowledge, portal_language
from tagneo.services.review import Finder
from tagneo.services.tag_names import name_finder
from tagneo.store.catalog import read_portals
from tagneo.store.connection import Connection
from tagneo.store.graph import read_network, read_tagging
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import read_rules
from tagneo.tag_rules import Rules

type PortalOrTaxonomy = str | PortalStore | PathLike | pd.DataFrame
"""A portal or its name, or a taxonomy: a table of parent and child, or a SKOS file."""


class PortalSource:
    """A portal in a match or a comparison.

    Attributes:
        decision_store: Where its match decisions are stored. For a slice, that is its parent.
        name_in_decisions: What the decisions of other portals call it.
        notes: What the user should know about `hierarchy`, once that has been read.
    """

    def __init__(self, store: PortalStore) -> None:
        self.store, self.decision_store = store, store.root
        self.name, self.name_in_decisions = store.name, self.decision_store.name
        self.rules = read_rules(store)
        self.notes: tuple[Note, ...] = ()

    @cached_property
    def name_of(self) -> Finder:
        return name_finder(self.store)

    def network(self) -> Network:
        return read_network(self.store)

    @cached_property
    def knowledge(self) -> Knowledge:
        return portal_knowledge(self.store)

    @cached_property
    def hierarchy(self) -> ComparedHierarchy:
        forest, self.notes = current_forest(self.store)
        formats = set(self.knowledge.keys[self.knowledge.kind == Kind.FORMAT])
        formats |= {self._tagging.keys[tag] for tag, *_ in workflow_tags(self._tagging.network)}
        return ComparedHierarchy.of_portal(self.name, forest, self._tagging, formats)

    @cached_property
    def language(self) -> str:
        return portal_language(self.store)

    @cached_property
    def dates(self) -> Period | None:
        return span_of(self._tagging.details["published"])

    @cached_property
    def _tagging(self) -> Tagging:
        return read_tagging(self.store, "published", "section", "title")


class TaxonomySource:
    """A taxonomy in a match or a comparison. Portals' decisions call it by its file's name."""

    decision_store = None
    rules = Rules()
    notes = ()
    dates = None

    def __init__(self, origin: PathLike | pd.DataFrame) -> None:
        path = Path("taxonomy") if isinstance(origin, pd.DataFrame) else Path(origin)
        self.name, self.name_in_decisions = "/".join(path.parts[-2:]), f"taxonomy:{path.name}"
        taxonomy = Taxonomy.of(read_taxonomy(origin))
        self.hierarchy = ComparedHierarchy.of_taxonomy(self.name, taxonomy)

    @cached_property
    def language(self) -> str:
        names = self.network().names
        return language_of(Tagging.of([[name] for name in names], title=list(names)))

    def name_of(self, tag: str) -> str:
        network = self.network()
        if key_of(tag) not in network.position:
            hint = suggestion(tag, dict.fromkeys(network.names, 0))
            raise NotFoundError(f"{self.name} has no tag “{tag}”.{hint}")
        return str(network.names[network.position[key_of(tag)]])

    def network(self) -> Network:
        return self.hierarchy.network


type ComparisonSource = PortalSource | TaxonomySource


def open_source(connection: Connection, named: PortalOrTaxonomy) -> ComparisonSource:
    """Open a portal or read a taxonomy. Text that could mean either means the portal."""
    if isinstance(named, PortalStore):
        return PortalSource(open_portal(connection, named.name))
    if isinstance(named, str):
        like_a_file = Path(named).is_file() or "/" in named
        if not like_a_file or named in read_portals(connection):
            return PortalSource(open_portal(connection, named))
    return TaxonomySource(named)
