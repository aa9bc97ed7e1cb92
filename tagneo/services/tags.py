"""Tags listed, one tag in detail, and the articles behind any number.

These are the commonest questions, so they are answered with plain lists and without pandas.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from math import isnan, nan
from typing import TYPE_CHECKING, Any

from tagneo.errors import UsageError
from tagneo.messages import Note
from tagneo.model import Selection
from tagneo.results import Table
from tagneo.services import network, visits
from tagneo.services.corrections import corrected_kinds, kind_named
from tagneo.services.kinds import tag_kinds
from tagneo.services.lookup import find_tag
from tagneo.services.network import FIGURES, Figure
from tagneo.services.selection import EVERYTHING, Day, selection_of
from tagneo.store import tags as stored
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import section_keys

if TYPE_CHECKING:
    import pandas as pd


# The shares that are sorted by their estimates, and the names that `recirculation` has for those.
ESTIMATES = {"share_followed": "share_followed", "share_same_tag": "share_stayed"}


@dataclass(frozen=True)
class TagProfile[Rows]:
    """One tag.

    Attributes:
        tag: Its name, as it is shown.
        figures: Its row of `tags`, and its clustering.
        kind: Person, place and so on, where the source or an editor said.
        section_tag: Whether it is declared to be a section tag.
        first: The day of its oldest article.
        last: The day of its newest article.
        spellings: The other ways in which it is written.
        neighbours: The tags that it appears with, the commonest first: `tag`, `shared` (articles),
            `share` (of this tag's articles) and `articles` (the neighbour's own).
        notes: Remarks, such as that a figure is an estimate.
    """

    tag: str
    figures: dict[str, float]
    kind: str | None
    section_tag: bool
    first: str | None
    last: str | None
    spellings: list[str]
    neighbours: Rows = field(repr=False)
    notes: tuple[Note, ...] = field(default=(), repr=False)

    def with_frame(self: TagProfile[Table]) -> TagProfile[pd.DataFrame]:
        """The same profile, with its neighbours as a DataFrame."""
        fields: dict[str, Any] = vars(self) | {"neighbours": self.neighbours.to_frame()}
        return TagProfile(**fields)


def list_tags(
    store: PortalStore,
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
) -> Table:
    """Every tag with its articles, degree, strength and audience, the largest by `sort` first."""
    selection = selection_of(store, since, until, section)
    wanted = dict.fromkeys([*figures, *(figure for figure in FIGURES if figure == sort)])

    wanted_kind = None if kind is None else kind_named(kind)
    kinds, notes = tag_kinds(store) if wanted_kind else (corrected_kinds(store), ())

    def assemble() -> Table:
        table = _counts(store, selection, without_sections)
        table = table.with_columns(kind=[*map(kinds.get, table["key"], table["kind"], strict=True)])
        for figure in wanted:
            table = _with_figure(store, table, figure, selection, without_sections, exact)
        if sort in ESTIMATES and sort in table.columns:
            from tagneo.services.recirculation import tag_estimates

            shares = tag_estimates(store, ESTIMATES[sort])
            table = _with_column(_rows_of(table, shares), "estimated_share", shares)
        if community is not None:
            numbers = network.community_of(store)
            table = table.where(numbers.get(key) == community for key in table["key"])
        return table

    table = store.read(assemble).without("key")
    if wanted_kind:
        table = table.where(known == wanted_kind for known in table["kind"]).with_notes(*notes)
    elif not any(table["kind"]):
        table = table.without("kind")
    return _sorted(table, sort)


def _counts(store: PortalStore, selection: Selection, without_sections: bool) -> Table:
    """The tags by key, with their counts in the selected articles."""
    table = Table(stored.read_tag_columns(store)).without("node")
    if selection != EVERYTHING or without_sections:
        part = network.selected_network(store, selection, without_sections=without_sections)
        table = _rows_of(table, part.keys).with_columns(
            articles=part.articles, degree=part.degree, strength=part.strength
        )
    if selection == EVERYTHING and visits.has_visits(store):
        audience = _rows_of(visits.audience(store), table["key"])
        table = table.with_columns(**audience.without("key", "tag").columns)
    return table


def _with_figure(
    store: PortalStore,
    table: Table,
    name: Figure,
    selection: Selection,
    without_sections: bool,
    exact: bool,
) -> Table:
    found = network.figure(
        store, name, without_sections=without_sections, selection=selection, exact=exact or None
    )
    table = _with_column(table, name, found.values).with_notes(*found.notes)
    if name != "betweenness":
        return table
    pairs_of_others = max((len(table) - 1) * (len(table) - 2) / 2, 1)
    return table.with_columns(betweenness_normalised=[b / pairs_of_others for b in table[name]])


def _with_column(table: Table, heading: str, by_key: Mapping[str, float]) -> Table:
    return table.with_columns(**{heading: [float(by_key.get(key, nan)) for key in table["key"]]})


def _rows_of(table: Table, keys: Iterable[str]) -> Table:
    """The rows of those of the keys that the table has, in the keys' order."""
    place = {key: row for row, key in enumerate(table["key"])}
    return table.take([place[key] for key in keys if key in place])


def _sorted(table: Table, column: str) -> Table:
    """Kinds from A to Z, and numbers from the largest. Ties stay in the order of the keys."""
    if column not in table.columns:
        choices = ", ".join(dict.fromkeys([*table.columns, *FIGURES]))
        raise UsageError(f"Cannot sort by “{column}” here. Choose from {choices}.")
    if column in ("tag", *ESTIMATES):  # the table is in those orders already
        return table
    values = table[column]
    if column != "kind":
        values = [(isnan(value), -value) for value in values]
    return table.take(sorted(range(len(table)), key=values.__getitem__))


def describe_tag(
    store: PortalStore, name: str, *, figures: Iterable[Figure] = ()
) -> TagProfile[Table]:
    """A tag's figures and neighbours. `figures` names the centralities to add."""
    wanted = list(figures)

    def assemble() -> TagProfile[Table]:
        tag = find_tag(store, name)
        row = stored.read_profile(store, tag.key)
        centralities = {figure: network.figure(store, figure) for figure in wanted}
        numbers: dict[str, Any] = {
            "articles": tag.articles,
            "degree": tag.degree,
            "strength": tag.strength,
            "clustering": row["triangles"] / max(tag.degree * (tag.degree - 1) / 2, 1),
            **{figure: float(found.values[tag.key]) for figure, found in centralities.items()},
        }
        if visits.has_visits(store):
            audience = _rows_of(visits.audience(store), [tag.key]).without("key", "tag")
            numbers |= {heading: audience[heading][0] for heading in audience.columns}
        ranked = sorted(row["neighbours"], key=lambda neighbour: (-neighbour[2], neighbour[0]))
        neighbours = ((other, shared, shared / tag.articles, n) for _, other, shared, n in ranked)
        return TagProfile(
            tag.name,
            numbers,
            corrected_kinds(store).get(tag.key, tag.kind) or None,
            tag.key in section_keys(store),
            row["first"],
            row["last"],
            sorted(set(row["spellings"]) - {tag.name}),
            Table.of_rows(["tag", "shared", "share", "articles"], neighbours),
            tuple(note for found in centralities.values() for note in found.notes),
        )

    return store.read(assemble)


def neighbourhood(store: PortalStore, name: str) -> Table:
    """The pairs among a tag and its neighbours, heaviest first."""
    pairs = store.read(lambda: stored.read_pairs_around(store, find_tag(store, name).key))
    ranked = sorted(pairs, key=lambda pair: (-pair[2], pair[0], pair[1]))
    return Table.of_rows(["tag", "other", "weight"], ranked)


def articles(
    store: PortalStore,
    *tags: str,
    since: Day | None = None,
    until: Day | None = None,
    section: str | None = None,
    top: int | None = None,
) -> Table:
    """The articles that carry all of these tags (any article, for no tag), newest first."""

    def read() -> Table:
        selection = selection_of(store, since, until, section)
        rarest_first = sorted((find_tag(store, tag) for tag in tags), key=lambda tag: tag.articles)
        keys = [tag.key for tag in rarest_first]
        rows, total = stored.read_tagged_articles(store, keys, selection, top)
        table = Table.of_rows(["published", "section", "title", "id", "url", "tags"], rows)
        return replace(table, total=total)

    return store.read(read)
