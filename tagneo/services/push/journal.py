"""The record of a portal's pushes, which is written before each change and read to undo it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from tagneo.cms.wordpress_tags import SitePost, SiteTag
from tagneo.results import Table
from tagneo.services.push.plan import PushPlan
from tagneo.tag_edits import TagEdit

UNDOABLE = 10  # pushes; of older ones the posts are forgotten
PUSHING, PUSHED, UNDOING, EXPIRED = "pushing", "pushed", "undoing", "expired"


@dataclass(frozen=True)
class PostChange:
    """The ids of the tags that a push removed from one post, and added to it."""

    route: str
    published: bool
    removed: list[int]
    added: list[int]

    @classmethod
    def of(cls, post: SitePost, tags: Iterable[int]) -> Self | None:
        """What giving the post these tags would change, if anything."""
        old, new = set(post.tags), set(tags)
        published = post.status == "publish"
        return (
            None if old == new else cls(post.route, published, sorted(old - new), sorted(new - old))
        )

    def after(self, earlier: Self) -> Self:
        """Both changes as one."""
        removed, added = {*earlier.removed, *self.removed}, {*earlier.added, *self.added}
        return replace(self, removed=sorted(removed), added=sorted(added))


@dataclass
class PushRecord:
    """One push. A change that it lists may not have been made yet.

    Attributes:
        tags: The tags that it names, as they were before.
        descriptions: For each tag that was given a description, the old one and then the new ones.
        created: The names of the tags that it made.
        edits: The `TagEdit.identity` of the accepted edits that it carried out.
    """

    started: str
    state: str = PUSHING
    tags: dict[int, SiteTag] = field(default_factory=dict)
    merges: dict[int, int] = field(default_factory=dict)
    renames: dict[int, str] = field(default_factory=dict)
    deletions: list[int] = field(default_factory=list)
    descriptions: dict[int, list[str]] = field(default_factory=dict)
    created: list[str] = field(default_factory=list)
    posts: dict[int, PostChange] = field(default_factory=dict)
    edits: list[str] = field(default_factory=list)

    @classmethod
    def of_json(cls, stored: dict[str, Any]) -> Self:
        fields: dict[str, Any] = {
            name: {int(id): item for id, item in value.items()}
            if isinstance(value, dict)
            else value
            for name, value in stored.items()
        }
        fields["tags"] = {id: SiteTag(**tag) for id, tag in fields["tags"].items()}
        fields["posts"] = {id: PostChange(**post) for id, post in fields["posts"].items()}
        return cls(**fields)

    def add(self, plan: PushPlan, posts: Iterable[SitePost]) -> None:
        """List what the plan would do, beside what an interrupted run of this push has done."""
        self.merges |= plan.merges
        self.renames |= plan.renames
        self.deletions = sorted({*self.deletions, *plan.deletions})
        for post in posts:
            if change := PostChange.of(post, plan.corrected(post)):
                earlier = self.posts.get(post.id)
                self.posts[post.id] = change.after(earlier) if earlier else change
        edited = (id for ids in (*plan.additions.values(), *plan.removals.values()) for id in ids)
        for id in {*plan.leaving, *plan.merges.values(), *plan.renames, *edited}:
            self.tags.setdefault(id, plan.tags[id])

    def table(self) -> Table:
        """A row for each tag that changes, with its number of posts."""
        posts = Counter[tuple[str, int]]()
        unpublished = Counter[tuple[str, int]]()
        for post in self.posts.values():
            keepers = {self.merges.get(id) for id in post.removed}
            changes = [
                *((self._way_off(id), id) for id in post.removed),
                *(("add", id) for id in post.added if id not in keepers),
            ]
            posts.update(changes)
            unpublished.update(() if post.published else changes)
        becomes = {
            **{("merge", id): self._name_after(keeper) for id, keeper in self.merges.items()},
            **{("rename", id): name for id, name in self.renames.items()},
            **{("delete", id): None for id in self.deletions},
        }
        rows = [
            (change, tag.name, tag.slug, becomes.get(key), posts[key], unpublished[key])
            for key in {*becomes, *posts}
            for change, tag in [(key[0], self.tags[key[1]])]
        ]
        order = ["delete", "rename", "merge", "remove", "add"]
        rows.sort(key=lambda row: (order.index(row[0]), -row[4], row[1], row[2]))
        return Table.of_rows(["change", "tag", "slug", "becomes", "posts", "unpublished"], rows)

    def _way_off(self, id: int) -> str:
        return "merge" if id in self.merges else "delete" if id in self.deletions else "remove"

    def _name_after(self, id: int) -> str:
        return self.renames.get(id, self.tags[id].name)


@dataclass
class SiteJournal:
    """All pushes to one site that have not been undone, oldest first.

    Attributes:
        recreated: The new id of each tag that an undo made again, by its old id.
        done_edits: The `TagEdit.identity` of each accepted edit that the site has had.
    """

    pushes: list[PushRecord] = field(default_factory=list)
    recreated: dict[int, int] = field(default_factory=dict)
    done_edits: list[str] = field(default_factory=list)

    @classmethod
    def of_json(cls, stored: dict[str, Any] | None) -> Self:
        if stored is None:
            return cls()
        recreated = {int(old): new for old, new in stored["recreated"].items()}
        return cls(list(map(PushRecord.of_json, stored["pushes"])), recreated, stored["done_edits"])

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def latest(self, *states: str) -> PushRecord | None:
        """The last push, if it is in one of these states."""
        return self.pushes[-1] if self.pushes and self.pushes[-1].state in states else None

    def current_id(self, id: int) -> int:
        """A tag's id now. One that an undo made again has a new id."""
        while id in self.recreated:
            id = self.recreated[id]
        return id

    def pushed_names(self) -> dict[int, str]:
        """The last name that a finished push gave each tag."""
        finished = (push for push in self.pushes if push.state in (PUSHED, EXPIRED))
        return {self.current_id(id): name for p in finished for id, name in p.renames.items()}

    def pending(self, edits: Iterable[TagEdit]) -> list[TagEdit]:
        """The accepted edits that have not been pushed to this site."""
        done = set(self.done_edits)
        return [edit for edit in edits if edit.accepted and edit.identity not in done]

    def finish(self, push: PushRecord) -> None:
        """Mark a push as done, and drop the details of those too old to undo."""
        push.state = PUSHED
        self.done_edits += push.edits
        for old in self.pushes[:-UNDOABLE]:
            old.state, old.posts, old.edits = EXPIRED, {}, []

    def start_undoing(self, push: PushRecord) -> None:
        """Mark a push as being undone, which makes its edits pending again."""
        push.state = UNDOING
        self.done_edits = sorted(set(self.done_edits) - set(push.edits))
