"""Processes that outlive the command: starting one, recognising the server, and ending it."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tagneo.server.home import Home

STOP_SECONDS = 120

if sys.platform == "win32":
    # Windows has no sessions. A hidden console of its own outlives the one that the user closes.
    _DETACHED = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    LOWEST_PRIORITY = psutil.IDLE_PRIORITY_CLASS
else:
    _DETACHED = 0
    LOWEST_PRIORITY = 19


def detach(
    command: list[str | Path], log: Path, folder: Path | None = None
) -> subprocess.Popen[bytes]:
    """Start a process that neither Ctrl-C nor a closed terminal ends."""
    with log.open("wb") as output:
        child = subprocess.Popen(
            command,
            cwd=folder,
            # Under cron's locale, Java could not open a path with an accent in it.
            env=os.environ | {"LC_ALL": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            creationflags=_DETACHED,
        )
    threading.Thread(target=child.wait, daemon=True).start()  # or a notebook gathers zombies
    return child


def arguments(home: Home) -> list[str]:
    """The end of the server's command line, by which it is recognised."""
    return [
        "org.neo4j.server.CommunityEntryPoint",
        f"--home-dir={home.folder}",
        f"--config-dir={home.settings.parent}",
        "--console-mode",
    ]


def is_server(pid: int, home: Home) -> bool:
    """Whether the pid is this home's server. After a crash or a reboot it may be anyone's."""
    expected = arguments(home)
    try:
        return psutil.Process(pid).cmdline()[-len(expected) :] == expected
    except psutil.Error, ValueError:
        return False


def find(home: Home) -> int | None:
    """The server's pid, even if the command that launched it died before noting it."""
    return next((pid for pid in psutil.pids() if is_server(pid, home)), None)


def is_alive(pid: int) -> bool:
    """Whether the process runs. A dead one whose pid lingers, as in a container, does not."""
    try:
        process = psutil.Process(pid)
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.NoSuchProcess:
        return False


def end(pid: int) -> None:
    """Ask the process to shut down, and kill it if it hangs. On Windows it is killed at once."""
    with suppress(psutil.NoSuchProcess):
        psutil.Process(pid).terminate()
    _wait_for_end(pid)
    kill(pid)


def kill(pid: int) -> None:
    """End the process before it can write anything more."""
    if is_alive(pid):
        with suppress(psutil.NoSuchProcess):
            psutil.Process(pid).kill()
        _wait_for_end(pid)


def _wait_for_end(pid: int) -> None:
    deadline = time.monotonic() + STOP_SECONDS
    while is_alive(pid) and time.monotonic() < deadline:
        time.sleep(0.05)
