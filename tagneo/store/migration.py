"""The migration of a database from format 1 to format 2.

The new format is recorded first, so that an older tagneo refuses a half-migrated database. Each
portal is then migrated under its lock, its visits in batches. A migration that was killed is taken
up by the next command, and two commands may run it at once.
"""

from contextlib import suppress
from uuid import uuid4

from tagneo.errors import NotFoundError
from tagneo.progress import working
from tagneo.store.connection import Connection
from tagneo.store.portal import PortalStore
from tagneo.store.scope import Scope
from tagneo.store.visits.format_1 import migrate_visits


def migrate(connection: Connection) -> None:
    """Bring every portal of an older format up to the present one."""
    with working("Upgrading the database"):
        connection.retried(lambda: connection.rows("schema/begin_migration", token=uuid4().hex))
        while names := _unmigrated(connection):
            with suppress(NotFoundError):  # another command dropped or renamed it meanwhile
                store = PortalStore(connection, names[0], restoring=True)
                if not store.read_state().dropping:  # opening it would wait for the whole drop
                    migrate_visits(store)
                connection.retried(lambda: _migrate_portal(Scope(connection, names[0])))
        connection.retried(lambda: connection.rows("schema/end_migration"))


def _unmigrated(connection: Connection) -> list[str]:
    return list(connection.one("schema/unmigrated")["portals"])


def _migrate_portal(portal: Scope) -> None:
    portal.lock()
    if portal.name in _unmigrated(portal.connection):  # else another command has just done it
        portal.rows("schema/move_settings")
        portal.mark(format=None)
