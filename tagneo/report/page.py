"""Renders the report."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from tagneo.report import embedding
from tagneo.report.addresses import linked_tags, view_id
from tagneo.report.content import PortalContent
from tagneo.report.network_map import network_map
from tagneo.report.questions import Questions
from tagneo.report.side_by_side import side_by_side
from tagneo.report.tag_pages import TagPages, tag_pages
from tagneo.report.templating import environment
from tagneo.report.timeline import Timeline, article_timeline, view_timeline

LARGEST_FILE = 4_700_000  # bytes: with some room under the 5 MB that a mailbox surely takes


@dataclass(frozen=True)
class View:
    """What the page shows of one portal."""

    id: str
    portal: PortalContent
    map: dict[str, Any] | None
    articles: Timeline | None
    views: Timeline | None
    pages: TagPages

    @classmethod
    def of(cls, portal: PortalContent) -> View:
        """The portal's view without tag pages, which later get whatever room is left."""
        return cls(
            view_id(portal.name),
            portal,
            network_map(portal),
            article_timeline(portal),
            view_timeline(portal),
            tag_pages(portal, room=0),
        )


def render(
    portals: Sequence[PortalContent],
    comparison: Any,
    match_questions: Questions | None = None,
    coverages: Sequence[object] = (),
) -> str:
    """The whole page. `comparison` is None for one portal, or for several that share too little."""
    template = environment().get_template("report.html")
    views = [View.of(portal) for portal in portals]

    def page() -> str:
        return template.render(
            views=views,
            comparison=comparison,
            coverages=coverages,
            match_questions=match_questions,
            today=date.today(),
        )

    draft = page()
    room = LARGEST_FILE - len(draft.encode())
    in_trees = _tags_in_trees(comparison.pairs if comparison else [], portals)
    smallest_first = sorted(range(len(views)), key=lambda number: len(portals[number].tagging))
    for served, number in enumerate(smallest_first):  # what one leaves over goes to the next
        name = portals[number].name
        shown = in_trees[name] | linked_tags(draft, name)
        pages = tag_pages(portals[number], room // (len(views) - served), first=shown)
        views[number] = replace(views[number], pages=pages)
        room -= embedding.size_in_page(pages)
    return page()


def _tags_in_trees(pairs: Sequence[Any], portals: Sequence[PortalContent]) -> dict[str, set[str]]:
    """The tags of each portal that the comparison draws side by side."""
    taggings = {portal.name: portal.tagging for portal in portals}
    drawn: dict[str, set[str]] = {name: set() for name in taggings}
    for pair in pairs:
        both = {name: taggings[name] for name in (pair.first, pair.second)}
        for excerpt in side_by_side(pair.trees, pair.branches, both):
            for name, rows in zip(both, excerpt["sides"], strict=True):
                drawn[name].update(row["tag"] for row in rows)
    return drawn
