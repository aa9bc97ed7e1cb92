"""What a portal's earlier imports showed, so that a small file is read in the same way."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from tagneo.messages import Message, Option
from tagneo.model import Layout, Reading
from tagneo.names import key_of
from tagneo.readers.options import ReadOptions, RowPer

if TYPE_CHECKING:
    from tagneo.readers.sources import Source

# With this share of tags such as "Doe, Jane", a portal's files were not split on commas.
_COMMA_NAMES = 0.01


@dataclass(frozen=True)
class Memory:
    """What the readers may know of the portal. The default is empty, as for a new portal.

    `tag_keys` gives the keys of the portal's tags. It is called often, but only for ambiguous
    files. `has_any` says whether the portal has an article with one of some ids.
    """

    layout: Layout = field(default_factory=Layout)
    tag_keys: Callable[[], Collection[str]] = frozenset
    has_any: Callable[[Sequence[str]], bool] = lambda _: False

    def is_tag(self, name: str) -> bool:
        """Whether the portal has a tag of this name already."""
        return key_of(name) in self.tag_keys()

    def has_commas_in_names(self) -> bool:
        """Whether the portal has many tags such as "Doe, Jane"."""
        keys = self.tag_keys()
        return sum(", " in key for key in keys) > _COMMA_NAMES * len(keys)


def apply_encoding(source: Source, options: ReadOptions, memory: Memory) -> None:
    """Read a source in the portal's encoding, unless the user or the source says otherwise.

    Text beyond ASCII is almost never valid UTF-8 by chance, so a source that is has said so.
    """
    encoding = memory.layout.encoding
    if encoding and not options.encoding and not source.states_encoding and not _is_utf_8(source):
        source.read_as(encoding)


def _is_utf_8(source: Source) -> bool:
    """Whether the source is UTF-8, even with a few damaged characters (which reading reports)."""
    valid = invalid = 0
    with source.text(errors="replace") as text:
        while piece := text.read(2**20):
            if "\0" in piece or "\x1b$" in piece:  # UTF-16 and ISO-2022 use ASCII's bytes
                return False
            invalid += piece.count("\ufffd")
            valid += len(piece) - len(piece.encode("ascii", "ignore")) - piece.count("\ufffd")
    return valid >= 3 * invalid


def updated_cell_layout(
    known: Layout, shown: Layout, options: ReadOptions, reading: Reading
) -> Layout:
    """The portal's `known` layout, updated with the row type and separator that a file showed.

    An option replaces what is known. A file's own evidence does so only if there is as much of it
    as there was before, so that one odd file does not change how the nightly ones are read.
    """
    rows_differ = _differ(known.row_per, shown.row_per)
    separators_differ = _differ(known.separator, shown.separator)
    if shown.evidence < known.evidence:
        if rows_differ and not options.row_per:
            usual = f"have a row per {known.row_per}"
            _note_odd_layout(reading, usual, Option("row_per", str(shown.row_per)))
            return known
        if separators_differ and options.separator is None:
            usual = f"have the separator {known.separator!r}"
            _note_odd_layout(reading, usual, Option("separator", shown.separator))
            return known
    changed = rows_differ or separators_differ
    forgets_separator = rows_differ and shown.row_per == RowPer.TAG
    return replace(
        known,
        row_per=shown.row_per or known.row_per,
        separator=shown.separator or (None if forgets_separator else known.separator),
        evidence=shown.evidence if changed else max(shown.evidence, known.evidence),
    )


def _differ(known: str | None, shown: str | None) -> bool:
    return bool(known and shown and known != shown)


def _note_odd_layout(reading: Reading, usual: str, option: Option) -> None:
    text = (
        f"{reading.source} is laid out unlike the portal's earlier files, which {usual}."
        " If the export has changed for good, import once with "
    )
    reading.notes.append(Message(text, option, "."))
