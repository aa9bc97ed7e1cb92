"""A site's menu, made from the surest and most used part of its hierarchy."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import pandas as pd

from tagneo.analysis.hierarchy.choices import LinkReason
from tagneo.analysis.hierarchy.forest import ROOT, Forest, path_to_root
from tagneo.analysis.meaning.choices import Kind
from tagneo.analysis.meaning.knowledge import Knowledge
from tagneo.analysis.meaning.vocabulary import NO_TOPIC
from tagneo.matrices import Ints, Mask, Tagging, texts
from tagneo.names import key_of

MOST_ENTRIES = (20, 12, 8)  # the headings, the entries under each, and those under an entry

_SURE_LINK, _SURE_TOPIC, _LIKELY_LINK = 0.55, 0.8, 0.4  # confidences, in the order of preference
_NEARLY_ALL = 0.9  # the share of a tag's articles that makes a likely link a sure one
_LEAST_SHARE = 0.001  # of the articles, for an entry
_HEADING_SHARE = 0.04  # and for a heading with nothing under it
_OWN_HEADING_SHARE = 0.08  # a subject with this share needs no standard topic over it
_SAME_MEANING = 0.9  # a cosine
_OTHER_NAMES = (LinkReason.SPELLING, LinkReason.CLIQUE)


class TitleSource(StrEnum):
    """Where an entry's title comes from."""

    TAG = "tag"
    TOPIC = "topic"
    EDITOR = "editor"


@dataclass(frozen=True)
class MenuEntry:
    """A line of the menu. `articles` have its tag or any tag below it, in the menu or not."""

    title: str
    source: TitleSource
    key: str  # of its tag, or "" for a heading that is no tag
    articles: int
    children: tuple[MenuEntry, ...]


@dataclass(frozen=True, eq=False)
class MenuSources:
    """What a menu is made from. Tags are numbered as in `tagging`."""

    tagging: Tagging
    knowledge: Knowledge
    links: pd.DataFrame  # each tag's `parent`, with the `confidence`, `reason` and `share`
    pinned: Mask  # the tags that an editor has put under a parent, or at the top
    headings: Mapping[str, Sequence[int]]  # the editor's own, each with its tags
    allowed: Mask  # the tags that may be shown


def build_menu(sources: MenuSources) -> list[MenuEntry]:
    """The headings with their entries: the editor's first, and then by falling use."""
    return _Menu(sources).entries()


def _words(title: str) -> set[str]:
    return set(re.findall(r"\w+", key_of(title)))


class _Menu:
    """A tree of the tags, followed by the top-level topics and the editor's headings."""

    def __init__(self, sources: MenuSources) -> None:
        self._sources, self._tags = sources, len(sources.tagging)
        vocabulary, links = sources.knowledge.vocabulary, sources.links
        topics = [name[0].upper() + name[1:] for name in vocabulary.local_names[vocabulary.tops]]
        self._titles = texts([*sources.tagging.names, *topics, *sources.headings])
        self._editors = range(self._tags + len(topics), len(self._titles))
        self._kinds = sources.knowledge.kind
        self._kinds[links["parent"][links["reason"] == LinkReason.REGION]] = Kind.PLACE
        self._parents = np.full(len(self._titles), ROOT)
        least = np.where(links["share"] >= _NEARLY_ALL, _LIKELY_LINK, _SURE_LINK)
        sure = (links["confidence"] >= least) | links["reason"].isin(_OTHER_NAMES)
        self._parents[: self._tags] = np.where(sure, links["parent"], ROOT)
        self._chosen = np.zeros(len(self._titles), dtype=bool)
        for heading, tags in zip(self._editors, sources.headings.values(), strict=True):
            self._parents[tags], self._chosen[[heading, *tags]] = heading, True
        self._attach_loose_tags()
        self._articles = self._branch_articles()
        self._listed: list[int] = []
        self._listed_pages: set[bytes] = set()
        self._articles_by_tag = sources.tagging.incidence.tocsc()

    def entries(self) -> list[MenuEntry]:
        shown = self._shown()
        numbers = np.flatnonzero(shown)
        tree = Forest(self._titles, self._titles, self._parents).only(shown)
        below = {ROOT: numbers[tree.roots].tolist()}
        below |= {
            node: numbers[tree.children[at]].tolist() for at, node in enumerate(numbers.tolist())
        }
        # A standard topic over one tag adds nothing to it.
        tops = [below[t][0] if self._is_topic(t) and len(below[t]) == 1 else t for t in below[ROOT]]
        below[ROOT] = [top for top in tops if self._may_head(top, below[top])]
        return list(self._entries_under(ROOT, below, level=0))

    def _attach_loose_tags(self) -> None:
        """Put a tag with no sure parent under a likely one, or under its top-level topic."""
        sources, counts = self._sources, self._branch_articles()[: self._tags]
        links, by_topic = sources.links, self._topic_headings(counts)
        likely = np.where(links["confidence"] >= _LIKELY_LINK, links["parent"], ROOT)
        top = sources.knowledge.topics.tops.argmax(axis=1)
        agreed = (likely != ROOT) & (top[likely] == top)
        parents = np.where(agreed | (by_topic == ROOT), likely, by_topic).tolist()
        loose = (self._parents[: self._tags] == ROOT) & ~sources.pinned
        loose &= counts < _OWN_HEADING_SHARE * len(sources.tagging.details)
        for tag in np.flatnonzero(loose).tolist():
            if tag not in path_to_root(parents[tag], self._parents):
                self._parents[tag] = parents[tag]

    def _topic_headings(self, counts: Ints) -> Ints:
        """For each subject whose top-level topic is sure, that topic, or the tag that names it."""
        knowledge, topics = self._sources.knowledge, self._sources.knowledge.topics
        is_name = knowledge.exactness > _SAME_MEANING
        headings = np.arange(len(knowledge.vocabulary.tops)) + self._tags
        is_large = counts >= _OWN_HEADING_SHARE * len(self._sources.tagging.details)
        for number, topic in enumerate(knowledge.vocabulary.tops):
            names = np.flatnonzero(is_name & (knowledge.exact_topic == topic))
            if not len(names):
                # "Culture" is a heading anyway, and "Arts, culture and media" would be its twin.
                large = np.flatnonzero(is_large & (topics.topic == topic))
                title = _words(self._titles[headings[number]])
                names = large[[_words(name) <= title for name in self._titles[large]]]
            if len(names):
                headings[number] = names[counts[names].argmax()]
            elif key_of(self._titles[headings[number]]) in self._sources.tagging.position:
                headings[number] = ROOT  # the title means something else here, as Labour can
        sure = (topics.topic != NO_TOPIC) & (is_name | (topics.confidence >= _SURE_TOPIC))
        sure &= self._kinds == Kind.SUBJECT
        return np.where(sure, headings[knowledge.vocabulary.top_of[topics.topic]], ROOT)

    def _branch_articles(self) -> Ints:
        ancestry = Forest(self._titles, self._titles, self._parents).ancestry
        branches = ancestry.T.tolil()
        branches.setdiag(1)
        found = self._sources.tagging.incidence @ branches.tocsr()[: self._tags]
        return np.bincount(found.indices, minlength=len(self._titles))

    def _shown(self) -> Mask:
        """What is used enough, and is no person, format or second name; and the editor's choice."""
        sources = self._sources
        shown = self._articles >= max(_LEAST_SHARE * len(sources.tagging.details), 2)
        fit = sources.pinned | ~np.isin(self._kinds, [Kind.PERSON, Kind.FORMAT])
        shown[: self._tags] &= (
            sources.allowed & fit & ~sources.links["reason"].isin(_OTHER_NAMES).to_numpy()
        )
        return shown | self._chosen

    def _is_topic(self, node: int) -> bool:
        return self._tags <= node < self._editors.start

    def _may_head(self, node: int, children: Sequence[int]) -> bool:
        if node >= self._tags:
            return bool(children)
        share = self._articles[node] / len(self._sources.tagging.details)
        alone = self._kinds[node] == Kind.SUBJECT and share >= _HEADING_SHARE
        return bool(alone or len(children) > 1 or self._sources.pinned[node])

    def _entries_under(
        self, parent: int, below: Mapping[int, list[int]], level: int
    ) -> tuple[MenuEntry, ...]:
        if level == len(MOST_ENTRIES):
            return ()

        def rank(node: int) -> tuple[int, int]:
            return (
                (0, node)
                if node in self._editors
                else (2 - int(self._chosen[node]), -self._articles[node])
            )

        nodes: list[int] = []
        for node in sorted(below[parent], key=rank):
            has_room = len(nodes) < MOST_ENTRIES[level]
            if self._chosen[node] or (has_room and self._list_if_new(node, not below[node])):
                nodes.append(node)
        return tuple(self._entry(n, self._entries_under(n, below, level + 1)) for n in nodes)

    def _list_if_new(self, node: int, is_leaf: bool) -> bool:
        """Whether the menu has no tag of the same meaning yet. If so, it counts as listed.

        A leaf on exactly the articles of a listed tag would lead to the same page, so is not new.
        """
        if node >= self._tags or self._kinds[node] == Kind.PLACE:
            return True
        vectors, page = self._sources.knowledge.vectors, self._articles_by_tag[:, [node]].indices
        if is_leaf and page.tobytes() in self._listed_pages:
            return False
        if new := bool((vectors[self._listed] @ vectors[node] < _SAME_MEANING).all()):
            self._listed.append(node)
            self._listed_pages.add(page.tobytes())
        return new

    def _entry(self, node: int, children: tuple[MenuEntry, ...]) -> MenuEntry:
        title, articles = self._titles[node], int(self._articles[node])
        if node < self._tags:
            return MenuEntry(
                title, TitleSource.TAG, self._sources.tagging.keys[node], articles, children
            )
        source = TitleSource.TOPIC if self._is_topic(node) else TitleSource.EDITOR
        return MenuEntry(title, source, "", articles, children)
