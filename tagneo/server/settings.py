"""How the local server is set up: its ports, its memory, neo4j.conf and the JVM's options."""

import json
import socket
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from tagneo.server.home import Record

HOST = "127.0.0.1"
MB, GB = 2**20, 2**30
CONTAINER_LIMITS = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"]


def free_ports(last: Record) -> Record:
    """The last start's ports where still free, since Browser keeps saved queries by port."""
    ports = []
    with ExitStack() as held:
        for wanted in (last.bolt_port, last.http_port):
            try:
                listener = socket.create_server((HOST, wanted))
            except OSError:
                listener = socket.create_server((HOST, 0))
            ports.append(held.enter_context(listener).getsockname()[1])
    return Record(*ports)


def machine_memory() -> int:
    """In bytes, within the container's limit if there is one."""
    limits = [psutil.virtual_memory().total]
    for file in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(file).read_text()))
    return min(limits)


def heap_size(memory: int) -> int:
    """A sixth of the memory, but the 2 GB that a million articles need if half of it allows."""
    return min(max(memory // 6, 2 * GB), memory // 2, 30 * GB)


def jvm_options(memory: int) -> list[str]:
    """Java's options for a machine with this much memory."""
    heap = heap_size(memory)
    return [
        f"-Xmx{heap // MB}m",
        f"-Xms{min(heap, 3 * GB) // MB}m",
        "-XX:NewRatio=1",  # so that a batch's state dies before it is copied
        # Imports want throughput more than short pauses.
        "-XX:+UseParallelGC",
        # The optimising compiler waits ten times longer, and so leaves start-up code alone.
        "-XX:Tier4InvocationThreshold=50000",
        "-XX:Tier4MinInvocationThreshold=6000",
        "-XX:Tier4CompileThreshold=150000",
        "-XX:Tier4BackEdgeThreshold=200000",
        "-XX:MetaspaceSize=256m",
        "--add-opens=java.base/java.nio=ALL-UNNAMED",
        "--add-opens=java.base/java.io=ALL-UNNAMED",
        "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
        "--enable-native-access=ALL-UNNAMED",
        "-Dio.netty.tryReflectionSetAccessible=true",
        "-Dlog4j2.disable.jmx=true",
        "-Dfile.encoding=UTF-8",
    ]


def neo4j_conf(ports: Record, plugins: Path, memory: int) -> str:
    """The text of the server's neo4j.conf."""
    bolt, http = f"{HOST}:{ports.bolt_port}", f"{HOST}:{ports.http_port}"
    settings = {
        "server.default_listen_address": HOST,
        "server.bolt.listen_address": bolt,
        "server.bolt.advertised_address": bolt,
        "server.http.listen_address": http,
        "server.http.advertised_address": http,
        "server.directories.plugins": plugins.as_posix(),
        "server.memory.pagecache.size": f"{memory // 8 // MB}m",
        "dbms.security.procedures.unrestricted": "gds.*",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        # Otherwise Browser loads analytics and fonts from outside hosts.
        "dbms.security.http_static_content_security_policy_header": (
            f"default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws://{bolt}"
        ),
        # Otherwise transaction logs pile up by the gigabyte.
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.retention_policy": "keep_none",
        "db.checkpoint.interval.time": "10s",
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
    }
    lines = [f"{key}={_escaped(value)}\n" for key, value in settings.items()]
    return "# tagneo rewrites this file at every start.\n" + "".join(lines)


def _escaped(value: str) -> str:
    """As ASCII, with the escapes of a Java properties file."""
    return json.dumps(value)[1:-1]
