"""The Neo4j that tests run against. It is never the user's: not TAGNEO_HOME, nor TAGNEO_URI."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import yaml

from tagneo.model import Address
from tagneo.server import LocalServer
from tagneo.server.home import Record
from tagneo.server.settings import free_ports

COMPOSE_FILE = Path(__file__).parents[1] / "docker-compose.yml"


@contextmanager
def running_server() -> Iterator[Address]:
    """The server in TAGNEO_TEST_HOME, left running for the next run; or else a throwaway one."""
    if home := os.environ.get("TAGNEO_TEST_HOME"):
        worker = os.environ.get("PYTEST_XDIST_WORKER", "")  # some tests need the server alone
        yield LocalServer(Path(home, worker)).ensure_running()
        return
    with _in_a_container() if _docker_answers() else _in_a_temporary_folder() as address:
        yield address


def _docker_answers() -> bool:
    import docker

    try:
        with closing(docker.from_env(timeout=5)) as client:
            return client.ping()
    except docker.errors.DockerException, OSError:
        return False


@contextmanager
def _in_a_container() -> Iterator[Address]:
    """The compose file's image, with its settings."""
    from testcontainers.community.neo4j import Neo4jContainer

    service = yaml.safe_load(COMPOSE_FILE.read_text())["services"]["neo4j"]
    password = secrets.token_hex(16)
    container = Neo4jContainer(service["image"], password=password)
    for name, value in service["environment"].items():
        if "${" not in value:
            container.with_env(name, value)
    web_port = free_ports(Record()).http_port
    container.with_bind_ports(7474, web_port)
    container.with_env("NEO4J_server_http_advertised__address", f"localhost:{web_port}")
    with container:
        yield Address(container.get_connection_url(), password=password)


@contextmanager
def _in_a_temporary_folder() -> Iterator[Address]:
    with tempfile.TemporaryDirectory(prefix="tagneo-tests-") as home:
        server = LocalServer(Path(home))
        try:
            yield server.ensure_running()
        finally:
            server.stop()
