"""Putting back what a push changed, and keeping what people have changed since."""

from collections.abc import Callable
from functools import partial

from tagneo.cms.wordpress_tags import SitePost, SiteTag, TaggedSite
from tagneo.names import key_of, tidy
from tagneo.progress import working
from tagneo.services.push.journal import PostChange, PushRecord, SiteJournal
from tagneo.services.push.writing import SiteWriter, paragraphs


class PushUndoer(SiteWriter):
    """Reverses one push. Each step can be taken twice. `save` stores the journal."""

    def __init__(
        self, site: TaggedSite, journal: SiteJournal, record: PushRecord, save: Callable[[], None]
    ) -> None:
        super().__init__(site)
        self._journal, self._record, self._save = journal, record, save
        self._tags = site.tags()
        self.notes: list[str] = []

    def run(self) -> None:
        """Put back the names, the deleted tags and the posts' tags."""
        record = self._record
        for id, name in record.renames.items():
            self._restore_name(record.tags[id], name)
        deleted = [*record.merges, *record.deletions]
        with working("Restoring tags", len(deleted)) as advance:
            for id in deleted:
                self._restore_tag(record.tags[id])
                advance(1)
        self._save()
        for id, (old, *written) in record.descriptions.items():
            self._restore_description(id, old, written)
        with working("Changing posts", len(record.posts)) as advance:
            for id, change in record.posts.items():
                self.retag(change.route, id, partial(self._old_tags, change))
                advance(1)
        created = set(map(key_of, record.created))
        for tag in self._tags.values():
            if key_of(tag.name) in created and not self.delete_if_unused(tag.id, description=""):
                self.notes.append(f"The new tag “{tag.name}” stays, since others have used it.")

    def _now(self, id: int) -> SiteTag | None:
        return self._tags.get(self._journal.current_id(id))

    def _restore_name(self, old: SiteTag, pushed: str) -> None:
        if not (tag := self._now(old.id)) or tag.name == old.name:
            return
        if tidy(tag.name) == pushed:
            self.site.update_tag(tag.id, name=old.name)
        else:
            self.notes.append(f"“{tag.name}” keeps that name, which it was given after the push.")

    def _restore_tag(self, old: SiteTag) -> None:
        if self._now(old.id):
            return
        # An interrupted undo may have made it again, or a writer who typed its name.
        same = (tag for tag in self._tags.values() if tag.slug == old.slug)
        tag = next((tag for tag in same if key_of(tag.name) == key_of(old.name)), None)
        tag = tag or self.site.create_tag(
            name=old.name, slug=old.slug, description=old.description, meta=old.meta
        )
        if old.description and not tag.description:
            tag = self.site.update_tag(tag.id, description=old.description)
        if tag.slug != old.slug:
            self.notes.append(f"“{tag.name}” has the slug {tag.slug}, since {old.slug} is taken.")
        self._tags[tag.id] = tag
        self._journal.recreated[self._journal.current_id(old.id)] = tag.id

    def _restore_description(self, id: int, old: str, written: list[str]) -> None:
        if not (tag := self._now(id)) or tag.description == old:
            return
        text = partial(paragraphs, markup=False)
        if text(tag.description) in map(text, written):
            self.site.update_tag(tag.id, description=old)
        elif text(tag.description) != text(old):
            self.notes.append(
                f"“{tag.name}” keeps its description, which was edited after the push."
            )

    def _old_tags(self, change: PostChange, post: SitePost) -> list[int]:
        """An absorbed tag comes back only if the post still has the one that replaced it."""
        current_id, merges = self._journal.current_id, self._record.merges
        added = set(map(current_id, change.added))
        back = [
            tag.id
            for id in change.removed
            if (tag := self._now(id)) and (id not in merges or current_id(merges[id]) in post.tags)
        ]
        return list(dict.fromkeys([*(id for id in post.tags if id not in added), *back]))
