"""The files of one local server: its data, its password and the record of its last start."""

import hashlib
import json
import os
from pathlib import Path
from typing import NamedTuple

from tagneo.errors import ServerError
from tagneo.files import atomic_write
from tagneo.messages import Command

USER = "neo4j"
HASH_ROUNDS = 1024


class Record(NamedTuple):
    """The ports of the latest start. `pid` is noted only once that server answers."""

    bolt_port: int = 0
    http_port: int = 0
    pid: int | None = None


class Home:
    """The folder with one local server's files. Only the user can enter it."""

    def __init__(self, root: Path) -> None:
        self.folder = root / "neo4j"
        self.settings = self.folder / "conf/neo4j.conf"
        self.log = self.folder / "logs/console.log"
        self.debug_log = self.folder / "logs/debug.log"
        self.data = self.folder / "data"
        self.transaction_logs = self.data / "transactions"
        self.class_list = self.folder / "classes.list"
        self.lock = self.folder / "start.lock"
        self._record = self.folder / "server.json"
        self._password = self.folder / "password"

    def create(self) -> None:
        """Make the folders, for this user alone."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for file in (self.settings, self.log):
            file.parent.mkdir(exist_ok=True)

    def record(self) -> Record:
        """What was last recorded of the server, or an empty record."""
        try:
            return Record(**json.loads(self._record.read_bytes()))
        except OSError, ValueError, TypeError:
            return Record()

    def keep(self, record: Record) -> None:
        """Save the record of the latest start."""
        with atomic_write(self._record) as scratch:
            scratch.write_text(json.dumps(record._asdict()))

    def password(self) -> str:
        """The database's password, or an error that says what to do if its file is gone."""
        try:
            return self._password.read_text().strip()
        except FileNotFoundError as error:
            raise ServerError(
                f"The database's password is gone from {self._password}. Put that file back,"
                " or set TAGNEO_HOME to a new folder and run ",
                Command("restore"),
                " there.",
            ) from error

    def ensure_password(self) -> None:
        """Generate a password, unless Neo4j has already stored its users."""
        if (self.data / "databases/system").exists():
            self.password()
            return
        password = os.urandom(16).hex()
        _write_private(self._password, password)
        _write_private(self.data / "dbms/auth.ini", _first_user(password))


def _first_user(password: str) -> str:
    """What `neo4j-admin dbms set-initial-password` writes, without showing it in a process list."""
    salt = os.urandom(32)
    digest = salt + password.encode()
    for _ in range(HASH_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    return f"{USER}:SHA-256,{digest.hex()},{salt.hex()},{HASH_ROUNDS}:\n"


def _write_private(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.write_text(text)
