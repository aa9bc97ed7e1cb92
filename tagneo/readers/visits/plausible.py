"""Plausible's exports: a ZIP file, or the folder it unpacks to, with one table of pages."""

import io
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path

from tagneo.errors import InputError
from tagneo.readers.sources import MAX_IN_MEMORY, Source, check_unpacked

# The dashboard's export has pages.csv beside visitors.csv. The full export adds to those names.
_TABLE = re.compile(r"(?:imported_)?(pages|visitors)(?:_\d{8}_\d{8})?\.csv")


def without_other_reports(files: list[Path]) -> list[Path]:
    """The files, less the reports on countries, browsers and so on beside Plausible's pages."""
    folders: dict[Path, list[str]] = {}
    for file in files:
        folders.setdefault(file.parent, []).append(file.name)
    pages = {folder: _tables_of_pages(names) for folder, names in folders.items()}
    return [file for file in files if not pages[file.parent] or file.name in pages[file.parent]]


def unzipped(source: Source, encoding: str | None) -> Source:
    """The table of pages if the source is Plausible's ZIP file, and otherwise the source itself."""
    if not source.head.startswith(b"PK\x03\x04"):
        return source
    content = source.read_bytes()
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if not (names := _tables_of_pages(archive.namelist())):
                return source
            size = archive.getinfo(names[0]).file_size
            check_unpacked(source.name, len(content), size, MAX_IN_MEMORY)
            with archive.open(names[0]) as member:
                pages = member.read(size)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        problem = "the file is damaged or cut short. Export it again."
        raise InputError(problem, source.name) from error
    spool = tempfile.TemporaryFile()  # noqa: SIM115 (its Source closes it)
    spool.write(pages)
    return Source(f"{source.name}/{names[0]}", spool, encoding)


def _tables_of_pages(names: Iterable[str]) -> list[str]:
    tables = {name: found[1] for name in names if (found := _TABLE.fullmatch(name))}
    return [name for name in tables if tables[name] == "pages" and "visitors" in tables.values()]
