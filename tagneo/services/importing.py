"""Bringing articles into a portal, and taking them out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from tagneo.errors import NotFoundError
from tagneo.garbage_collection import collecting_rarely
from tagneo.messages import Command, Message, Note
from tagneo.model import Article, Layout, Reading, Rejection
from tagneo.names import suggestion
from tagneo.progress import working
from tagneo.readers import ReadOptions, read_articles
from tagneo.readers.memory import Memory
from tagneo.readers.pages import may_be_one_page, missing_pages
from tagneo.readers.sources import is_address, listed
from tagneo.services import import_checks
from tagneo.services.file_contents import PAGE_VIEWS, pointing_out
from tagneo.services.lookup import portal_named, spelled, valid_name
from tagneo.services.source_tags import name_tags, save_tag_names
from tagneo.store import articles as stored_articles
from tagneo.store import catalog
from tagneo.store.connection import Connection
from tagneo.store.decisions import read_decisions
from tagneo.store.graph import read_tags
from tagneo.store.history import recorded_run
from tagneo.store.portal import PortalStore
from tagneo.store.settings import read_setting
from tagneo.store.undo import Recorder
from tagneo.store.writer import Writer

if TYPE_CHECKING:
    from tagneo.readers.sources import Origin
    from tagneo.services.addresses import AddressReader

LAYOUT = "layout"  # the portal's setting
PORTALS_NAMED = 10  # in the note about a new one


@dataclass(frozen=True)
class ImportSummary:
    """What an import did, or would do after a dry run.

    Attributes:
        portal: The portal's name.
        added: The number of new articles.
        updated: The number of stored articles that changed.
        unchanged: The number that were stored already just as they came.
        removed: The number deleted, being unpublished or absent from a whole archive.
        skipped: The number of items that are not articles, or repeat an id.
        rejected: The number of rows that could not be read.
        rejections: Where each of those rows is, and what is wrong with it.
        readings: What each source held, and how it was understood.
        created: Whether the portal is new.
        notes: What the user should know about the import.
    """

    portal: str
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    skipped: int = 0
    rejected: int = 0
    rejections: list[Rejection] = field(default_factory=list, repr=False)
    readings: list[Reading] = field(default_factory=list, repr=False)
    created: bool = False
    notes: tuple[Note, ...] = field(default=(), repr=False)


def import_articles(
    connection: Connection,
    sources: Sequence[Origin],
    options: ReadOptions = ReadOptions(),  # noqa: B008 (it is frozen)
    *,
    portal: str | None = None,
    whole: bool = False,
    force: bool = False,
    dry_run: bool = False,
) -> ImportSummary:
    """Import articles into a portal, creating it if need be. See `Database.import_articles`."""
    portals = catalog.read_portals(connection)
    if portal is None:
        portal = portal_named(connection, None) if portals else _default_name(sources)
    known = spelled(portal, portals)
    store = PortalStore(connection, known or valid_name(portal))
    if known:
        store.refuse_if_slice()
    summary = _import_into(
        store, sources, options, exists=bool(known), whole=whole, force=force, dry_run=dry_run
    )
    if summary.created and portals:
        warning = _new_portal_note(store.name, list(portals), dry_run)
        return replace(summary, notes=(*summary.notes, warning))
    return summary


def _import_into(
    store: PortalStore,
    sources: Sequence[Origin],
    options: ReadOptions,
    *,
    exists: bool,
    whole: bool,
    force: bool,
    dry_run: bool,
) -> ImportSummary:
    """Read all the sources, check that they belong in the portal, and only then write."""
    memory = _memory_of(store) if exists else Memory()
    with collecting_rarely():
        addresses = _address_reader(store, sources, options, exists, whole)
        progress = nullcontext() if addresses else working("Reading")  # addresses show their own
        with progress, pointing_out(PAGE_VIEWS):
            readings = read_articles(
                sources, options, memory, addresses.read if addresses else None
            )
        naming = name_tags(store if exists else None, readings)
        notes = [*(note for reading in readings for note in reading.notes), *naming.notes]
        partial_sources = missing_pages(readings)
        notes += [*partial_sources, *may_be_one_page(readings)]
        articles, withdrawn = _latest_versions(readings)
        rejections = [rejection for reading in readings for rejection in reading.rejected]
        with working("Comparing"):
            stored = _stored_by_id(store, [*articles, *withdrawn]) if exists else {}
            if not force:
                _refuse_wrong_sources(readings, stored, memory, store if exists else None)
        gone = [id for id in withdrawn if id in stored]
        items = sum(reading.skipped + len(reading.articles) for reading in readings)
        counts = Counter(skipped=items - len(articles) - len(gone), rejected=len(rejections))
        if gone or (whole and exists):
            doubt = _doubt_about_absence(rejections, partial_sources)
            gone, removal_notes = _to_remove(store, articles, gone, whole, doubt, force)
            notes += removal_notes
        same = {} if naming.renaming else stored  # a renaming is about to change stored articles
        changed = [new for new in articles.values() if not _is_unchanged(new, same.get(new.id))]
        counts["unchanged"] = len(articles) - len(changed)

        goes_ahead = exists or bool(articles) or not rejections
        if dry_run and not exists:
            counts["added"] = len(articles)
        elif dry_run:
            counts.update(_write(store, changed, gone, None))
        elif goes_ahead:
            with recorded_run(store, [r.source for r in readings], counts, rejections) as run:
                layout = next(filter(None, (reading.layout for reading in readings)), None)
                if layout and articles:
                    run.change_setting(LAYOUT, asdict(layout))
                if addresses:
                    addresses.remember(run)
                save_tag_names(store, naming, run)
                counts.update(_write(store, changed, gone, run))
    created = goes_ahead and not exists
    return ImportSummary(
        store.name,
        **counts,
        rejections=rejections,
        readings=readings,
        created=created,
        notes=tuple(notes),
    )


def remove_articles(store: PortalStore, ids: Iterable[str]) -> int:
    """Remove articles by id, and say how many. If one is unknown, none is removed."""
    store.refuse_if_slice()
    wanted = sorted(set(ids))
    if unknown := sorted(set(wanted) - set(_stored_by_id(store, wanted))):
        raise NotFoundError(
            f"{store.name} has no article with the id “{unknown[0]}”, so nothing was removed. ",
            Command("articles"),
            " shows ids.",
        )
    with recorded_run(store, ["remove"], counts := Counter[str]()) as run:
        counts.update(_write(store, [], wanted, run))
    return counts["removed"]


def _address_reader(
    store: PortalStore, sources: Sequence[Origin], options: ReadOptions, exists: bool, whole: bool
) -> AddressReader | None:
    """None if all the sources are local, since the HTTP client is slow to import."""
    if not any(map(is_address, listed(sources))):
        return None
    from tagneo.services.addresses import AddressReader

    return AddressReader(store, exists, options, whole)


def _default_name(sources: Sequence[Origin]) -> str:
    """A name for the first portal, when the user gave none: that of the first file."""
    first = sources[0] if sources else None
    is_file = isinstance(first, str | Path) and Path(first).exists()
    return (is_file and Path(str(first)).resolve().name.partition(".")[0][:50]) or "news"


def _new_portal_note(name: str, others: list[str], dry_run: bool) -> Message:
    """Say that a portal is new, since a mistyped name would otherwise split an archive unseen."""
    beside = ", ".join(others[:PORTALS_NAMED]) + (", …" if len(others) > PORTALS_NAMED else "")
    verb = "This would create" if dry_run else "Created"
    similar = suggestion(name, dict.fromkeys(others, 0))
    note = Message(f"{verb} the new portal “{name}”, beside {beside}.{similar}")
    if similar and not dry_run:
        return Message(note, " If so, ", Command("portals drop", name), " removes the new one.")
    return note


def _memory_of(store: PortalStore) -> Memory:
    """What the readers may know of the portal: its tables' layout, its tags and its ids."""

    @cache
    def tag_keys() -> frozenset[str]:
        """The keys of all tags, merged and ignored ones too, since files go on naming them."""
        return frozenset([*read_tags(store).index, *(d.key for d in read_decisions(store))])

    layout = Layout(**(read_setting(store, LAYOUT) or {}))
    return Memory(layout, tag_keys, lambda ids: bool(_stored_by_id(store, ids)))


def _stored_by_id(store: PortalStore, ids: Sequence[str]) -> dict[str, Article]:
    return {article.id: article for article in stored_articles.read_articles(store, ids)}


def _latest_versions(readings: Iterable[Reading]) -> tuple[dict[str, Article], list[str]]:
    """One article for each id, and the ids whose last mention is as not published.

    Files with a row per tag are parts of one export, so their tags add up.
    """
    latest: dict[str, Article] = {}
    withdrawn: dict[str, None] = {}
    in_parts: set[str] = set()
    for reading in readings:
        for id in reading.withdrawn:
            latest.pop(id, None)
            withdrawn[id] = None
        for article in reading.articles:
            if earlier := latest.get(article.id):
                if reading.row_per_tag and article.id in in_parts:
                    article = earlier.joined_with(article)
                else:
                    in_parts.discard(article.id)
                    article = earlier.updated_by(article)
            latest[article.id] = article
        if reading.row_per_tag:
            in_parts.update(article.id for article in reading.articles)
    return latest, [id for id in withdrawn if id not in latest]


def _refuse_wrong_sources(
    readings: list[Reading],
    stored: Mapping[str, Article],
    memory: Memory,
    store: PortalStore | None,
) -> None:
    """Check each source against the stored articles, and against the sources before it."""
    earlier = dict(stored)
    for reading in readings:
        import_checks.check_ids(reading)
        if store:
            find = partial(stored_articles.read_articles, store)
            import_checks.check_leading_zeros(reading, stored, find)
        if store and memory.layout.columns:
            import_checks.check_kind_of_id(reading, stored, store.name)
        import_checks.check_same_articles(reading, earlier, memory.is_tag if store else None)
        if reading is not readings[-1]:
            # One part of an article's tags is no version of it.
            parts = reading.row_per_tag
            earlier |= {a.id: a._replace(tags=None) if parts else a for a in reading.articles}


def _doubt_about_absence(rejections: list[Rejection], partial_sources: list[str]) -> str | None:
    """Why an article that the sources lack may still be in the archive."""
    if rejections:
        return "a rejected row may be one of them"
    return "it may be on a page that was not read" if partial_sources else None


def _to_remove(
    store: PortalStore,
    articles: Mapping[str, Article],
    withdrawn: list[str],
    whole: bool,
    doubt: str | None,
    force: bool,
) -> tuple[list[str], list[Note]]:
    """The ids of the withdrawn articles and of those that a whole archive lacks, and any notes."""
    if not whole and len(withdrawn) <= import_checks.FEW_ARTICLES:
        return withdrawn, []
    stored = stored_articles.article_ids(store)
    lacking = sorted(set(stored).difference(articles, withdrawn)) if whole else []
    notes: list[Note] = []
    if lacking and doubt:
        notes = [f"No article is removed for being absent, since {doubt}."]
        lacking = []
    if not force:
        sizes = len(lacking), len(withdrawn), len(stored), len(articles)
        import_checks.check_removals(*sizes, store.name)
    return withdrawn + lacking, notes


def _is_unchanged(new: Article, old: Article | None) -> bool:
    """Whether the stored article already has every value that the new version gives."""
    return (
        old is not None
        and all(given in (None, kept) for given, kept in zip(new[:-1], old[:-1], strict=True))
        and new.kinds.items() <= old.kinds.items()
    )


def _write(
    store: PortalStore, articles: list[Article], gone: list[str], run: Recorder | None
) -> Counter[str]:
    """Store and remove articles, and count what changed. With no `run`, only count."""
    with working("Storing articles", len(articles) + len(gone)) as advance:
        if run:
            writer = Writer(store, advance=advance, before_write=run.record)
        else:
            writer = Writer(store, advance=advance, dry_run=True)
        writer.put(articles)
        writer.remove(gone)
    return writer.counts
