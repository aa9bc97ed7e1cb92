"""The edits that editors have accepted or rejected, in the portal's setting `tag_edits`."""

from collections.abc import Iterable
from datetime import UTC, datetime

from tagneo.store.portal import PortalStore
from tagneo.store.settings import read_setting, write_setting
from tagneo.tag_edits import EditKind, TagEdit

SETTING = "tag_edits"


def read_edits(store: PortalStore) -> list[TagEdit]:
    """The tag edits that editors have accepted or rejected."""
    rows = read_setting(store.root, SETTING) or []
    return [TagEdit(EditKind(change), *rest) for change, *rest in rows]


def write_edits(store: PortalStore, edits: Iterable[TagEdit]) -> None:
    """Store answers in place of those on the same subjects. One that is stored already stays."""
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    with store.locked():
        store.refuse_if_slice()
        stored = {edit.subject: edit for edit in read_edits(store)}
        for edit in edits:
            old = stored.get(edit.subject)
            if not old or (old.change, old.accepted) != (edit.change, edit.accepted):
                stored[edit.subject] = edit._replace(marked=now)
        write_setting(store, SETTING, list(stored.values()))
