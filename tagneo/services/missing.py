"""Tags that articles probably lack."""

from tagneo.analysis.missing.suggestions import LIKELY, MAX_CONFIDENCE, find_missing
from tagneo.errors import NotFoundError, UsageError
from tagneo.messages import Command, Option
from tagneo.model import DecisionKind
from tagneo.progress import working
from tagneo.results import Table
from tagneo.services.hierarchy import current_forest
from tagneo.services.lookup import find_tag
from tagneo.services.selection import EVERYTHING, Day, selection_of
from tagneo.store.articles import article_ids
from tagneo.store.graph import read_tagging
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import current_decisions

MIN_CONFIDENCE = 0.1  # below it, nearly every tag is a candidate for every article


def missing(
    store: PortalStore,
    tag: str | None = None,
    *,
    article: str | None = None,
    since: Day | None = None,
    until: Day | None = None,
    section: str | None = None,
    parents: bool = False,
    min_confidence: float = LIKELY,
) -> Table:
    """A row for each article and tag that it probably lacks. See `Portal.missing`."""
    if not MIN_CONFIDENCE <= min_confidence <= MAX_CONFIDENCE:
        raise UsageError(Option("min_confidence"), f" takes {MIN_CONFIDENCE} to {MAX_CONFIDENCE}.")
    selection = selection_of(store, since, until, section)
    name, selected, tagging, pins = store.read(
        lambda: (
            None if tag is None else find_tag(store, tag).name,
            None if selection == EVERYTHING else article_ids(store, selection),
            read_tagging(store, "id", "published", "section", "title", "url"),
            [(pin.other_key, pin.key) for pin in current_decisions(store, DecisionKind.PIN)],
        )
    )
    if article is not None and not tagging.details["id"].eq(article).any():
        raise NotFoundError(
            f"{store.name} has no article “{article}”. See ", Command("articles"), "."
        )
    forest, notes = current_forest(store)
    ids = tagging.details["id"]
    wanted = ids.notna() if selected is None else ids.isin(selected)
    if article is not None:
        wanted &= ids.eq(article)
    with working("Looking for missing tags"):
        found = find_missing(tagging, forest, min_confidence, pins, wanted.to_numpy())
    articles = tagging.details.iloc[found["article"]].reset_index(drop=True)
    found = found.assign(tag=tagging.names[found["tag"]]).join(articles)
    for column, value in ("tag", name), ("reason", "parent" if parents else None):
        if value is not None:
            found = found[found[column] == value]
    columns = ["tag", "confidence", "reason", "evidence", "published", "title", "id", "url"]
    return Table.of_frame(found[columns]).with_notes(*notes)
