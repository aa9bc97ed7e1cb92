"""The portal's own tags for a draft."""

from collections.abc import Iterable

from tagneo.analysis.article_index.terms import stems_of
from tagneo.analysis.suggest.suggestions import suggest_tags
from tagneo.results import Table
from tagneo.services.article_index.current import current_index
from tagneo.services.drafts import check_draft, check_top, draft_tags
from tagneo.store.portal import PortalStore

TOP_TAGS = 10
FEWEST_TAGS, LONG_SHOT = 5, 0.02  # past the first five, a short list has no tag less likely


def suggest(
    store: PortalStore, headline: str, tags: str | Iterable[str] = (), *, top: int = TOP_TAGS
) -> Table:
    """`tag, confidence, reason`, best first. See `Portal.suggest`."""
    headline, names = check_draft(headline, tags)
    check_top(top)
    index = current_index(store).index
    given = draft_tags(store, index, names)
    rows = {
        index.tag_keys[tag]: (index.tag_names[tag], round(confidence, 3), reason)
        for tag, confidence, reason in suggest_tags(index, headline, given.keys, top)
    }
    for key, (confidence, reason) in given.replacements.items():
        rows[key] = index.tag_names[index.tags.find([key])[0]], round(confidence, 3), reason
    ranked = sorted(rows.values(), key=lambda row: -row[1])[:top]
    if top <= TOP_TAGS:
        ranked[FEWEST_TAGS:] = [row for row in ranked[FEWEST_TAGS:] if row[1] >= LONG_SHOT]
    table = Table.of_rows(["tag", "confidence", "reason"], ranked).with_notes(*given.notes)
    if ranked and not (given.keys or len(index.keywords.known(stems_of(headline)))):
        return table.with_notes(
            f"No headline of {store.name} has any of these words, so these tags are only guesses."
        )
    return table
