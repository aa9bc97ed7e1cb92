"""What a portal's rules and accepted edits mean for the tags that a site has now."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from tagneo.cms.wordpress_tags import SitePost, SiteTag
from tagneo.model import Article
from tagneo.names import key_of, tidy
from tagneo.services.merged_tags import keeper_rank
from tagneo.services.tag_identity import KnownTag
from tagneo.tag_edits import EditKind, TagEdit
from tagneo.tag_rules import Rules

WORDPRESS = "WordPress"  # the system of a site's tags, as opposed to its categories


@dataclass(frozen=True)
class CleanUp:
    """What a portal has decided, and what it knows of its source.

    Attributes:
        uses: How often articles have each tag as it was written, by key.
        articles: The articles that `edits` name, by id.
    """

    rules: Rules
    known: Sequence[KnownTag]
    uses: Counter[str]
    edits: Sequence[TagEdit]
    articles: Mapping[str, Article]


@dataclass
class PushPlan:
    """Changes by the site's ids. A tag that is yet to be made has a negative id.

    Attributes:
        merges: The tag that takes the place of each absorbed one.
        renames: The new name of each tag that gets one.
        deletions: The tags to take off every post.
        additions: The tags to add, by post.
        removals: The tags to take off, by post.
        edits: The accepted edits that the plan carries out.
        in_menus: The tags that are not deleted, since their menu entries would go with them.
    """

    tags: dict[int, SiteTag]
    merges: dict[int, int] = field(default_factory=dict)
    renames: dict[int, str] = field(default_factory=dict)
    deletions: set[int] = field(default_factory=set)
    additions: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    removals: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    edits: list[TagEdit] = field(default_factory=list)
    in_menus: set[int] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    @property
    def leaving(self) -> set[int]:
        """The tags that no post is to have."""
        return self.merges.keys() | self.deletions

    def corrected(self, post: SitePost) -> list[int]:
        """The ids of the tags that a post is to have."""
        removed = self.removals.get(post.id, ())
        kept = (id for id in post.tags if id not in self.deletions and id not in removed)
        merged = (self.merges.get(id, id) for id in kept)
        return list(dict.fromkeys([*merged, *self.additions.get(post.id, ())]))

    def keep_only(self, in_use: set[int]) -> None:
        """Drop the merges and deletions of all other tags."""
        self.merges = {id: keeper for id, keeper in self.merges.items() if id in in_use}
        self.deletions &= in_use

    def replace_placeholder(self, placeholder: int, made: SiteTag) -> None:
        """Put a tag that was just made on the site in the place of its stand-in."""
        del self.tags[placeholder]
        self.tags[made.id] = made
        for ids in self.additions.values():
            ids[:] = [made.id if id == placeholder else id for id in ids]


class PushPlanner:
    """Makes the plan. `pushed_names` has the name that an earlier push gave each tag, by id."""

    def __init__(
        self, clean_up: CleanUp, tags: Mapping[int, SiteTag], pushed_names: Mapping[int, str]
    ) -> None:
        self._clean_up, self._rules, self._pushed_names = clean_up, clean_up.rules, pushed_names
        self._plan = PushPlan(dict(tags))
        self._known = _known_as(tags.values(), clean_up.known)
        # Each tag's key in the portal. One that the portal has not seen goes by its name.
        self._keys = {id: key_of(tag.name) for id, tag in tags.items()}
        self._keys |= {id: key_of(entry.tag) for id, entry in self._known.items()}
        self._groups: dict[str, list[SiteTag]] = defaultdict(list)
        self._own: dict[str, list[SiteTag]] = defaultdict(list)
        for id, key in self._keys.items():
            self._groups[self._rules.target(key)].append(tags[id])
            self._own[key].append(tags[id])
        self._keepers: dict[str, int] = {}

    def plan(self, posts: Mapping[int, SitePost]) -> PushPlan:
        """`posts` has those that accepted edits name."""
        for edit in self._clean_up.edits:
            if edit.change is EditKind.DELETE:
                tags = self._standing_for(edit.key)
                if not any(map(self._was_renamed_on_site, tags)):
                    self._plan.deletions.update(tag.id for tag in tags)
                    self._plan.edits.append(edit)
        for target, tags in self._groups.items():
            if tags := [tag for tag in tags if tag.id not in self._plan.deletions]:
                self._plan_group(target, tags)
        self._plan_post_edits(posts)
        return self._plan

    def _plan_group(self, target: str, tags: list[SiteTag]) -> None:
        """Plan for the site's tags that are one tag in the portal."""
        imported = {t.id for t in tags if t.id in self._known and not self._known[t.id].gone}

        def rank(tag: SiteTag) -> tuple[object, ...]:
            key = self._keys[tag.id]
            uses = self._clean_up.uses[key] if tag.id in imported or not imported else 0
            return keeper_rank(key, tag.name, tag.slug, target, uses)

        keeper, *others = sorted(tags, key=rank)
        self._keepers[target] = keeper.id
        for tag in others:
            # A namesake of the keeper stays: no rule is about it.
            if self._keys[tag.id] != target and not self._was_renamed_on_site(tag):
                self._plan.merges[tag.id] = keeper.id
        name = self._rules.spelling(target)
        if not name and target not in (self._keys[keeper.id], key_of(keeper.name)):
            name = self._rules.typed_name(target)
        # A name is pushed once, so that an editor can still change it on the site.
        is_new = name not in (tidy(keeper.name), self._pushed_names.get(keeper.id))
        if name and is_new and not self._was_renamed_on_site(keeper):
            self._plan.renames[keeper.id] = name

    def _plan_post_edits(self, posts: Mapping[int, SitePost]) -> None:
        strangers = set()
        for edit in self._clean_up.edits:
            if not (article := self._clean_up.articles.get(edit.article)):
                continue
            post = posts.get(post_id(edit) or 0)
            if not post or not _is_same(post, article):
                strangers.add(edit.article)
                continue
            if edit.change is EditKind.REMOVE:
                self._plan.removals[post.id].update(tag.id for tag in self._standing_for(edit.key))
            elif not self._is_deleted(target := self._rules.target(edit.key)):
                self._plan.additions[post.id].append(self._tag_to_add(target, edit))
            self._plan.edits.append(edit)
        if strangers:
            self._plan.notes.append(
                f"Accepted edits are left out for {len(strangers):,} of the articles, such as"
                f" “{min(strangers)}”: the site has no post with that id and title or address."
            )

    def _standing_for(self, key: str) -> list[SiteTag]:
        """The site's tags that have this key in the portal, or are merged into it."""
        return self._groups.get(key) or self._own.get(key, [])

    def _is_deleted(self, target: str) -> bool:
        return target in self._groups and target not in self._keepers

    def _tag_to_add(self, target: str, edit: TagEdit) -> int:
        if target not in self._keepers:
            name = edit.tag if target == edit.key else self._rules.typed_name(target)
            self._keepers[target] = placeholder = -len(self._plan.tags) - 1
            self._plan.tags[placeholder] = SiteTag(placeholder, name)
        return self._keepers[target]

    def _was_renamed_on_site(self, tag: SiteTag) -> bool:
        """Such a tag may have another meaning by now, so it is left alone, with a note."""
        if not (entry := self._known.get(tag.id)):
            return False
        expected = entry.name, self._pushed_names.get(tag.id, ""), entry.tag
        target = self._rules.target(self._keys[tag.id])
        if key_of(tag.name) in (*map(key_of, expected), target):
            return False
        self._plan.notes.append(
            f"“{entry.name}” is left alone, since the site has renamed it to “{tag.name}”."
            " Import the site again first."
        )
        return True


def is_other_taxonomy(entry: KnownTag) -> bool:
    """Whether a tag is a category or the like in WordPress, which a push leaves alone."""
    return entry.system.startswith(f"{WORDPRESS} ")


def post_id(edit: TagEdit) -> int | None:
    """The id of the edit's article, if a post could have it."""
    is_number = edit.article.isascii() and edit.article.isdecimal() and len(edit.article) < 19
    return int(edit.article) if is_number else None


def _is_same(post: SitePost, article: Article) -> bool:
    """An id proves little: the portal's may come from a file that numbers its rows."""
    title = key_of(article.title or "")
    return post.link == article.url or bool(title and title == key_of(post.title))


def _known_as(tags: Iterable[SiteTag], known: Iterable[KnownTag]) -> dict[int, KnownTag]:
    """What the portal remembers of each tag. Two of id, slug and name must agree."""
    remembered = {
        pair: entry
        for entry in known
        if entry.system == WORDPRESS
        for pair in _identifying_pairs(entry.id, entry.slug, entry.name)
    }
    found = {}
    for tag in tags:
        pairs = _identifying_pairs(str(tag.id), tag.slug, tag.name)
        if entry := next(filter(None, map(remembered.get, pairs)), None):
            found[tag.id] = entry
    return found


def _identifying_pairs(id: str, slug: str, name: str) -> list[tuple[str | None, ...]]:
    return [(id, slug, None), (id, None, key_of(name)), (None, slug, key_of(name))]
