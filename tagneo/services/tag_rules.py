"""Merging, renaming and ignoring tags.

Each change is stored as a rule, which later imports follow too. Articles keep their tags as they
were written. A function that changes rules returns a row for each affected name (see
`RuleChange.table`), and with `dry_run` it stores nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from tagneo.analysis.tag_rules.editing import RuleEditor
from tagneo.analysis.tag_rules.effects import RuleChange, RuleEffects
from tagneo.errors import NotFoundError, RefusedError, UsageError
from tagneo.exports import TABLE_SUFFIXES
from tagneo.exports.tag_rules import write_thesaurus
from tagneo.files import PathLike
from tagneo.messages import Note, Option, counted
from tagneo.names import key_of, suggestion
from tagneo.progress import working
from tagneo.results import Table
from tagneo.services.lookup import find_tag
from tagneo.services.outputs import check_output
from tagneo.store.articles import read_spellings
from tagneo.store.graph import read_tags
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import (
    Plan,
    current_decisions,
    decide_as_planned,
    read_written_tags,
)
from tagneo.tag_rules import valid_tag_name

if TYPE_CHECKING:
    from tagneo.readers.sources import Origin


def merge(store: PortalStore, tags: Iterable[str], into: str, *, dry_run: bool = False) -> Table:
    """Merge tags into another, which may be one of them or a new name."""
    if not (tags := list(tags)):
        raise UsageError("Name at least one tag to merge.")
    others = [tag for tag in tags if key_of(tag) != key_of(into)] or tags
    return merge_all(store, [(tag, into) for tag in others], dry_run=dry_run)


def merge_all(
    store: PortalStore, pairs: Iterable[tuple[str, str]], *, dry_run: bool = False
) -> Table:
    """Make many merges, each given as (tag, into). If one is refused, none is made."""
    pairs = list(pairs)

    def edit(editor: RuleEditor) -> list[Note]:
        for tag, into in pairs:
            editor.merge(_existing(store, editor, tag), valid_tag_name(into))
        if not (new := dict.fromkeys(into for _, into in pairs if not editor.knows(into))):
            return []
        merged = [rule.key for rule in editor.after - editor.before]
        others = read_tags(store).drop(index=merged, errors="ignore")
        articles = dict(zip(others["tag"], others["articles"], strict=True))
        return [f"“{name}” is a new tag.{suggestion(name, articles)}" for name in new]

    return _change_rules(store, edit, dry_run)


def unmerge(store: PortalStore, tags: Iterable[str], *, dry_run: bool = False) -> Table:
    """Undo merges and renamings, given the names that they replaced."""
    tags = _distinct(tags)

    def edit(editor: RuleEditor) -> None:
        for tag in tags:
            editor.unmerge(tag)
        editor.forget_unused_spellings()

    return _change_rules(store, edit, dry_run)


def rename(store: PortalStore, tag: str, name: str, *, dry_run: bool = False) -> Table:
    """Give a tag another name, or only another letter case."""

    def edit(editor: RuleEditor) -> None:
        editor.rename(_existing(store, editor, tag), valid_tag_name(name))

    return _change_rules(store, edit, dry_run)


def ignore(
    store: PortalStore, tags: Iterable[str], patterns: Iterable[str] = (), *, dry_run: bool = False
) -> Table:
    """Leave tags out of every result, by name or by shell-style pattern."""
    tags, patterns = _names_and_patterns(tags, patterns)

    def edit(editor: RuleEditor) -> None:
        for tag in tags:
            if "*" in tag and not editor.knows(tag):
                raise NotFoundError(
                    f"No tag is named “{tag}”. For a pattern, use ", Option("patterns"), "."
                )
            editor.ignore(_existing(store, editor, tag))
        for pattern in patterns:
            editor.ignore_matching(valid_tag_name(pattern))

    return _change_rules(store, edit, dry_run)


def unignore(
    store: PortalStore, tags: Iterable[str], patterns: Iterable[str] = (), *, dry_run: bool = False
) -> Table:
    """Undo `ignore`, given the same names and patterns."""
    tags, patterns = _names_and_patterns(tags, patterns)

    def edit(editor: RuleEditor) -> None:
        for tag in tags:
            editor.unignore(tag)
        for pattern in patterns:
            editor.unignore_matching(pattern)

    return _change_rules(store, edit, dry_run)


def list_rules(store: PortalStore) -> Table:
    """Each rule, the tag that it finally leads to, and how often its names were written."""
    return Table.of_frame(current_effects(store).table())


def import_rules(
    store: PortalStore, thesaurus: Origin, *, encoding: str = "utf-8", dry_run: bool = False
) -> Table:
    """Add the rules of a VOSviewer thesaurus, all or none. Its names need not be in use yet."""
    from tagneo.readers.thesaurus import read_thesaurus

    rows = read_thesaurus(thesaurus, encoding)

    def edit(editor: RuleEditor) -> list[Note]:
        for row in rows:
            try:
                editor.replace(valid_tag_name(row["label"]), row["replace by"])
            except (RefusedError, UsageError) as error:
                raise row.error(error.message) from None
        if unused := sum(not editor.knows(row["label"]) for row in rows):
            return [f"Not on any article yet: {counted(unused, 'label')}, kept for later imports."]
        return []

    return _change_rules(store, edit, dry_run)


def export_rules(store: PortalStore, path: PathLike) -> int:
    """Write the rules as a VOSviewer thesaurus, and return its number of labels."""
    check_output(path, TABLE_SUFFIXES)
    write_thesaurus(replacements := current_effects(store).replacements(), path)
    return len(replacements)


def _change_rules(
    store: PortalStore, edit: Callable[[RuleEditor], list[Note] | None], dry_run: bool
) -> Table:
    """Let `edit` change the rules and return any notes; then list the effects, and store them."""

    def plan() -> Plan[Table]:
        store.refuse_if_slice()
        written = read_spellings(store)
        tags = read_tags(store)
        names = dict(zip(tags.index, tags["tag"], strict=True))
        editor = RuleEditor(current_decisions(store), names, written)
        notes = edit(editor) or ()
        before, after = editor.before, editor.after
        change = RuleChange(RuleEffects(before, written), RuleEffects(after, written))
        table = change.table(read_written_tags(store, change.spellings_involved()))
        return Plan(after - before, before - after, Table.of_frame(table).with_notes(*notes))

    if dry_run:
        return store.read(plan).result
    with working("Applying the rules to the articles"):
        return decide_as_planned(store, plan)


def current_effects(store: PortalStore) -> RuleEffects:
    """The portal's rules, applied to its tags as they were written."""
    return RuleEffects(*store.read(lambda: (current_decisions(store), read_spellings(store))))


def _existing(store: PortalStore, editor: RuleEditor, name: str) -> str:
    """The name, if an article or a rule has it. Otherwise the error suggests similar ones."""
    return name if editor.knows(name) else find_tag(store, name).name


def _distinct(names: Iterable[str]) -> list[str]:
    return list({key_of(name): name for name in names}.values())


def _names_and_patterns(
    tags: Iterable[str], patterns: Iterable[str]
) -> tuple[list[str], list[str]]:
    """Both as lists without repeats. At least one must have something in it."""
    tags = _distinct(tags)
    patterns = _distinct([patterns] if isinstance(patterns, str) else patterns)
    if not (tags or patterns):
        raise UsageError(
            "Name a tag, or give a pattern such as ", Option("patterns", "internal-*"), "."
        )
    return tags, patterns
