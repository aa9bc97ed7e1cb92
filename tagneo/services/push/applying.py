"""Carrying out a plan. Each step is journalled first, and can be taken twice without harm."""

from collections.abc import Callable

from tagneo.cms.wordpress_tags import SitePost, SiteTag, TaggedSite
from tagneo.progress import working
from tagneo.services.push.journal import PostChange, PushRecord
from tagneo.services.push.plan import PushPlan, post_id
from tagneo.services.push.writing import SiteWriter, paragraphs


class Pusher(SiteWriter):
    """Applies a plan to a site. `save` stores the journal that `record` is a part of."""

    def __init__(
        self, site: TaggedSite, plan: PushPlan, record: PushRecord, save: Callable[[], None]
    ) -> None:
        super().__init__(site)
        self._plan, self._record, self._save = plan, record, save
        self._maybe_written = set(record.posts)  # by an interrupted run, or by this one
        self._failed_posts: set[int] = set()

    def run(self, posts: list[SitePost]) -> None:
        """Carry out the plan, recording each change before it is made."""
        self._create_tags()
        self._record.add(self._plan, posts)
        self._save()
        for id, name in self._plan.renames.items():
            self._rename(id, name)
        with working("Changing posts", len(posts)) as advance:
            for post in posts:
                self._retag(post)
                advance(1)
        # Writers may have used the old tags meanwhile.
        for post in list(self.site.posts("tags", self._plan.leaving)):
            if post.id not in self._failed_posts:
                self._retag(post)
        if all(self.site.post_types.values()):
            retiring = sorted(self._plan.leaving - self._plan.in_menus)
            with working("Deleting tags", len(retiring)) as advance:
                for id in retiring:
                    self._retire(id)
                    advance(1)
        failed = self._failed_posts
        self._record.edits = [
            edit.identity
            for edit in self._plan.edits
            if (post_id(edit) not in failed if edit.article else not self.failures)
        ]

    def _create_tags(self) -> None:
        if new := [tag for tag in self._plan.tags.values() if tag.id < 0]:
            self._record.created += [tag.name for tag in new]
            self._save()
        for tag in new:
            with self.counted():
                self._plan.replace_placeholder(tag.id, self.site.create_tag(name=tag.name))

    def _rename(self, id: int, name: str) -> None:
        planned = self._plan.tags[id]
        with self.attempt(f"“{planned.name}” was not renamed"):
            if (tag := self.site.tag(id)) and tag.name == planned.name:
                self._update(tag, name=name)
                return
        # A plug-in can fail after the name has been stored.
        if not (tag := self.site.tag(id)) or tag.name != name:
            del self._record.renames[id]

    def _update(self, tag: SiteTag, **fields: str) -> SiteTag:
        with self.counted():
            updated = self.site.update_tag(tag.id, **fields)
        if not _includes(updated, tag, markup=True):
            self._plan.notes.append(
                f"WordPress removed HTML from the description of “{updated.name}”, as it does"
                f" whenever a tag is saved. It was: {tag.description}"
            )
        return updated

    def _retag(self, post: SitePost) -> None:
        writes = self.writes
        if not self.retag(post.route, post.id, self._journalled_tags):
            self._failed_posts.add(post.id)
        elif self.writes == writes and post.id not in self._maybe_written:
            self._record.posts.pop(post.id, None)  # someone else got there first
        self._maybe_written.add(post.id)

    def _journalled_tags(self, post: SitePost) -> list[int] | None:
        """The post's new tags, or None if the journal had to be told of the change first."""
        tags = self._plan.corrected(post)
        change, recorded = PostChange.of(post, tags), self._record.posts.get(post.id)
        if change and recorded and post.id in self._maybe_written:
            change = change.after(recorded)
        if change is None or change == recorded:
            return tags
        self._record.posts[post.id] = change
        self._save()
        return None

    def _retire(self, id: int) -> None:
        """Delete a tag that the posts have left, once its description is safe."""
        name = self._plan.tags[id].name
        with self.attempt(f"“{name}” was not deleted"):
            if not (tag := self.site.tag(id)):
                return
            if _identity(tag) != _identity(self._record.tags[id]):
                self._record.tags[id] = tag
                self._save()
            if id in self._plan.deletions and tag.description:
                self._plan.notes.append(f"“{name}” stays, on no post, since it has a description.")
            elif tag.description and not self._copy_description(tag, self._plan.merges[id]):
                self.failures.append(
                    f"“{name}” was not deleted: WordPress would not copy all of its description."
                    " Move that by hand."
                )
            elif not self.delete_if_unused(id, tag.description):
                self.failures.append(f"“{name}” was not deleted: it is still in use.")

    def _copy_description(self, tag: SiteTag, keeper_id: int) -> bool:
        """Add the tag's description to the keeper's, and say whether all of it is there."""
        if not (keeper := self.site.tag(keeper_id)):
            return False
        if not _includes(keeper, tag, markup=False):
            text = "\n\n".join(filter(None, [keeper.description, tag.description]))
            written = self._record.descriptions.setdefault(keeper_id, [])
            written += [text] if written else [keeper.description, text]
            self._save()
            keeper = self._update(keeper, description=text)
        return _includes(keeper, tag, markup=True)


def _identity(tag: SiteTag) -> tuple[object, ...]:
    """All that an undo needs to make the tag again."""
    return tag.name, tag.slug, tag.description, tag.meta


def _includes(keeper: SiteTag, tag: SiteTag, *, markup: bool) -> bool:
    own = paragraphs(keeper.description, markup=markup)
    return all(part in own for part in paragraphs(tag.description, markup=markup))
