"""The files that are kept for a portal outside the database. They hold its headlines."""

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

from tagneo.errors import NotFoundError
from tagneo.server import LocalServer
from tagneo.store import catalog
from tagneo.store.connection import Connection
from tagneo.store.scope import Scope


def site_copy_path(portal: str, site: str) -> Path:
    """Where a portal keeps its copy of a site's posts."""
    return _site_copies(portal) / f"{_file_name(site)}.jsonl"


def move_files(portal: str, new_name: str) -> None:
    """Let the files follow a renamed portal. A failure only costs a longer import."""
    with suppress(OSError):
        _site_copies(portal).rename(_site_copies(new_name))


def delete_files(connection: Connection, portal: str) -> None:
    """Delete the files of a portal and its slices, before they are dropped."""
    from tagneo.services.article_index import files

    shutil.rmtree(_site_copies(portal), ignore_errors=True)
    for name in (portal, *catalog.slices_of(connection, portal)):
        with suppress(NotFoundError):
            files.delete(Scope(connection, name).read_state().uid)


def _site_copies(portal: str) -> Path:
    return LocalServer().home / "sites" / _file_name(portal)


def _file_name(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
