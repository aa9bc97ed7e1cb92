"""Whether the disk that holds a home has room."""

import os
import shutil
from pathlib import Path

from tagneo.server.home import Home
from tagneo.server.settings import MB

# Writes leave more than a start needs, so that a nearly full disk can still be read and backed up.
NEEDED_TO_START = 16 * MB
LEFT_BY_WRITES = 32 * MB


def shortage(home: Home, needed: int) -> str | None:
    """A sentence that names the disk if it has fewer than `needed` bytes free, and else None."""
    if _free(home) >= needed:
        return None
    return f"{describe(home)} Free at least {-((_free(home) - needed) // MB):,} MB there."


def describe(home: Home) -> str:
    """A sentence on how much room is left on the database's disk."""
    data = _data(home)
    disk = next((path for path in (data, *data.parents) if os.path.ismount(path)), data.anchor)
    return f"The disk {disk}, which holds {home.folder.parent}, has {_free(home) // MB:,} MB free."


def _free(home: Home) -> int:
    return shutil.disk_usage(_data(home)).free


def _data(home: Home) -> Path:
    """The data folder may be a link to another disk, and is missing before the first start."""
    return home.data.resolve() if home.data.exists() else home.folder
