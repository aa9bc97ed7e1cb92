"""`portal.topics`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tagneo.accessors.arguments import Names, flattened
from tagneo.accessors.notes import as_frame
from tagneo.services import topics
from tagneo.services.selection import Day
from tagneo.store.portal import PortalStore

if TYPE_CHECKING:
    import pandas as pd

    from tagneo.readers.sources import Origin


class Topics:
    """A portal's standard topics. Call it, as `portal.topics()`, for the archive by topic."""

    def __init__(self, store: PortalStore) -> None:
        self._store = store

    def __call__(
        self,
        topic: str | None = None,
        *,
        depth: int = 1,
        since: Day | None = None,
        until: Day | None = None,
        section: str | None = None,
    ) -> pd.DataFrame:
        """Count the articles under each topic. An article counts under all topics of its tags.

        Parameters:
            topic: The name or code of a topic, to show it and its subtopics, not the top level.
            depth: How many levels to show.
            since: Count only the articles from this day on.
            until: Count only the articles up to and including this day.
            section: Count only the articles in this section.

        Returns:
            A row per topic, the largest first and each followed by its subtopics: `topic`, `code`,
            `level`, `articles`, `share` (of the articles counted), `tags` and `leading_tags`.
        """
        return as_frame(
            topics.archive_by_topic(
                self._store, topic, depth=depth, since=since, until=until, section=section
            )
        )

    def tags(self, topic: str | None = None, *, kind: str | None = None) -> pd.DataFrame:
        """List the tags with their kinds and topics.

        Parameters:
            topic: Only the tags in or below the topic with this name or code.
            kind: Only the tags of this kind: "subject", "place", "person", "organisation",
                "format", "event", "work" or "group".

        Returns:
            A row per tag, the most used first: `tag`, `articles`, `kind`, `topic`, `code`,
            `top_topic`, `top_code`, `confidence` (in the top-level topic) and `corrected`. Places,
            formats and tags that say too little have no topic.
        """
        return as_frame(topics.tags_by_topic(self._store, topic, kind=kind))

    def set(self, *tags: Names, topic: str | None = None, kind: str | None = None) -> None:
        """Correct some tags. Corrections last through imports and merges, and are in backups.

        Parameters:
            tags: The tags' names, in any letter case.
            topic: The name or code of the right topic, or "none".
            kind: The right kind.
        """
        topics.set_tags(self._store, *flattened(tags), topic=topic, kind=kind)

    def unset(self, *tags: Names) -> None:
        """Forget the corrections of some tags.

        Parameters:
            tags: The tags' names, in any letter case.
        """
        topics.unset_tags(self._store, *flattened(tags))

    def corrections(self) -> pd.DataFrame:
        """List the corrections.

        Returns:
            A row per corrected tag: `tag`, `kind`, `topic` and `code`.
        """
        return as_frame(topics.list_corrections(self._store))

    def use(self, vocabulary: Origin | None, *, encoding: str = "utf-8") -> int:
        """Map the tags to a vocabulary of your own from now on.

        Parameters:
            vocabulary: A SKOS file, or a table with the column `topic` and any of `parent`, `code`
                and `synonyms`. None goes back to the IPTC Media Topics.
            encoding: The file's encoding.

        Returns:
            The number of topics.
        """
        return topics.use_vocabulary(self._store, vocabulary, encoding)

    def vocabulary(self) -> pd.DataFrame:
        """List the topics that tags can have.

        Returns:
            A row per topic: `topic`, `code` and `parent` (a code).
        """
        return as_frame(topics.list_vocabulary(self._store))
