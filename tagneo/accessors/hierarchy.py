"""`portal.hierarchy`: the tree of topics that a portal's tagging implies."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tagneo.accessors.arguments import Names, PortalLike, flattened, store_if_portal
from tagneo.accessors.notes import as_frame, logged
from tagneo.analysis.hierarchy.settings import Method, Settings
from tagneo.services import hierarchy
from tagneo.services.hierarchy.measures import MIN_PAIRS
from tagneo.store.portal import PortalStore

if TYPE_CHECKING:
    import pandas as pd

    from tagneo.analysis.hierarchy.grading import Grade
    from tagneo.analysis.hierarchy.shape import Shape
    from tagneo.readers.sources import Origin


class Hierarchy:
    """A portal's stored hierarchy.

    The methods that read it build it if there is none, and log a note if it is stale.
    """

    def __init__(self, store: PortalStore) -> None:
        self._store = store

    def build(
        self, method: str = Method.PATHS, min_pair: int = 1, cliques: bool = True
    ) -> hierarchy.BuildSummary:
        """Find the hierarchy that the tagging implies, and store it in place of the last one.

        Parameters:
            method: "paths", or a published method: "b2013", "b2016", "heymann" or "pietrasik".
            min_pair: Ignore pairs of tags that share fewer articles. `filters` helps to choose.
            cliques: Treat tags that are on exactly the same articles as one tag.

        Returns:
            The numbers of `tags`, `links` and `trees`, how many tags `changed` their parent, and
            what was `removed` before the method ran.
        """
        return logged(hierarchy.build(self._store, method, min_pair, cliques))

    @property
    def settings(self) -> Settings | None:
        """The `method`, `min_pair` and `cliques` of the last build, or None if there was none."""
        return hierarchy.last_settings(self._store)

    @property
    def stale(self) -> bool:
        """Whether the portal has changed since its hierarchy was built."""
        return hierarchy.is_stale(self._store)

    def links(self) -> pd.DataFrame:
        """List the hierarchy's links, the most used child first.

        Returns:
            `parent`, `child`, the link's `confidence` and chief `reason`, the `share` of the
            child's articles that have or imply the parent, and the child's `articles`.
        """
        return as_frame(hierarchy.links(self._store))

    def show(self, tag: str | None = None) -> pd.DataFrame:
        """List the tags as an outline: each is followed by its branch, the most used first.

        Parameters:
            tag: List only this tag, its ancestors and its branch.

        Returns:
            `tag`, `parent`, `depth` (0 at the top), `articles`, the number of tags `below` it,
            the `taggings` of its whole branch, and its link's `confidence` and `reason`.
        """
        return as_frame(hierarchy.show(self._store, tag))

    def explain(self, tag: str) -> hierarchy.Explanation:
        """Say why a tag is where it is, and which other parents came close.

        Parameters:
            tag: The tag's name, in any letter case.

        Returns:
            Its `path` from the top, the reason as a sentence (`because`), and a table of the
            `candidates` for its parent.
        """
        return logged(hierarchy.explain(self._store, tag))

    def diff(self) -> pd.DataFrame:
        """List the tags whose place the last build or pin changed, the largest branch first.

        Returns:
            `tag`, the `change` (moved, attached, detached, added or removed), `was_under`,
            `now_under`, and the number of tags `below` it.
        """
        return as_frame(hierarchy.diff(self._store))

    def describe(self, counts: Origin | PortalLike | None = None, encoding: str = "utf-8") -> Shape:
        """Measure the hierarchy's shape, without the tags that were left out of the build.

        Parameters:
            counts: A table of tag and count, or another portal, for the inversion ratio.
            encoding: The text encoding of that table's file.

        Returns:
            The figures for size, fragmentation, depth and balance in docs/hierarchy.md.
        """
        return logged(hierarchy.describe(self._store, store_if_portal(counts), encoding))

    def grade(self, taxonomy: Origin, encoding: str = "utf-8") -> Grade:
        """Score the hierarchy against a known one, on the tags that both have.

        Parameters:
            taxonomy: A table of `parent` and `child` (a file or a DataFrame), or a SKOS file.
            encoding: The text encoding of the file.

        Returns:
            The `precision`, `recall` and `f1` of the (ancestor, descendant) pairs, and the
            number of links with each of the `verdicts`.
        """
        return logged(hierarchy.grade(self._store, taxonomy, encoding))

    def verdicts(self, taxonomy: Origin, encoding: str = "utf-8") -> pd.DataFrame:
        """Judge each link against a known hierarchy.

        Parameters:
            taxonomy: A table of `parent` and `child` (a file or a DataFrame), or a SKOS file.
            encoding: The text encoding of the file.

        Returns:
            `parent`, `child` and `verdict`: exact, acceptable, inverted, unrelated or missing.
        """
        return as_frame(hierarchy.verdicts(self._store, taxonomy, encoding))

    def filters(self, min_pairs: Iterable[int] = MIN_PAIRS) -> pd.DataFrame:
        """Show how much of the tagging a build would use at each value of `min_pair`.

        Parameters:
            min_pairs: The values to try.

        Returns:
            For each `min_pair`, the `tags`, `pairs` and `articles` left, and what was removed.
        """
        return as_frame(hierarchy.filters(self._store, min_pairs))

    def pin(self, tag: str, parent: str | None) -> None:
        """Fix a tag's parent, now and in every later build. Its branch moves with it.

        Parameters:
            tag: The tag to place.
            parent: Its parent, or None to keep it at the top.
        """
        hierarchy.pin(self._store, tag, parent)

    def forbid(self, tag: str, parent: str) -> None:
        """Keep a tag from going directly under another, now and in every later build.

        Parameters:
            tag: The tag, which takes its next best parent if it has to move.
            parent: The parent that it must not have.
        """
        hierarchy.forbid(self._store, tag, parent)

    def pin_table(self, table: Origin, encoding: str = "utf-8") -> int:
        """Pin many tags at once. If any row is faulty, nothing is changed.

        Parameters:
            table: A file or a DataFrame with `parent`, `child` and optionally `ruling`, which is
                "pin" or "forbid". An empty parent pins the child at the top.
            encoding: The text encoding of the file.

        Returns:
            The number of pins that were saved.
        """
        return hierarchy.pin_table(self._store, table, encoding)

    def unpin(self, tag: str, parent: str | None = None) -> None:
        """Undo `pin` and `forbid` for a tag.

        Parameters:
            tag: The tag that was pinned.
            parent: Undo only the decision that names this parent.
        """
        hierarchy.unpin(self._store, tag, parent)

    def pins(self) -> pd.DataFrame:
        """List the parents that are fixed or forbidden, as a table that `pin_table` can read.

        Returns:
            `parent`, `child`, `ruling` ("pin" or "forbid"), and the `problem` if it has no effect.
        """
        return as_frame(hierarchy.list_pins(self._store))

    def add_heading(self, heading: str, *tags: Names) -> None:
        """Put tags under a heading of your own in the menu of `export("navigation")`.

        Parameters:
            heading: Its title, which need not be a tag. It is made if it is new.
            tags: Each goes there with its branch, and leaves any other heading.
        """
        hierarchy.add_heading(self._store, heading, flattened(tags))

    def remove_heading(self, heading: str) -> None:
        """Undo `add_heading`.

        Parameters:
            heading: Its title, in any letter case.
        """
        hierarchy.remove_heading(self._store, heading)

    def headings(self) -> pd.DataFrame:
        """List your own headings in the menu.

        Returns:
            A row for each `heading` and `tag`.
        """
        return as_frame(hierarchy.list_headings(self._store))
