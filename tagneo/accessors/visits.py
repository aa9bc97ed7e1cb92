"""`portal.visits`."""

from typing import Any

import pandas as pd

from tagneo.accessors.notes import as_frame, logged
from tagneo.analysis.transitions.evaluation import Evaluation
from tagneo.readers.sources import Origin
from tagneo.services import visits
from tagneo.services.visit_import import import_visits
from tagneo.services.visit_import.summary import VisitSummary
from tagneo.store.portal import PortalStore


class Visits:
    """A portal's page views. A slice sees those of its own articles."""

    def __init__(self, store: PortalStore) -> None:
        self._store = store

    def exist(self) -> bool:
        """Whether any page views have been imported."""
        return visits.has_visits(self._store)

    def import_(
        self,
        *origins: Origin,
        timeout: float | None = None,
        source: str | None = None,
        part: str | None = None,
        **options: Any,
    ) -> VisitSummary:
        """Count the views and moves in logs and analytics exports. No view ever counts twice.

        Parameters:
            origins: Files, folders or DataFrames.
            timeout: The minutes after which a pause ends a visit, in place of the session or
                30 minutes.
            source: What measured the views, if the files do not show it. Different sources
                describe the same readers, so they are not added up.
            part: Which readers the totals are of, such as "mobile". Different parts add up.
            options: How to read the files, named as the command's options are: `period`,
                `page_column`, `encoding` and so on.

        Returns:
            What was matched, added and left out, with notes on how the files were combined.
        """
        return logged(
            import_visits(
                self._store, *origins, timeout=timeout, source=source, part=part, **options
            )
        )

    def clear(self) -> None:
        """Delete every view and move, and the record of what was imported."""
        visits.clear(self._store)

    def views(self) -> pd.DataFrame:
        """Each article's page views by day.

        Returns:
            `id`, `day` and `views`, for each article and day that has any.
        """
        return as_frame(visits.views(self._store))

    def moves(self) -> pd.DataFrame:
        """How often readers went from one article straight on to another.

        Returns:
            `from_id`, `to_id` and `moves`, the commonest first. The ids are those of
            `Portal.articles`. A slice has the moves between two of its own articles.
        """
        return as_frame(visits.moves(self._store))

    def audience(self) -> pd.DataFrame:
        """How much each tag is read, and how often its readers read on.

        Returns:
            `tag` (as it is shown), `views`, `views_per_article`, `share_followed` (the share of
            views that another article followed) and `share_same_tag` (the share that another
            article with the same tag followed). The index is the tag's key: its name in lower case.
        """
        return as_frame(visits.audience(self._store)).set_index("key")

    def evaluate(self, train_share: float = 0.8) -> Evaluation:
        """Score every model of `Portal.next` on a fifth of the moves, held out at random.

        Parameters:
            train_share: The share of all moves to learn from: 0.01 to 0.8.

        Returns:
            The `scores` (`model`, `hit_at_5`, `mrr`, `perplexity`), and a `verdict` in words.
        """
        return logged(visits.evaluate(self._store, train_share))
