"""A site's menu, with the address of each tag's page."""

from collections.abc import Sequence
from urllib.parse import quote

import numpy as np

from tagneo.analysis.navigation import MenuEntry, MenuSources, build_menu
from tagneo.analysis.slugs import guessed_slug
from tagneo.exports.navigation import MenuItem, Term
from tagneo.messages import Note
from tagneo.model import DecisionKind
from tagneo.services.export.graph import GraphFilter, filtered_tags
from tagneo.services.hierarchy.building import ensure_built, knowledge_for
from tagneo.services.source_tags import read_source_tags
from tagneo.services.tag_identity import KnownTag
from tagneo.store.graph import read_tagging
from tagneo.store.hierarchy import read_headings, read_pins, read_placed_tags
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import read_rules


def menu(
    store: PortalStore, keep: GraphFilter, base: str | None = None
) -> tuple[list[MenuItem], tuple[Note, ...]]:
    """The menu's headings, and notes. A tag's address is `base` and its slug, or its source's."""
    notes = ensure_built(store)
    tagging, links, allowed, pins, headings, rules, identities = store.read(
        lambda: (
            read_tagging(store, "section", "title"),
            read_placed_tags(store),
            filtered_tags(store, keep).index,
            read_pins(store),
            read_headings(store),
            read_rules(store),
            read_source_tags(store),
        )
    )
    knowledge = knowledge_for(store, tagging)
    sources = MenuSources(
        tagging,
        knowledge,
        links,
        pinned=~tagging.outside([pin.key for pin in pins if pin.kind == DecisionKind.PIN]),
        headings={
            heading: np.flatnonzero(~tagging.outside([*map(rules.filed_as, names)])).tolist()
            for heading, names in headings.items()
        },
        allowed=~tagging.outside(allowed),
    )

    def item(entry: MenuEntry) -> MenuItem:
        url, term = (
            _page(entry.title, identities.get(entry.key, ()), base) if entry.key else (None, None)
        )
        children = [item(child) for child in entry.children]
        return MenuItem(entry.title, entry.source.value, entry.articles, url, term, children)

    if not (items := [item(entry) for entry in build_menu(sources)]):
        notes += ("No tag is used enough to be in the menu, so it is empty.",)
    return items, (*notes, *knowledge.notes)


def _page(name: str, identities: Sequence[KnownTag], base: str | None) -> tuple[str | None, Term]:
    """The address of a tag's page, if it is known, and the tag's term in WordPress."""
    if not identities:
        term, url = Term("post_tag", guessed_slug(name)), ""
    else:
        known = identities[0]
        system, _, taxonomy = known.system.partition(" ")
        term = Term(taxonomy if system == "WordPress" and taxonomy else "post_tag", known.slug)
        url = known.url
    return base + quote(term.slug, safe="/%") if base else url or None, term
