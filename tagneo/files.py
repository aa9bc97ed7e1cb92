"""What every file that tagneo writes has in common."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tagneo.errors import TagneoError, UsageError

type PathLike = str | os.PathLike[str]

# Leading apostrophes count too, so that guarding can always be undone.
_FORMULA = re.compile(r"'*[\s]*[=+\-@]|'*[\t\r]")


@contextmanager
def atomic_write(path: PathLike, *, private: bool = False) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` only if the block succeeds.

    A `private` file can be read by its owner only. Any other keeps the mode that `path` has.
    """
    if os.fspath(path) == "-":
        raise UsageError("This is written to a file, not to standard output. Name one.")
    target = Path(path).expanduser().resolve()
    if target.exists() and not target.is_file():  # replacing /dev/null would break the machine
        raise TagneoError(f"Cannot write {path}: it is no ordinary file. Choose another path.")
    scratch = target.with_name(f".{os.getpid()}.{target.name}")
    try:
        scratch.touch(mode=0o600 if private else 0o666)
        if target.exists() and not private:
            scratch.chmod(target.stat().st_mode)
        yield scratch
        scratch.replace(target)
    except OSError as error:
        raise TagneoError(f"Cannot write {path}: {error.strerror}. Choose another path.") from error
    finally:
        if scratch.exists():
            scratch.unlink()


def guarded(cell: str) -> str:
    """The text of a CSV cell, such that a spreadsheet shows it and does not run it."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    """The text that `guarded` was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
