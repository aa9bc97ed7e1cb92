"""The journals of a portal's pushes, in its setting `pushes`: so a backup holds them.

The setting has a journal for each site's address, with the site of the latest push last.
"""

from typing import Any
from uuid import uuid4

from tagneo.errors import RefusedError
from tagneo.store.portal import PortalStore
from tagneo.store.settings import read_setting, write_setting

SETTING = "pushes"


def read_journals(store: PortalStore) -> dict[str, dict[str, Any]]:
    """The journal of pushes to each site."""
    return read_setting(store, SETTING) or {}


class JournalStore:
    """One site's journal, as one run reads and writes it. Two runs never overwrite each other."""

    def __init__(self, store: PortalStore, site: str) -> None:
        self._store, self._site = store, site
        self._version: str | None = None

    def read(self) -> dict[str, Any] | None:
        """The site's journal, or None if nothing was ever pushed to it."""
        journal = read_journals(self._store).get(self._site)
        self._version = (journal and journal["version"]) or None
        return journal

    def write(self, journal: dict[str, Any]) -> None:
        """Replace the journal. This is refused if another push has written it meanwhile."""
        version = uuid4().hex
        with self._store.locked():
            journals = read_journals(self._store)
            if journals.pop(self._site, {}).get("version") != self._version:
                raise RefusedError(
                    f"Another push to {self._site} is under way, so this one has stopped."
                )
            journals[self._site] = journal | {"version": version}
            write_setting(self._store, SETTING, journals)
        self._version = version
