"""Why a tag is where it is in the hierarchy."""

from dataclasses import dataclass, field

import pandas as pd

from tagneo.analysis.hierarchy.building import HierarchyDraft
from tagneo.analysis.hierarchy.choices import LinkReason
from tagneo.analysis.hierarchy.forest import ROOT
from tagneo.messages import Note
from tagneo.model import DecisionKind
from tagneo.services.hierarchy.building import ensure_built
from tagneo.services.hierarchy.records import read_draft, read_hierarchy
from tagneo.services.lookup import find_tag
from tagneo.store.hierarchy import EVIDENCE, read_neighbours, read_pins
from tagneo.store.portal import PortalStore

# Each follows the sentence "Arsenal is on 498 articles."
_BECAUSE = {
    LinkReason.ARTICLES: "{share:.0%} of them come with {parent}, against {by_chance:.1%} of all.",
    LinkReason.SECTION: "{share:.0%} of them have the tag {parent}, or their section implies it.",
    LinkReason.NAME: "Its name points to {parent}, and the two are used alike.",
    LinkReason.NARROWER: "{share:.0%} of them have {parent}, or a narrower tag that implies it.",
    LinkReason.REGION: "It is a place that lies in {parent}.",
    LinkReason.MEANING: "Few have {parent}, but by its name and company it is within that subject.",
    LinkReason.SPELLING: "It is another spelling of {parent}, which is more used.",
    LinkReason.CLIQUE: "{parent} is on exactly the same ones, and stands for both.",
    LinkReason.PIN: "It is pinned under {parent}.",
}


@dataclass(frozen=True)
class Explanation:
    """Why a tag has its parent.

    Attributes:
        tag: The tag's name.
        articles: The number of articles that it is on.
        path: Its ancestors from the top down, and then the tag itself.
        because: The reason, as a sentence about those articles.
        candidates: The possible parents, the chosen one first. Of the tag's articles, `together`
            have the candidate, and a `share` have or imply it. `by_chance` is that share among
            all articles.
    """

    tag: str
    articles: int
    path: list[str]
    because: str
    candidates: pd.DataFrame
    notes: tuple[Note, ...] = field(default=(), repr=False)


def explain(store: PortalStore, name: str) -> Explanation:
    """Say why a tag is where it is, and which other parents came close."""
    notes = ensure_built(store)
    tag, draft, (forest, tags), (shared, total), all_pins = store.read(
        lambda: (
            found := find_tag(store, name),
            read_draft(store),
            read_hierarchy(store),
            read_neighbours(store, found.key),
            read_pins(store),
        )
    )
    pins = [pin for pin in all_pins if pin.key == tag.key]
    table = _candidates(tag.key, tags, draft)
    forbidden = [pin.other_key for pin in pins if pin.kind == DecisionKind.FORBID]
    table.loc[table.index.isin(forbidden), "status"] = "forbidden"
    table = table.assign(
        parent=tags.loc[table.index, "tag"],
        by_chance=table["by_chance"].fillna(tags["articles"] / total),
        together=[shared.get(other, 0) for other in table.index],
    )
    number = forest.position[tag.key]
    if ancestors := forest.ancestors(number):
        chosen = table.iloc[0]
        because = _BECAUSE[chosen["reason"]].format_map(chosen)
        # A grandparent is no rival of the parent, and a rival has lost, however well it began.
        table = table[~table.index.isin(forest.keys[ancestors[1:]]) | table.index.isin(forbidden)]
        table = table.assign(confidence=table["confidence"].clip(upper=chosen["confidence"]))
    elif any(pin.kind == DecisionKind.PIN and not pin.other for pin in pins):
        because = "It is pinned at the top."
    else:
        because = _why_at_the_top(tag.key, draft)
    columns = ["parent", "status", "score", *EVIDENCE, "by_chance", "together"]
    path = forest.names[[*ancestors[::-1], number]].tolist()
    candidates = table[columns].reset_index(drop=True)
    return Explanation(tag.name, tag.articles, path, because, candidates, notes)


def _candidates(key: str, tags: pd.DataFrame, draft: HierarchyDraft) -> pd.DataFrame:
    """The tag's parent, if it has one, and then the other candidates, indexed by key."""
    drafted = draft.candidates[draft.candidates["child"] == draft.position.get(key, ROOT)]
    drafted = drafted.set_axis(draft.keys[drafted["parent"]]).assign(status="runner-up")
    link = tags.loc[[key]].query(f"parent != {ROOT}")
    chosen = link[EVIDENCE].set_axis(tags.index[link["parent"]]).assign(status="chosen")
    others = drafted[drafted.index.isin(tags.index.difference(chosen.index))]
    return pd.concat([chosen.join(drafted[["score", "by_chance"]]), others])


def _why_at_the_top(key: str, draft: HierarchyDraft) -> str:
    if (number := draft.position.get(key)) is None:
        return "It is newer than the hierarchy."
    if draft.left_out[number]:
        return "It shares too few with any other tag, so it was left out."
    if draft.parents[number] != ROOT:
        return "It is at the top: the parent that it would have is gone, or ruled out by a pin."
    return "It is at the top: no broader tag is likely enough to be its parent."
