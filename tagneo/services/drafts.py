"""Checks a draft's headline, and finds the portal's own tags for those that it was given."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tagneo.analysis.article_index.index import ArticleIndex
from tagneo.analysis.suggest.suggestions import suggest_tags
from tagneo.errors import UsageError
from tagneo.messages import Note, Option, counted
from tagneo.names import key_of, suggestion, tidy
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import read_rules

LONGEST_HEADLINE, MOST_TAGS, LONGEST_LIST = 2000, 200, 50
LIKELY_SYNONYM = 0.5  # the confidence in a tag, with the unknown name taken as a headline


@dataclass
class DraftTags:
    """A draft's tags as the portal knows them.

    Attributes:
        keys: The portal's tags that the draft has, or surely means.
        replacements: For each key that was given by another name: a confidence and the reason.
        notes: A remark on each name that the portal does not use.
    """

    keys: list[str] = field(default_factory=list)
    replacements: dict[str, tuple[float, str]] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)


def check_draft(headline: str, tags: str | Iterable[str]) -> tuple[str, list[str]]:
    """The tidied headline and names of tags. An empty or oversized draft is refused."""
    names = [tidy(name) for name in ([tags] if isinstance(tags, str) else tags) if key_of(name)]
    if max(map(len, [headline, *names])) > LONGEST_HEADLINE or len(names) > MOST_TAGS:
        raise UsageError(
            f"A draft takes a headline of up to {LONGEST_HEADLINE:,} characters, and up to"
            f" {MOST_TAGS} tags. Give the headline alone, without the article's text."
        )
    if not (tidy(headline) or names):
        raise UsageError("The headline is empty. Give a headline, or at least one tag.")
    return tidy(headline), list(dict.fromkeys(names))


def check_top(top: int) -> None:
    """Refuse a length that a list cannot have."""
    if not 1 <= top <= LONGEST_LIST:
        raise UsageError(Option("top"), f" takes 1 to {LONGEST_LIST}.")


def draft_tags(store: PortalStore, index: ArticleIndex, names: list[str]) -> DraftTags:
    """Follow the portal's merges and ignores, and find its spelling of a name that it lacks."""
    found = DraftTags()
    if not names:
        return found
    rules = store.read(lambda: read_rules(store))
    for name in names:
        if not (key := rules.filed_as(name)):
            found.notes.append(f"“{name}” is ignored in {store.name}, so it was left out.")
        elif (tag := int(index.tags.find([key])[0])) < 0:
            _replace_unknown(found, index, name, store.name)
        else:
            found.keys.append(key)
            if key != key_of(name):
                _replace(found, index, tag, 1.0, f"“{name}” was merged into it")
    for name in names:  # a tag that the draft has under its right name needs no row
        found.replacements.pop(key_of(name), None)
    return found


def _replace_unknown(found: DraftTags, index: ArticleIndex, name: str, portal: str) -> None:
    from tagneo.analysis.suggest.known_tags import other_spelling

    if (tag := other_spelling(index, name)) is not None:
        found.keys.append(index.tag_keys[tag])
        _replace(found, index, tag, 0.9, f"“{name}” would be a duplicate of it")
        return
    closest = [one for one in suggest_tags(index, name, top=1) if one.confidence >= LIKELY_SYNONYM]
    for one in closest:
        _replace(found, index, one.tag, one.confidence, f"it may cover “{name}”, which is new")
    if not closest:
        hint = suggestion(name, dict(zip(index.tag_names, index.tags.sizes, strict=True)))
        found.notes.append(f"“{name}” would be a new tag in {portal}.{hint}")


def _replace(found: DraftTags, index: ArticleIndex, tag: int, confidence: float, why: str) -> None:
    uses = counted(int(index.tags.sizes[tag]), "article")
    remark = f"already use “{index.tag_names[tag]}” ({uses}): {why}"
    found.replacements[index.tag_keys[tag]] = confidence, f"you {remark}"
    found.notes.append(f"You {remark}.")
