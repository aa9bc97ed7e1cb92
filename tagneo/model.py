"""The records that the layers pass each other."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from tagneo.messages import Note
from tagneo.names import key_of

MAX_TAG_BYTES = 1_000


class Article(NamedTuple):
    """An article as its source gave it.

    `None` means that the source has no such field, so what is stored stays; an empty value blanks
    it. `published` is a day, as YYYY-MM-DD. `kinds` maps some of `tags` to person, place and so on.
    """

    id: str
    tags: tuple[str, ...] | None = None
    published: str | None = None
    title: str | None = None
    section: str | None = None
    url: str | None = None
    kinds: Mapping[str, str] = MappingProxyType({})

    def updated_by(self, later: Article) -> Article:
        """Of two rows with one id the later wins, but what it lacks comes from the earlier."""
        given = {name: value for name, value in later._asdict().items() if value is not None}
        return self._replace(**given)._replace(kinds={**self.kinds, **later.kinds})

    def joined_with(self, later: Article) -> Article:
        """Two parts of an export with a row per tag: the tags add up, and no field is blanked."""
        tags = tuple(dict.fromkeys([*(self.tags or ()), *(later.tags or ())]))
        given = {name: value for name, value in later._asdict().items() if value}
        return self._replace(**given)._replace(tags=tags, kinds={**self.kinds, **later.kinds})


class SourceTag(NamedTuple):
    """A tag as its source identifies it. Ids and slugs mean something within one `system` only."""

    name: str
    system: str  # such as "WordPress", or the host of the tag's address
    id: str = ""
    slug: str = ""
    url: str = ""
    assumed: bool = False  # the address may be that of a whole vocabulary, and not of this tag


class Rejection(NamedTuple):
    """A row that could not go in. `place` is "line 12", or "item 3" where lines mean nothing."""

    source: str
    place: str
    reason: str

    def __str__(self) -> str:
        return f"{self.source}, {self.place}: {self.reason}"


@dataclass(frozen=True)
class Layout:
    """How a portal's tables are written, as far as its imports have shown."""

    row_per: str | None = None  # "article" or "tag"
    separator: str | None = None
    evidence: int = 0  # the most rows of one file that showed those two
    columns: dict[str, list[str]] = field(default_factory=dict)  # headings by field, best first
    passed_over: list[str] = field(default_factory=list)  # headings that were there and not read
    date_orders: dict[str, str] = field(default_factory=dict)  # by folded heading
    encoding: str | None = None
    blank: str | None = None  # a word that stands for a missing value, such as NULL


@dataclass
class Reading:
    """What one file held, and how it was understood (its columns and separator, say).

    `withdrawn` has the ids of the items that the source marks as not published. `repeats` has
    the earlier and the later version wherever an id came twice.
    """

    source: str
    format: str
    articles: list[Article] = field(default_factory=list)
    rejected: list[Rejection] = field(default_factory=list)
    skipped: int = 0
    understood: dict[str, str] = field(default_factory=dict)
    withdrawn: list[str] = field(default_factory=list)
    source_tags: dict[str, tuple[SourceTag, ...]] = field(default_factory=dict)  # by article id
    repeats: list[tuple[Article, Article]] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)  # what the user should know about the file
    total: int = 0  # the items on all pages, if the source is paged and says so
    next_page: str = ""  # the address at which a paged feed goes on
    # The rest is for tables only.
    row_per_tag: bool = False
    new_columns: dict[str, str] = field(default_factory=dict)  # unfamiliar "id" or "tags" headings
    layout: Layout | None = None  # what the portal knows once it has read the import's tables


COUNTS = ("added", "updated", "unchanged", "removed", "skipped", "rejected")
"""What an import can do with an article."""


@dataclass(frozen=True)
class Address:
    """Where a Neo4j server is, and how to sign in."""

    uri: str
    user: str = "neo4j"
    password: str = field(default="", repr=False)
    database: str | None = None


class OwnTopic(NamedTuple):
    """A topic of a user's own vocabulary. `parent` is a code, and `labels` are its other names."""

    code: str
    name: str
    parent: str = ""
    labels: tuple[str, ...] = ()


class TagRecord(NamedTuple):
    """A stored tag. `kind` is person, place and so on, where the source said."""

    key: str
    name: str
    kind: str
    articles: int
    degree: int
    strength: int


@dataclass(frozen=True)
class Selection:
    """Some of a portal's articles. Both days are included; `days` counts back from today."""

    since: date | None = None
    until: date | None = None
    days: int | None = None
    section: str | None = None

    @property
    def first_day(self) -> date | None:
        """The first day selected, if there is one. `days` count back from today."""
        return date.today() - timedelta(self.days - 1) if self.days else self.since

    def __str__(self) -> str:
        parts = [
            self.section and f"section {self.section}",
            self.days and f"last {self.days} days",
            self.since and f"since {self.since}",
            self.until and f"until {self.until}",
        ]
        return ", ".join(part for part in parts if part)


class DecisionKind(StrEnum):
    """The kinds of decision, as what each says of `tag` and `other`."""

    SECTION = "section"  # tag marks a part of the site
    MERGE = "merge"  # tag is absorbed by other
    SPELL = "spell"  # tag is shown in exactly this spelling
    IGNORE = "ignore"  # tag is left out
    IGNORE_PATTERN = "ignore-pattern"  # tags that match this shell-style pattern are left out
    DISTINCT = "distinct"  # tag and other are not duplicates
    PIN = "pin"  # other is the parent of tag; with no other, tag is a root
    FORBID = "forbid"  # other is not the parent of tag
    MATCH = "match"  # tag is the same as other, in other_portal
    MISMATCH = "mismatch"  # tag is not the same as other, in other_portal
    TOPIC = "topic"  # other is the code of tag's standard topic; with no other, it has none
    KIND = "kind"  # other is tag's kind, such as person


@dataclass(frozen=True, order=True)
class Decision:
    """What a person decided about a tag. It keeps the names as typed, and outlives the tags."""

    kind: DecisionKind
    tag: str
    other: str = ""
    other_portal: str = ""

    @property
    def key(self) -> str:
        return key_of(self.tag)

    @property
    def other_key(self) -> str:
        return key_of(self.other)

    @property
    def other_is_own_tag(self) -> bool:
        """Whether `other` names a tag of this portal, and so follows its merges."""
        return not self.other_portal and self.kind not in (DecisionKind.TOPIC, DecisionKind.KIND)

    @property
    def identity(self) -> tuple[str, str, str, str]:
        """Equal for two decisions that say the same thing."""
        return self.kind, self.key, self.other_key, self.other_portal
