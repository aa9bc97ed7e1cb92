"""Updates Tag nodes and TAGGED relationships by the differences that a batch of articles makes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, combinations, repeat
from typing import NamedTuple

from tagneo.names import commonest, key_of, tidy
from tagneo.store.articles import Stored
from tagneo.store.cypher import columns
from tagneo.store.pairs import Pair, PairWeights
from tagneo.store.pipeline import Pipeline
from tagneo.tag_rules import Rules

type Use = tuple[str, str, str]  # a tag's key, and the spelling and kind that an article gave


class TagRow(NamedTuple):
    """What is written to a Tag node. The last three list each spelling and kind with its uses."""

    node: int
    display_name: str
    kind: str | None
    articles: int
    degree: int
    strength: int
    spellings: list[str]
    spelling_kinds: list[str]
    spelling_uses: list[int]


class TagUses:
    """The tags of some articles before and after a change. Counting them takes no query."""

    def __init__(self, changes: Sequence[tuple[Stored | None, Stored | None]]) -> None:
        old_uses = [_uses(old) if old else () for old, _ in changes]
        new_uses = [_uses(new) if new else () for _, new in changes]
        self.keys_before, self.keys_after = _keys(old_uses), _keys(new_uses)
        self.differences = Counter(chain.from_iterable(new_uses))
        self.differences.subtract(chain.from_iterable(old_uses))


@dataclass(slots=True)
class _Tag:
    node: int
    articles: int = 0
    degree: int = 0
    strength: int = 0
    uses: dict[tuple[str, str], int] = field(default_factory=dict)  # by spelling and kind

    def row(self, key: str, rules: Rules) -> TagRow:
        """The tag's properties, with the name and the kind that its articles use most."""
        uses = sorted((*form, count) for form, count in self.uses.items() if count)
        own: dict[str, int] = {}
        kinds: dict[str, int] = {}
        for spelling, kind, count in uses:
            if key_of(spelling) == key:
                own[spelling] = own.get(spelling, 0) + count
            if kind:
                kinds[kind] = kinds.get(kind, 0) + count
        name = rules.spelling(key) or (commonest(own) if own else rules.typed_name(key))
        return TagRow(
            node=self.node,
            display_name=name,
            kind=commonest(kinds) if kinds else None,
            articles=self.articles,
            degree=self.degree,
            strength=self.strength,
            spellings=[spelling for spelling, _, _ in uses],
            spelling_kinds=[kind for _, kind, _ in uses],
            spelling_uses=[count for _, _, count in uses],
        )


class TagCounts:
    """Writes tags and their counts. It caches them, so discard it once someone else has written."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._pairs = PairWeights()
        self._nodes: dict[str, int] = {}
        self._tags: dict[int, _Tag] = {}

    def update(self, queries: Pipeline, uses: TagUses, articles: list[int | None]) -> None:
        """Bring tags, taggings and pairs in line with some articles' nodes (None if removed)."""
        touched = self._count_uses(queries, uses.differences)
        node_of = self._nodes.__getitem__
        before = [list(map(node_of, keys)) for keys in uses.keys_before]
        after = [list(map(node_of, keys)) for keys in uses.keys_after]

        _link(queries, "articles/unlink", articles, before, after)
        _link(queries, "articles/link", articles, after, before)

        for (node, partners), count in _net(_with_partners(after), _with_partners(before)).items():
            self._tags[node].articles += count
            self._tags[node].strength += count * partners
        pairs = _net(_pairs_of(after), _pairs_of(before))
        degrees = self._pairs.update(queries, pairs, lambda node: self._tags[node].degree)
        for node, difference in degrees.items():
            self._tags[node].degree += difference
        self._save(queries, touched)

    def _count_uses(self, queries: Pipeline, uses: Counter[Use]) -> list[str]:
        """Add to the uses of spellings and kinds, and give the keys of all the tags concerned."""
        touched = sorted({key for key, _, _ in uses})
        self._load(queries, touched)
        for (key, spelling, kind), difference in uses.items():
            known = self._tags[self._nodes[key]].uses
            known[spelling, kind] = known.get((spelling, kind), 0) + difference
        return touched

    def _load(self, queries: Pipeline, keys: list[str]) -> None:
        """Fetch or create the tags that are not known yet."""
        missing = [key for key in keys if key not in self._nodes]
        for tag in queries.one("tags/stored", keys=missing)["tags"]:
            forms = zip(tag["spellings"], tag["spelling_kinds"], strict=True)
            self._nodes[tag["key"]] = tag["node"]
            self._tags[tag["node"]] = _Tag(
                **{name: tag[name] for name in ("node", "articles", "degree", "strength")},
                uses=dict(zip(forms, tag["spelling_uses"], strict=True)),
            )
        if new := [key for key in missing if key not in self._nodes]:
            nodes = queries.one("tags/create", keys=new)["nodes"]
            self._nodes.update(zip(new, nodes, strict=True))
            self._tags.update(zip(nodes, map(_Tag, nodes), strict=True))

    def _save(self, queries: Pipeline, keys: list[str]) -> None:
        tags = {key: self._tags[self._nodes[key]] for key in keys}
        if rows := [tag.row(key, self._rules) for key, tag in tags.items() if tag.articles]:
            queries.send("tags/update", **columns(rows))
        if unused := [self._nodes.pop(key) for key, tag in tags.items() if not tag.articles]:
            queries.send("portals/delete_nodes", nodes=unused)


def _link(
    queries: Pipeline,
    query: str,
    articles: list[int | None],
    tags: list[list[int]],
    but: list[list[int]],
) -> None:
    """Run a query that adds or removes taggings: each article's `tags` that are not in `but`."""
    links = {
        article: [tag for tag in wanted if tag not in others] if others else wanted
        for article, wanted, others in zip(articles, tags, but, strict=True)
        if wanted and article is not None and wanted != others
    }
    if links:
        queries.send(query, articles=list(links), tags=list(links.values()))


def _keys(articles: Sequence[Iterable[Use]]) -> list[list[str]]:
    return [sorted({use[0] for use in uses}) if uses else [] for uses in articles]


def _uses(article: Stored) -> set[Use]:
    if not (article.filed_as or article.kinds):
        return set(map(_plain_use, article.tags))
    keys = article.filed_as or map(key_of, article.tags)
    uses = zip(keys, map(tidy, article.tags), article.kinds or repeat(""), strict=False)
    return {use for use in uses if use[0]}


@lru_cache(maxsize=2**18)
def _plain_use(written: str) -> Use:
    return key_of(written), tidy(written), ""


def _pairs_of(articles: list[list[int]]) -> Iterable[Iterable[Pair]]:
    return (combinations(tags, 2) for tags in articles if tags)


def _with_partners(articles: list[list[int]]) -> Iterable[Iterable[tuple[int, int]]]:
    """Each tag of each article, with the number of others that it has there."""
    return (zip(tags, repeat(len(tags) - 1)) for tags in articles if tags)


def _net[T](gained: Iterable[Iterable[T]], lost: Iterable[Iterable[T]]) -> Counter[T]:
    """How much more often each item was gained than lost, where the two differ."""
    counts = Counter(chain.from_iterable(gained))
    for item, count in Counter(chain.from_iterable(lost)).items():
        counts[item] -= count
        if not counts[item]:
            del counts[item]
    return counts
