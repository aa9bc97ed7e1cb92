"""The Python API for one portal. Each method documents a service and calls it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Literal

import pandas as pd

from tagneo.accessors.arguments import Names, flattened
from tagneo.accessors.edits import TagEdits
from tagneo.accessors.hierarchy import Hierarchy
from tagneo.accessors.notes import as_frame, logged
from tagneo.accessors.rules import TagRules
from tagneo.accessors.sections import Sections
from tagneo.accessors.topics import Topics
from tagneo.accessors.visits import Visits
from tagneo.analysis.check.limits import DORMANT_DAYS
from tagneo.analysis.missing.suggestions import LIKELY
from tagneo.analysis.network_statistics import Statistics
from tagneo.analysis.recirculation.choices import Grouping
from tagneo.analysis.transitions.choices import Model, Order
from tagneo.analysis.trends import Trends
from tagneo.exports import ExportKind
from tagneo.files import PathLike
from tagneo.matrices import Network, Tagging
from tagneo.services import (
    check,
    importing,
    missing,
    network,
    related,
    suggest,
    tag_rules,
    transitions,
    trends,
)
from tagneo.services.check import Checkup
from tagneo.services.duplicates import (
    AppliedReview,
    apply_duplicates,
    export_duplicates,
    find_duplicates,
)
from tagneo.services.endogeneity import article_endogeneity, endogeneity
from tagneo.services.export import Exported, GraphFilter, export, to_networkx
from tagneo.services.network import Figure
from tagneo.services.push.pushing import push
from tagneo.services.recirculation import Recirculation, recirculation
from tagneo.services.selection import Day
from tagneo.services.tags import TagProfile, articles, describe_tag, list_tags, neighbourhood
from tagneo.store import graph
from tagneo.store.portal import PortalStore

if TYPE_CHECKING:
    import networkx as nx

    from tagneo.readers.sources import Origin


class Portal:
    """One site's articles and tags. `Database.portal` opens one."""

    def __init__(self, store: PortalStore) -> None:
        self.store = store

    def __repr__(self) -> str:
        return f"<Portal {self.name!r}>"

    @property
    def name(self) -> str:
        """The portal's name."""
        return self.store.name

    def stats(self, *, exact: bool = False) -> Statistics:
        """Measure the size and shape of the tag network, beside a random graph of its size.

        Parameters:
            exact: Compute the mean path length in full. Otherwise it is a seeded estimate on a
                very large network, and `path_length_error` is its standard error.

        Returns:
            The counts, clustering, path length and components. If section tags are declared,
            `without_sections` has the same figures for the network without them.
        """
        return network.stats(self.store, exact=exact)

    def distribution(
        self,
        figure: Figure | Literal["degree"] = "degree",
        *,
        without_sections: bool = False,
        exact: bool | None = None,
    ) -> pd.DataFrame:
        """Count how many tags have at least each value of a figure.

        Parameters:
            figure: "degree", "clustering", "betweenness", "eigenvector" or "pagerank".
            without_sections: Take the section tags out of the network first.
            exact: Whether betweenness is exact or a seeded estimate. By default it is estimated
                only on a very large network.

        Returns:
            A row per value, the smallest first: the value (in a column named after the figure),
            `tags_at_least` and `share_at_least`.
        """
        return as_frame(
            network.distribution(self.store, figure, without_sections=without_sections, exact=exact)
        )

    def communities(self, *, resolution: float = 1.0) -> pd.DataFrame:
        """Find groups of tags that are used together, by the Leiden method, without section tags.

        Parameters:
            resolution: A higher number gives more and smaller communities.

        Returns:
            A row per community, the largest first: `community` (its number), `name` (its most
            used tags), `tags`, `taggings`, `share` (of all taggings) and `members`.
        """
        return as_frame(network.communities(self.store, resolution=resolution))

    def tags(
        self,
        sort: str = "articles",
        *,
        figures: Iterable[Figure] = (),
        kind: str | None = None,
        community: int | None = None,
        since: Day | None = None,
        until: Day | None = None,
        section: str | None = None,
        without_sections: bool = False,
        exact: bool = False,
    ) -> pd.DataFrame:
        """List every tag with its figures.

        Parameters:
            sort: The column to sort by, the largest first. A share of a few views is often 0 or 1,
                so "share_followed" and "share_same_tag" are sorted by the estimate that
                `recirculation` makes of them, which is added as `estimated_share`.
            figures: Which of "clustering", "betweenness", "eigenvector" and "pagerank" to add.
                The one that `sort` names is added anyway.
            kind: Only tags of this kind, such as "person". See `topics.tags`.
            community: Only the tags of the community with this number.
            since: Count only the articles from this day on.
            until: Count only the articles up to and including this day.
            section: Count only the articles in this section.
            without_sections: Leave section tags out of the network.
            exact: Compute betweenness in full, even on a very large network.

        Returns:
            `tag`, `kind` (if any tag has one), `articles`, `degree` (its neighbours), `strength`
            (the summed weights of its pairs) and the figures asked for. If the portal has visits
            and all articles count, also the columns of `visits.audience`.
        """
        return as_frame(
            list_tags(
                self.store,
                sort,
                figures=figures,
                kind=kind,
                community=community,
                since=since,
                until=until,
                section=section,
                without_sections=without_sections,
                exact=exact,
            )
        )

    def tag(self, name: str, *, figures: Iterable[Figure] = ()) -> TagProfile[pd.DataFrame]:
        """Describe one tag.

        Parameters:
            name: The tag, in any letter case.
            figures: Which of "betweenness", "eigenvector" and "pagerank" to add.

        Returns:
            Its `figures`, its `first` and `last` day, its `spellings` and its `neighbours`.
        """
        return logged(describe_tag(self.store, name, figures=figures)).with_frame()

    def neighbourhood(self, name: str) -> pd.DataFrame:
        """List the pairs among a tag and its neighbours.

        Parameters:
            name: The tag, in any letter case.

        Returns:
            `tag`, `other` and `weight` (the articles that the two share), heaviest first.
        """
        return as_frame(neighbourhood(self.store, name))

    def articles(
        self,
        *tags: Names,
        since: Day | None = None,
        until: Day | None = None,
        section: str | None = None,
    ) -> pd.DataFrame:
        """List the portal's articles, newest first.

        Parameters:
            tags: Only the articles that carry all of these tags.
            since: Only the articles from this day on.
            until: Only the articles up to and including this day.
            section: Only the articles in this section.

        Returns:
            `published`, `section`, `title`, `id`, `url` and `tags` (a list of names, as they are
            shown after merges and other rules).
        """
        return as_frame(
            articles(self.store, *flattened(tags), since=since, until=until, section=section)
        )

    @property
    def sections(self) -> Sections:
        """The section tags: `suggest`, `add`, `remove` and `list`."""
        return Sections(self.store)

    @property
    def topics(self) -> Topics:
        """Standard topics: `topics()` for the archive by topic, `tags`, `set`, `use` and more."""
        return Topics(self.store)

    def recirculation(
        self,
        by: Grouping | str = Grouping.TAG,
        *,
        since: Day | None = None,
        until: Day | None = None,
        days: int | None = None,
    ) -> Recirculation:
        """How often readers go on to another article, and the extra page views that brings.

        Parameters:
            by: What each row stands for: "tag", "section", "branch" or "article".
            since: Count only the views from this day on, whenever their articles were published.
            until: Count only the views up to and including this day.
            days: Count only so many days, ending with the last day that has views.

        Returns:
            The `table`, with what to push first, the `site`'s own rates, and `notes` on limits.
        """
        return logged(recirculation(self.store, by, since=since, until=until, days=days))

    def next(
        self,
        *tags: Names,
        model: Model | str | None = None,
        binary: bool = False,
        literal: bool = False,
        order: Order | str = Order.PROBABILITY,
        top: int | None = None,
    ) -> pd.DataFrame:
        """The tags that a reader is likely to meet in the next article.

        Parameters:
            tags: One tag, or all the tags of a draft.
            model: "endogenous" (tags that share articles with these), "exogenous" (tags two steps
                away) or "blended" (what readers did, filled in from the tagging). By default
                blended if there are visits, else endogenous.
            binary: Give every pair of tags the weight 1.
            literal: Let the exogenous model end on a neighbour, as the paper's equation 2 does.
            order: "probability", or "distinctive" to favour what is particular to these tags.
            top: Return only so many rows.

        Returns:
            `tag`, `probability`, `distinctiveness` and, for the exogenous model, `via` (the tags
            in between). The frame's `attrs` name the `model`, and count the `targets` before `top`
            cut them.
        """
        found = transitions.next_tags(
            self.store,
            *flattened(tags),
            model=model,
            binary=binary,
            literal=literal,
            order=order,
            top=top,
        )
        frame = as_frame(found)
        frame.attrs = {"model": found.model.value, "targets": found.total}
        return frame

    def next_for_all(
        self,
        model: Model | str | None = None,
        top: int = 5,
        *,
        order: Order | str = Order.DISTINCTIVE,
        sources: int | None = None,
    ) -> pd.DataFrame:
        """The first rows of `next` for every tag.

        Parameters:
            model: As in `next`.
            top: How many rows to give for each tag.
            order: As in `next`.
            sources: Do it only for so many of the most used tags.

        Returns:
            `source`, `tag` and `probability`, with the most used source first.
        """
        return as_frame(
            transitions.next_for_all(self.store, model, top, order=order, sources=sources)
        )

    def related(
        self,
        article: str | int,
        tags: str | Iterable[str] = (),
        *,
        since: Day | None = None,
        section: str | None = None,
        top: int = 5,
    ) -> pd.DataFrame:
        """Find articles to link to: on the same story, and onward to other themes.

        Parameters:
            article: An article's id or URL, or a draft's headline.
            tags: The tags that a draft has.
            since: Only link to articles from this day on.
            section: Only link to articles in this section.
            top: The length of each list, up to 50.

        Returns:
            `kind` ("same" or "onward"), `id`, `title`, `published`, `url` and `reason`, with the
            best of each kind first.
        """
        return as_frame(
            related.related(self.store, article, tags, since=since, section=section, top=top)
        )

    def related_for_recent(
        self, days: int = 7, *, since: Day | None = None, section: str | None = None, top: int = 5
    ) -> pd.DataFrame:
        """Find the lists of `related` for every recent article.

        Parameters:
            days: The number of days, which end with the portal's newest article.
            since, section, top: As in `related`.

        Returns:
            The `article_id` that a link is for, newest first, and the columns of `related`.
        """
        return as_frame(
            related.related_for_recent(self.store, days, since=since, section=section, top=top)
        )

    def endogeneity(
        self, days: int | None = None, *, min_articles: int | None = None
    ) -> pd.DataFrame:
        """Rank tags by how much more often than chance they are followed by related tags.

        For what to promote, see `recirculation`.

        Parameters:
            days: Count only the articles of so many days, ending with the newest article.
            min_articles: Leave out tags on fewer articles. The default grows with the portal.

        Returns:
            A row for each tag, the highest `endogeneity` first. `basis` says whether that was
            measured on "visits" or on the "tagging" alone, which says nothing of readers. `end`
            marks the tags to show at the top ("keeps") and the bottom ("leads").
            docs/readers.md describes the other columns.
        """
        return as_frame(endogeneity(self.store, days, min_articles=min_articles))

    def article_endogeneity(
        self, days: int = 7, *, min_articles: int | None = None
    ) -> pd.DataFrame:
        """Rank recent articles by the mean endogeneity of their tags.

        Parameters:
            days: Rank the articles of so many days, ending with the newest article.
            min_articles: Leave out tags on fewer articles. The default grows with the portal.

        Returns:
            `published`, `title`, `id`, `url`, `endogeneity`, `basis`, `theme`, `tags` (those that
            were ranked) and `end`, the highest first.
        """
        return as_frame(article_endogeneity(self.store, days, min_articles=min_articles))

    @property
    def visits(self) -> Visits:
        """The portal's page views: import them, read them, and test the models on them."""
        return Visits(self.store)

    @property
    def hierarchy(self) -> Hierarchy:
        """The tree of topics that the tagging implies: build it, read it and pin tags in it."""
        return Hierarchy(self.store)

    def duplicates(self, kind: str | None = None) -> pd.DataFrame:
        """Find groups of tags that are probably one tag, the surest first. Nothing is changed.

        Parameters:
            kind: Only "names" (other spellings), "cliques" (tags on exactly the same articles,
                including unlikely groups) or "branches" (different names that are used alike).

        Returns:
            `tags` (a list that begins with the one to keep), the `articles` of each, how many
            articles the first two have `together`, a `confidence` from 0 to 1, and the `reason`.
        """
        return as_frame(find_duplicates(self.store, kind))

    def export_duplicates(self, path: PathLike, kind: str | None = None) -> pd.DataFrame:
        """Write the duplicates as a table for an editor to mark, with a row for each pair.

        Parameters:
            path: An .xlsx or .csv file. One that already has marks is never overwritten.
            kind: As for `duplicates`.

        Returns:
            The table that `duplicates` returns.
        """
        return as_frame(export_duplicates(self.store, path, kind))

    def apply_duplicates(
        self, table: Origin, *, encoding: str = "utf-8", dry_run: bool = False
    ) -> AppliedReview:
        """Merge the pairs that an editor marked yes, and stop proposing those marked no.

        Parameters:
            table: A file or a DataFrame with the columns `same`, `tag` and `into`.
            encoding: The text encoding of the file.
            dry_run: Change nothing.

        Returns:
            The `merges`, as `merge` returns them, and the number of pairs `kept_apart`.
        """
        return logged(apply_duplicates(self.store, table, encoding=encoding, dry_run=dry_run))

    def merge(self, *tags: Names, into: str, dry_run: bool = False) -> pd.DataFrame:
        """Merge tags into another, in the stored articles and in later imports.

        Articles keep their tags as they were written, so `unmerge` can undo it.

        Parameters:
            tags: The tags to merge.
            into: The tag to keep. It may be one of `tags`, or a new name.
            dry_run: Only show what would change.

        Returns:
            A row for each affected name: `tag`, its number of `articles`, the `change`, the tag
            that it `becomes`, and that tag's `total` of articles afterwards.
        """
        return as_frame(tag_rules.merge(self.store, flattened(tags), into, dry_run=dry_run))

    def merge_all(self, pairs: Iterable[tuple[str, str]], *, dry_run: bool = False) -> pd.DataFrame:
        """Make many merges at once. If one is refused, none is made.

        Parameters:
            pairs: Each merge, as (tag, into).
            dry_run: Only show what would change.

        Returns:
            A row for each affected name, as `merge` gives them.
        """
        return as_frame(tag_rules.merge_all(self.store, pairs, dry_run=dry_run))

    def unmerge(self, *tags: Names, dry_run: bool = False) -> pd.DataFrame:
        """Undo merges and renamings.

        Parameters:
            tags: The names that were merged into others, or the old names of renamed tags.
            dry_run: Only show what would change.

        Returns:
            A row for each affected name, as `merge` gives them.
        """
        return as_frame(tag_rules.unmerge(self.store, flattened(tags), dry_run=dry_run))

    def rename(self, tag: str, name: str, *, dry_run: bool = False) -> pd.DataFrame:
        """Give a tag another name, in the stored articles and in later imports.

        Parameters:
            tag: The tag's present name.
            name: Its new name, which may differ in letter case alone.
            dry_run: Only show what would change.

        Returns:
            A row for each affected name, as `merge` gives them.
        """
        return as_frame(tag_rules.rename(self.store, tag, name, dry_run=dry_run))

    def ignore(
        self, *tags: Names, patterns: Iterable[str] = (), dry_run: bool = False
    ) -> pd.DataFrame:
        """Leave tags out of every result, for the stored articles and for later imports.

        Parameters:
            tags: Exact names, which are never taken as patterns.
            patterns: Shell-style patterns with *, ? or [abc], such as "internal-*".
            dry_run: Only show what would change.

        Returns:
            A row for each affected name, as `merge` gives them.
        """
        return as_frame(tag_rules.ignore(self.store, flattened(tags), patterns, dry_run=dry_run))

    def unignore(
        self, *tags: Names, patterns: Iterable[str] = (), dry_run: bool = False
    ) -> pd.DataFrame:
        """Undo `ignore`.

        Parameters:
            tags: Names that were given to `ignore`.
            patterns: Patterns that were given to `ignore`.
            dry_run: Only show what would change.

        Returns:
            A row for each affected name, as `merge` gives them.
        """
        return as_frame(tag_rules.unignore(self.store, flattened(tags), patterns, dry_run=dry_run))

    @property
    def rules(self) -> TagRules:
        """The stored merges, spellings and ignores: list, import and export them."""
        return TagRules(self.store)

    @property
    def edits(self) -> TagEdits:
        """Missing tags and removals that editors accept, and the table of changes for any CMS."""
        return TagEdits(self.store)

    def push(
        self, *, site: str | None = None, yes: bool = False, undo: bool = False
    ) -> pd.DataFrame:
        """Put merges, renames and accepted edits into the portal's WordPress site.

        It signs in with TAGNEO_WORDPRESS_USER and TAGNEO_WORDPRESS_PASSWORD.

        Parameters:
            site: The site's address, if the portal was not imported from it.
            yes: Change the site. Without it, the result is a preview.
            undo: Put back what the last push changed, and list that push.

        Returns:
            A row for each tag that changes: the `change` (merge, rename, add, remove or delete),
            `tag`, `slug`, the name that it `becomes`, its `posts`, and how many of those are
            `unpublished`.
        """
        return as_frame(push(self.store, site=site, yes=yes, undo=undo))

    def trends(
        self,
        *,
        since: Day | None = None,
        until: Day | None = None,
        days: int | None = None,
        earlier_since: Day | None = None,
        earlier_until: Day | None = None,
        section: str | None = None,
        by: Literal["articles", "views"] = "articles",
    ) -> Trends:
        """Find the tags that rise, fade or are new between two periods, and new pairs of tags.

        Tags are compared by their share of each period. A burst of identically tagged articles
        on one day counts as one article.

        Parameters:
            since: The first day of the recent period.
            until: Its last day. By default, the last day of the archive.
            days: Its length, in place of `since`. By default four weeks, or longer if the portal
                has few articles.
            earlier_since: The first day of the earlier period. By default that period is as long
                as the recent one.
            earlier_until: Its last day. By default, the day before the recent period.
            section: Use only the articles in this section.
            by: Whether shares of the articles or of the views choose and rank the rows.

        Returns:
            The periods `earlier` and `recent`, and the DataFrames `rising`, `fading`, `new` and
            `new_pairs`, with counts and shares before and after, and a `score`.
        """
        return trends.trends(
            self.store,
            since=since,
            until=until,
            days=days,
            earlier_since=earlier_since,
            earlier_until=earlier_until,
            section=section,
            by=by,
        )

    def suggest(
        self, headline: str, tags: str | Iterable[str] = (), *, top: int = 10
    ) -> pd.DataFrame:
        """Propose the portal's own tags for a draft.

        Parameters:
            headline: The draft's headline.
            tags: The tags that it has already. For one that the portal lacks, the portal's own
                name for it is proposed, if there is one.
            top: The number of tags, up to 50.

        Returns:
            `tag`, `confidence` (from 0 to 1) and `reason`, best first.
        """
        return as_frame(suggest.suggest(self.store, headline, tags, top=top))

    def missing(
        self,
        tag: str | None = None,
        *,
        article: str | None = None,
        since: Day | None = None,
        until: Day | None = None,
        section: str | None = None,
        parents: bool = False,
        min_confidence: float = LIKELY,
    ) -> pd.DataFrame:
        """Find tags that articles probably lack, from their other tags, section and title.

        The parameters only choose among the rows. The evidence comes from the whole portal.

        Parameters:
            tag: Only the articles that lack this tag.
            article: Only the article with this id.
            since: Only articles from this day on.
            until: Only articles up to and including this day.
            section: Only articles in this section.
            parents: Only tags that are above one of the article's tags in the hierarchy.
            min_confidence: The lowest confidence to list, from 0.1 to 0.99.

        Returns:
            `tag`, `confidence`, `reason` and `evidence`, and the article's `published`, `title`,
            `id` and `url`. The most confident row is first.
        """
        return as_frame(
            missing.missing(
                self.store,
                tag,
                article=article,
                since=since,
                until=until,
                section=section,
                parents=parents,
                min_confidence=min_confidence,
            )
        )

    def check(
        self,
        limits: Mapping[str, str | int | None] | None = None,
        *,
        most_tags: int | None = None,
        dormant_days: int = DORMANT_DAYS,
        dry_run: bool = False,
    ) -> Checkup:
        """Find what is wrong with the tagging, what is new since the last check, and what to do.

        Parameters:
            limits: Changes to the default limits, by the name of the check: a count, a share, a
                count of new findings, or no limit, as in
                {"dormant": 20, "untagged": "2%", "duplicates": "+0", "bursts": None}.
            most_tags: The most tags that an article may have. By default, far more than is usual
                in the portal.
            dormant_days: The number of days without use after which a tag is dormant.
            dry_run: Do not record this check, so that what is new stays new for the next one.

        Returns:
            `passed`, the day of the `last_check`, and the DataFrames `summary` and `findings`.
        """
        return check.check(
            self.store, limits, most_tags=most_tags, dormant_days=dormant_days, dry_run=dry_run
        )

    def remove(self, *ids: Names) -> int:
        """Remove articles, with their visits. `portals.undo()` brings them back.

        Parameters:
            ids: The articles' ids. If one is unknown, no article is removed.

        Returns:
            The number of articles removed.
        """
        return importing.remove_articles(self.store, flattened(ids))

    def export(
        self,
        kind: ExportKind | str,
        path: PathLike | None = None,
        *,
        top: int | None = None,
        min_articles: int = 1,
        min_weight: int = 1,
        without_sections: bool = False,
        language: str | None = None,
        base: str | None = None,
    ) -> Exported:
        """Write a file for another tool, whole or not at all. Unfiltered, it holds every tag.

        Parameters:
            kind: "gexf", "graphml" or "vosviewer" for the network; "nodes" or "edges" for it as a
                table; "skos" for the hierarchy; "navigation" for a menu (.json, .csv, .xlsx, or
                .xml for WordPress); "xlsx" for a workbook of all results.
            path: The file to write. By default it is named after the portal.
            top: Keep only this many of the most used tags.
            min_articles: Keep only tags that are on at least this many articles.
            min_weight: Keep only pairs that share at least this many articles.
            without_sections: Leave out the section tags.
            language: For SKOS, the language of the tags' names, such as "en".
            base: For SKOS and the navigation, how each tag's address begins.

        Returns:
            The `file`, and how many `tags` and `pairs` it holds.
        """
        keep = GraphFilter(top, min_articles, min_weight, without_sections)
        return logged(export(self.store, kind, path, keep, language=language, base=base))

    def to_networkx(
        self,
        *,
        top: int | None = None,
        min_articles: int = 1,
        min_weight: int = 1,
        without_sections: bool = False,
    ) -> nx.Graph[str]:
        """Give the tag network as a networkx graph. This needs the `networkx` extra.

        Parameters:
            top: Keep only this many of the most used tags.
            min_articles: Keep only tags that are on at least this many articles.
            min_weight: Keep only pairs that share at least this many articles.
            without_sections: Leave out the section tags.

        Returns:
            A graph whose nodes are the tags' names, with the attributes of `export("nodes")`.
            Each edge's `weight` is the number of articles that the two tags share.
        """
        keep = GraphFilter(top, min_articles, min_weight, without_sections)
        return logged(to_networkx(self.store, keep)).graph

    def network(self) -> Network:
        """The co-occurrence network as a sparse matrix, section tags included."""
        return graph.read_network(self.store)

    def tagging(self, *details: graph.Detail) -> Tagging:
        """Articles by tags as a sparse matrix, with the articles' details that are asked for."""
        return graph.read_tagging(self.store, *details)
