"""Building a portal's hierarchy, and deciding when it must be built again."""

from dataclasses import asdict, dataclass, field

import numpy as np

from tagneo.analysis.hierarchy import building, views
from tagneo.analysis.hierarchy.forest import Forest
from tagneo.analysis.hierarchy.preparation import Removed
from tagneo.analysis.hierarchy.settings import Method, Settings
from tagneo.analysis.meaning.knowledge import Knowledge
from tagneo.matrices import Tagging
from tagneo.messages import Command, Message, Note
from tagneo.progress import working
from tagneo.services.hierarchy import records
from tagneo.services.meaning import knowledge_from, portal_knowledge
from tagneo.store.graph import Detail, read_tagging
from tagneo.store.hierarchy import (
    built_version,
    current_version,
    read_record,
    save_hierarchy,
)
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import section_keys
from tagneo.store.reuse import sharing_reads


@dataclass(frozen=True)
class BuildSummary:
    """The result of building a hierarchy.

    Attributes:
        settings: The options that it was built with.
        removed: What was left out before the method ran.
        tags: The number of tags.
        links: The number of tags that have a parent.
        trees: The number of top tags that have children.
        changed: The number of tags whose parent differs from the last hierarchy's, if any.
    """

    settings: Settings
    removed: Removed
    tags: int
    links: int
    trees: int
    changed: int | None
    notes: tuple[Note, ...] = field(default=(), repr=False, compare=False)


def build(
    store: PortalStore, method: str = Method.PATHS, min_pair: int = 1, cliques: bool = True
) -> BuildSummary:
    """Find the hierarchy that the tagging implies, and store it in place of the last one."""
    settings = Settings(str(method), min_pair, cliques)
    shared, by_default = sharing_reads(store), method == Method.PATHS
    details: tuple[Detail, ...] = ("section", "published", "title") if by_default else ()
    with working("Building the hierarchy"):
        version, tagging, sections = shared.read(
            lambda: (current_version(shared), read_tagging(shared, *details), section_keys(shared))
        )
        knowledge = knowledge_for(shared, tagging) if by_default else None
        draft, removed = building.build(tagging, settings, sections, knowledge)
        forests = save_hierarchy(
            store, version, asdict(settings), records.draft_record(draft), records.pinned_links
        )
    before, after = records.before_and_after(forests)
    return BuildSummary(
        settings,
        removed,
        tags=len(after),
        links=len(after) - len(after.roots),
        trees=after.trees,
        changed=None if before is None else len(views.changes(before, after)),
        notes=knowledge.notes if knowledge else (),
    )


def knowledge_for(store: PortalStore, tagging: Tagging) -> Knowledge:
    """The knowledge of exactly the tags in `tagging`, even if the portal has changed since."""
    knowledge = portal_knowledge(store)
    same_sections = knowledge.sections.keys() == set(tagging.details["section"].unique())
    fits = same_sections and np.array_equal(knowledge.keys, tagging.keys)
    return knowledge if fits else knowledge_from(tagging)


def is_stale(store: PortalStore) -> bool:
    """Whether the portal has changed since its hierarchy was built."""
    built = built_version(store)
    return built is not None and built.revision != store.revision


def current_forest(store: PortalStore) -> tuple[Forest, tuple[Note, ...]]:
    """Every tag of the portal with its parent, and the notes of `ensure_built`.

    This may store a new hierarchy, so do not call it inside `store.read`.
    """
    notes = ensure_built(store)
    return records.read_hierarchy(store)[0], notes


def ensure_built(store: PortalStore) -> tuple[Note, ...]:
    """Build the hierarchy if it is missing or unusable. Returns a note unless it was up to date.

    After new articles a hierarchy is stale but usable. After a merge, or the loss of a parent
    tag, it is not.
    """
    built, now = store.read(lambda: (built_version(store), current_version(store)))
    if built == now:
        return ()
    settings = records.last_settings(store) or Settings()
    if built is None:
        note = f"{store.name} had no hierarchy yet, so one was built."
    elif built.decisions != now.decisions or _has_lost_a_parent(store):
        note = f"The hierarchy was stale, as {store.name}'s tags changed, so it was rebuilt."
    else:
        rebuild = Command("hierarchy build", portal=store.name, **settings.options)
        stale = f"The hierarchy is stale: {store.name} has changed since it was built."
        return (Message(stale, " To rebuild it, run ", rebuild, "."),)
    return (note, *build(store, **asdict(settings)).notes)


def _has_lost_a_parent(store: PortalStore) -> bool:
    """Whether a tag's link has gone, as it does when its parent is on no article any more."""
    (present, _), forests = store.read(
        lambda: (records.read_hierarchy(store), read_record(store, "forests"))
    )
    return views.has_new_roots(records.before_and_after(forests)[1], present)
