"""The map: a portal's most used tags, their strongest links, and their communities."""

from typing import Any

import numpy as np

from tagneo.matrices import Floats, Ints
from tagneo.report.content import PortalContent
from tagneo.report.figures import rows
from tagneo.report.layout import ASPECT, lay_out

MOST_TAGS = 800
LINKS_EACH = 3
MOST_THEMES = 10  # as many as there are colours that can be told apart
SMALLEST_THEME = 0.01  # of all taggings
LEADING_TAGS = 3
NO_COMMUNITY = 0
INK = 0.125  # the share of the frame that circles cover
LARGEST_RADIUS, SMALLEST_RADIUS = 0.045, 0.003  # as shares of the frame's height


def network_map(portal: PortalContent) -> dict[str, Any] | None:
    """The data from which the page draws the map, the most used tag first; None without links."""
    network = portal.tagging.network.without(portal.section_keys | portal.workflow_keys)
    most_used = np.argsort(-network.articles, kind="stable")
    chosen = most_used[network.degree[most_used] > 0][:MOST_TAGS]
    if not len(chosen):
        return None
    articles = network.articles[chosen]
    cosine = network.weights[chosen][:, chosen].toarray() / np.sqrt(np.outer(articles, articles))
    groups = np.full(len(chosen), NO_COMMUNITY)
    if (communities := portal.community_of) is not None:
        groups = np.array([communities.get(key, NO_COMMUNITY) for key in network.keys[chosen]])
    radii = _radii(articles)
    places = np.column_stack([lay_out(cosine**1.5, groups, radii), radii]).round(4)
    tags = zip(network.names[chosen], articles.tolist(), groups.tolist(), places, strict=True)
    return {
        "aspect": ASPECT,
        "themes": _themes(portal, set(network.names[chosen])),
        "tags": [[name, count, group, *place.tolist()] for name, count, group, place in tags],
        "links": _strongest_links(cosine),
    }


def _themes(portal: PortalContent, mapped: set[str]) -> list[dict[str, Any]]:
    """The communities that get a colour and a number, each named by its leading subjects."""
    if (communities := portal.communities) is None:
        return []
    repeats = {tag for _, *others in portal.duplicates["tags"] for tag in others}
    themes, unfit = [], portal.not_subjects | repeats
    for number, share, members in rows(
        communities, "community", "share", "members", top=MOST_THEMES
    ):
        shown = [tag for tag in members if tag in mapped]
        leading = ([tag for tag in shown if tag not in unfit] or shown)[:LEADING_TAGS]
        if leading and share >= SMALLEST_THEME:
            themes.append({"community": number, "share": share, "leading": leading})
    return themes


def _radii(articles: Ints) -> Floats:
    """Each tag's radius, so that its circle's area is proportional to its articles."""
    roots = np.sqrt(articles)
    scale = min(np.sqrt(INK * ASPECT / np.pi / articles.sum()), LARGEST_RADIUS / roots.max())
    return np.asarray(np.maximum(roots * scale, SMALLEST_RADIUS))


def _strongest_links(similarity: Floats) -> list[tuple[int, int]]:
    closest = np.argsort(-similarity, axis=1, kind="stable")[:, :LINKS_EACH].tolist()
    return sorted(
        {
            (min(tag, other), max(tag, other))
            for tag, others in enumerate(closest)
            for other in others
            if similarity[tag, other]
        }
    )
