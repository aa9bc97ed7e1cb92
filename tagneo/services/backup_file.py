"""The backup file: gzipped JSON Lines, of which the first gives the format and lists the portals.

Every other line is a record, `[kind, content]`. One of the kind "end" closes each portal.
"""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, takewhile
from pathlib import Path
from typing import Any, BinaryIO

from tagneo.errors import InputError
from tagneo.files import PathLike, atomic_write
from tagneo.services.outputs import check_output, check_suffix
from tagneo.store.backup import Record, describe_portal, dump_portal
from tagneo.store.connection import Row
from tagneo.store.portal import PortalStore

FORMAT = 2
SUFFIXES = (".jsonl.gz", ".gz", ".json.gz")
LONGEST_LINE = 2**28


def write_backup(path: PathLike, stores: Sequence[PortalStore]) -> None:
    """Write these portals, parents first, to a file that only its owner can read."""
    check = check_suffix if _is_backup(Path(path).expanduser()) else check_output
    check(path, SUFFIXES)
    header = {"tagneo_backup": FORMAT, "portals": list(map(describe_portal, stores))}
    with atomic_write(path, private=True) as scratch, scratch.open("wb") as file:
        _write_lines(file, [header])
        for store in stores:
            store.read(partial(_write_portal, store, file, file.tell()))


def _write_portal(store: PortalStore, file: BinaryIO, start: int) -> None:
    """Write a portal's records at `start`, in place of an earlier attempt that a commit spoilt."""
    file.seek(start)
    file.truncate()
    _write_lines(file, chain(dump_portal(store), [("end", {"portal": store.name})]))


def _write_lines(file: BinaryIO, values: Iterable[object]) -> None:
    """Append a gzip member with a line for each value. Members in a row read as one stream."""
    with gzip.open(file, "wt", compresslevel=3, encoding="utf-8") as text:
        text.writelines(map(_line, values))


def check_backup(path: Path) -> list[Row]:
    """Read a backup to its end, and give the description of each portal in it."""
    lines = _lines(path)
    try:
        header = next(lines)
        if (version := header["tagneo_backup"]) > FORMAT:
            problem = f"it has backup format {version}, and this tagneo reads up to {FORMAT}."
            raise InputError(f"{problem} Upgrade tagneo.", str(path))
        portals: list[Row] = header["portals"]
        ended = [content["portal"] for kind, content in lines if kind == "end"]
        if ended == [portal["name"] for portal in portals]:
            return portals
    except (StopIteration, LookupError, TypeError, ValueError) as error:
        raise _damaged(path) from error
    raise _damaged(path)


def read_backup(path: Path) -> Iterator[tuple[Row, Iterator[Record]]]:
    """Each portal's description with its records, which can be read until the next portal is."""
    lines = _lines(path)
    for portal in next(lines)["portals"]:
        records = takewhile(lambda record: record[0] != "end", lines)
        yield portal, records
        for _ in records:
            pass


def _is_backup(path: Path) -> bool:
    try:
        return path.is_file() and "tagneo_backup" in next(_lines(path))
    except InputError, StopIteration, TypeError:
        return False


def _line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")) + "\n"


def _lines(path: Path) -> Iterator[Any]:
    try:
        with gzip.open(path, "rt", encoding="utf-8") as file:
            yield from map(json.loads, iter(lambda: file.readline(LONGEST_LINE), ""))
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, RecursionError) as error:
        raise _damaged(path) from error
    except OSError as error:
        raise InputError(f"{error.strerror}. Check the path.", str(path)) from error


def _damaged(path: Path) -> InputError:
    return InputError(
        "this is no tagneo backup, or is damaged. Nothing was restored; try another copy.",
        str(path),
    )
