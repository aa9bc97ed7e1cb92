"""Checks on the file that a result is about to be written to."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tagneo.errors import InputError, RefusedError, UsageError
from tagneo.files import PathLike
from tagneo.services.file_contents import importable_content

# Suffixes that promise some kind of content. Any other, such as a date's ".31", promises nothing.
_KNOWN_SUFFIX = re.compile(
    r"\.(atom|bz2|[ct]sv|db|docx?|gexf|graphml|gz|html?|jpg|(nd)?jsonl?|log|md|ods|parquet|pdf|png"
    r"|py|rdf|rss|sql|svg|ttl|txt|wxr|xlsx?|xml|xz|zip)"
)
# An import would accept the exported tags, and the workbook of results with its sheet of contents.
_EXPORT_HEADINGS = (("id", "label", "articles"), ("id", "label", "weights"), ("sheet", "rows"))


def check_output(path: PathLike, suffixes: Sequence[str], own_headings: Sequence[str] = ()) -> None:
    """Refuse a name that does not fit the content, and a file that tagneo could import.

    `suffixes` are those that fit, the usual one first. A table that begins with `own_headings`
    is an earlier version of this output, and may be replaced even though it lists articles.
    """
    check_suffix(path, suffixes)
    file = Path(path).expanduser()
    own = filter(None, (own_headings, *_EXPORT_HEADINGS))
    if not file.is_file() or any(_begins_with(file, headings) for headings in own):
        return
    if content := importable_content(file):
        raise RefusedError(
            f"{path} holds {content}, so it is left alone. Choose another name for the output."
        )


def check_suffix(path: PathLike, suffixes: Sequence[str]) -> None:
    """Refuse a name whose suffix, such as ".csv" or ".csv.gz", promises other content."""
    *inner, last = [suffix.lower() for suffix in Path(path).suffixes[-2:]] or [""]
    if last == ".gz" and inner and _KNOWN_SUFFIX.fullmatch(inner[0]):
        suffix = inner[0] + last
    elif _KNOWN_SUFFIX.fullmatch(last):
        suffix = last
    else:
        return
    if suffix not in suffixes:
        raise UsageError(
            f"{path} was not written, since this output is not a {suffix} file."
            f" End its name with {' or '.join(suffixes)}."
        )


def _begins_with(file: Path, headings: Sequence[str]) -> bool:
    """Whether the file is a table, or has a sheet, whose first headings are these."""
    from tagneo.readers.tables import Column, open_table

    with suppress(InputError):
        header = open_table(file, {heading: Column(heading) for heading in headings}).header
        return list(header[: len(headings)]) == list(headings)
    return False
