"""Starting, stopping and asking after the local server."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tagneo.errors import ServerError
from tagneo.messages import Command
from tagneo.model import Address
from tagneo.progress import note
from tagneo.server import disk, process, recovery
from tagneo.server.home import USER, Home
from tagneo.server.settings import HOST


@dataclass(frozen=True, kw_only=True)
class LocalAddress(Address):
    """The address of a local server. It also lets a connection look after that server."""

    home: Path
    pid: int

    def shortage(self, size: int) -> str | None:
        """Why the disk cannot take `size` more bytes, or None if it can."""
        return disk.shortage(Home(self.home), size + disk.LEFT_BY_WRITES)

    def abandon(self) -> str:
        """Kill this server, whose database has failed, and say what the user can do."""
        home = Home(self.home)
        with _turn(home):
            if process.is_server(self.pid, home):
                process.kill(self.pid)
        return (
            f"{disk.describe(home)} If that is little, free some space. The next command starts"
            " Neo4j again, with all that was stored before the failure."
        )


class ServerStatus(NamedTuple):
    """Where the local server is. All but `home` are None while it is not running."""

    home: Path
    address: LocalAddress | None = None
    browser_url: str | None = None
    pid: int | None = None

    @property
    def running(self) -> bool:
        return self.address is not None


class LocalServer:
    """The Neo4j of one home folder: TAGNEO_HOME, or else the user's data folder."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = Path(home or _default_home()).expanduser().resolve()
        self._files = Home(self.home)

    def status(self) -> ServerStatus:
        """Whether the server is running, and if so where."""
        record = self._files.record()
        if record.pid is None or not process.is_server(record.pid, self._files):
            return ServerStatus(self.home)
        uri, password = f"bolt://{HOST}:{record.bolt_port}", self._files.password()
        address = LocalAddress(uri, USER, password, home=self.home, pid=record.pid)
        browser_url = f"http://{HOST}:{record.http_port}/browser/"
        return ServerStatus(self.home, address, browser_url, record.pid)

    def ensure_running(self) -> LocalAddress:
        """The server's address, after fetching and starting it if need be."""
        while not (address := self.status().address):
            from tagneo.server import launch

            with _turn(self._files):
                if not self.status().running:
                    launch.start(self._files)
                    note("Started Neo4j. It stays running until ", Command("db stop"), ".")
        return address

    def stop(self) -> bool:
        """Shut the server down, and say whether there was one. The data stays."""
        if not self._files.folder.exists():
            return False
        with _turn(self._files):
            if not (pid := process.find(self._files)):
                return False
            if recovery.has_failed(self._files) or disk.shortage(self._files, disk.NEEDED_TO_START):
                process.kill(pid)  # an orderly shutdown would write more, and damage the log
            else:
                # From here on, other commands wait for their turn and start it anew.
                self._files.keep(self._files.record()._replace(pid=None))
                process.end(pid)
        return True


@contextmanager
def _turn(home: Home) -> Iterator[None]:
    """Hold the lock by which only one command at a time starts or stops the server."""
    from filelock import FileLock

    try:
        home.create()
        with FileLock(home.lock):
            yield
    except OSError as error:
        raise ServerError(
            f"Cannot use {error.filename or home.folder.parent}: {error.strerror}."
            " TAGNEO_HOME and TAGNEO_CACHE must be folders that you can write to."
        ) from error


def _default_home() -> str:
    if home := os.environ.get("TAGNEO_HOME"):
        return home
    import platformdirs

    return platformdirs.user_data_dir("tagneo")
