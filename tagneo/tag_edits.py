"""Changes to articles' tags that an editor has accepted or rejected, for the CMS to carry out."""

from enum import StrEnum
from typing import NamedTuple

from tagneo.names import key_of


class EditKind(StrEnum):
    """Whether an edit adds a tag to an article, removes it from one, or deletes it everywhere."""

    ADD = "add"  # the tag, to one article
    REMOVE = "remove"  # the tag, from one article
    DELETE = "delete"  # the tag, from every article and from the CMS


class TagEdit(NamedTuple):
    """An editor's answer to one change. `article` is an id, or empty for a deletion.

    `marked` is when the answer was stored, so that a change accepted anew is pushed anew.
    """

    change: EditKind
    tag: str
    article: str = ""
    accepted: bool = True
    marked: str = ""

    @property
    def key(self) -> str:
        return key_of(self.tag)

    @property
    def subject(self) -> tuple[str, str]:
        """A portal holds one answer for each subject."""
        return self.key, self.article

    @property
    def identity(self) -> str:
        """A text that tells this edit from all others, and from a later marking of it."""
        return " ".join([self.marked, self.article, self.key])
