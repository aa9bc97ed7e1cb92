"""The jars of Neo4j, its Browser and GDS: fetched once, by coordinate, into a shared cache."""

import hashlib
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from filelock import FileLock

from tagneo.errors import ServerError
from tagneo.messages import counted
from tagneo.progress import note, working

LOCK_FILE = Path(__file__).with_name("jars.lock")
ATTEMPTS = 3
THREADS = 8


def cache_folder() -> Path:
    """The folder for downloads and for files that can be made again."""
    folder = os.environ.get("TAGNEO_CACHE") or platformdirs.user_cache_dir("tagneo")
    return Path(folder).expanduser().resolve()


@dataclass(frozen=True)
class Jar:
    """A line of the lock file."""

    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def file_name(self) -> str:
        parts = [self.group, self.artifact, self.version, self.classifier]
        return "-".join(filter(None, parts)) + ".jar"

    def matches(self, path: Path) -> bool:
        """Whether a file exists, and has this jar's checksum."""
        return path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


class JarCache:
    """The downloaded jars. Each lock file has its own folder, so two versions never mix theirs."""

    def __init__(self, lock_file: Path = LOCK_FILE) -> None:
        lines = [line for line in lock_file.read_text().splitlines() if not line.startswith("#")]
        self.jars = [Jar(*line.replace(" ", ":").split(":")) for line in lines]
        edition = hashlib.sha256("".join(lines).encode()).hexdigest()[:12]
        self.folder = cache_folder() / edition
        self.plugins, self._downloads = self.folder / "plugins", self.folder / "downloads"

    def path(self, jar: Jar) -> Path:
        """Where a jar is kept. GDS goes among the plug-ins."""
        folder = self.plugins if jar.group == "org.neo4j.gds" else self.folder / "lib"
        return folder / jar.file_name

    def class_path(self) -> str:
        """Java's class path, of all the jars."""
        return os.pathsep.join(str(self.path(jar)) for jar in self.jars)

    def fill(self) -> None:
        """Fetch what is absent or damaged. What an interrupted download finished is kept."""
        if not self._wanting():
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / "download.lock"):
            if wanting := self._wanting():
                self._fetch_all(wanting)
                shutil.rmtree(self._downloads)

    def _wanting(self) -> list[Jar]:
        return [jar for jar in self.jars if not jar.matches(self.path(jar))]

    def _fetch_all(self, jars: list[Jar]) -> None:
        note(f"Fetching {counted(len(jars), 'file')} of Neo4j into {self.folder}, once only.")
        pool = ThreadPoolExecutor(THREADS)
        try:
            with working("Fetching Neo4j", len(jars)) as advance:
                for _ in pool.map(self._fetch, jars):
                    advance(1)
        finally:
            pool.shutdown(cancel_futures=True)

    def _fetch(self, jar: Jar) -> None:
        for _ in range(ATTEMPTS):
            try:
                download = self._download(jar)
            except OSError as error:
                problem = error.strerror or "the repository cannot be reached"
            except RuntimeError:
                problem = "the repository does not offer it"
            else:
                if jar.matches(download):
                    self.path(jar).parent.mkdir(exist_ok=True)
                    download.replace(self.path(jar))
                    return
                problem = "its checksum is not the expected one"
        raise ServerError(
            f"Cannot fetch {jar.file_name}: {problem}. Run the command again to resume."
            " Behind a firewall, set TAGNEO_MAVEN_MIRROR to your Maven repository."
        )

    def _download(self, jar: Jar) -> Path:
        from jgo.maven import MavenContext

        mirror = os.environ.get("TAGNEO_MAVEN_MIRROR", "").rstrip("/")
        maven = MavenContext(
            repo_cache=self._downloads,
            remote_repos={"mirror": mirror} if mirror else None,
            timeout=60,
        )
        release = maven.project(jar.group, jar.artifact).at_version(jar.version)
        artifact = release.artifact(classifier=jar.classifier)
        # jgo would take a half-written file for the jar.
        Path(str(artifact.cached_path)).unlink(missing_ok=True)
        return Path(artifact.resolve())
