"""A class-data archive, from which Java maps Neo4j's classes instead of parsing them at each start.

Every server lists the classes that it loads. Turning a list into an archive takes Java about a
minute, so this module runs as a background process, and later starts in any home use the result.
"""

import hashlib
import os
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock

from tagneo.server import process
from tagneo.server.home import Home
from tagneo.server.jars import JarCache
from tagneo.server.java import Java, find_java

WATCH_SECONDS = 45  # for the first queries to load their classes
GROWTH = 1.1  # a list this much longer than the archive's earns a new archive
LONGEST_LINE = 4000  # Java writes longer ones, and then refuses to read them


class ClassArchive:
    """The archive, which is valid only for the Java and the jar files that it was made with."""

    def __init__(self, java: Java, jars: JarCache) -> None:
        self.java, self.jars = java, jars
        stamps = [jars.path(jar).stat().st_mtime for jar in jars.jars]
        key = hashlib.sha256(repr((java.build, stamps)).encode()).hexdigest()[:12]
        self.file = jars.folder / f"classes-{key}.jsa"
        self._class_list = self.file.with_suffix(".list")

    def options(self) -> list[str]:
        """The JVM options that use the archive. Java checks it, and ignores one that is damaged."""
        if not self.file.exists():
            return []
        return [f"-XX:SharedArchiveFile={self.file}", "-XX:+VerifySharedSpaces"]

    def learn(self, class_list: Path) -> None:
        """Archive the listed classes, unless about as many are archived already."""
        # The last line may be half written.
        lines = class_list.read_bytes().split(b"\n")[:-1]
        lines = [line + b"\n" for line in lines if len(line) < LONGEST_LINE]
        with FileLock(self.jars.folder / "archive.lock", blocking=False):
            known = self._class_list.read_bytes().count(b"\n") if self.file.exists() else 0
            if len(lines) > known * GROWTH:
                self._build(b"".join(lines))

    def _build(self, classes: bytes) -> None:
        scratch = self.jars.folder / "archiving"
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        (scratch / "list").write_bytes(classes)
        options = ["-Xshare:dump", "-XX:SharedClassListFile=list", "-XX:SharedArchiveFile=jsa"]
        options += ["-cp", self.jars.class_path()]
        if self.java.start(options, [], scratch, scratch / "log").wait() == 0:
            for outdated in self.jars.folder.glob("classes-*"):
                outdated.unlink()
            (scratch / "list").replace(self._class_list)
            (scratch / "jsa").replace(self.file)


def learn_in_background(home: Home) -> None:
    """Start a process that makes the archive, and do not wait for it."""
    process.detach([sys.executable, "-P", "-m", __name__, home.folder.parent], Path(os.devnull))


def _learn_from(home: Home) -> None:
    psutil.Process().nice(process.LOWEST_PRIORITY)
    pid, deadline = home.record().pid, time.monotonic() + WATCH_SECONDS
    while pid and process.is_server(pid, home) and time.monotonic() < deadline:
        time.sleep(0.2)
    with suppress(OSError):  # the home is gone, or another process is at it
        ClassArchive(find_java(), JarCache()).learn(home.class_list)


if __name__ == "__main__":
    _learn_from(Home(Path(sys.argv[1])))
