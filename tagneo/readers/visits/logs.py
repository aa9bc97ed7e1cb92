"""Access logs whose fields have a fixed order: Apache's, nginx's, and those of some CDNs."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from tagneo.matrices import Ints
from tagneo.readers.sources import Source
from tagneo.readers.visits.fields import behind_proxy, on_hosts, visitors_of
from tagneo.readers.visits.log_lines import SYSLOG_PREFIX, batches, first_lines, readable
from tagneo.readers.visits.records import SERVER_LOG, Cells, Requests, ViewFile, VisitOptions
from tagneo.readers.visits.rows import requests_of
from tagneo.readers.visits.times import LOG_TIME, instants_of, log_instants


class LogFormat(NamedTuple):
    """A format of log: the pattern of its lines, and how to read its times."""

    name: str
    line: str  # a pattern for the start of a line, whose groups are named as the cells are
    instants: Callable[[list[str]], Ints] = instants_of


# Python scans for one character, as in [^ ], several times faster than for a set of them.
_REQUEST = r'"(?P<method>[^ "]*+) ?(?P<page>[^ ]*+(?= HTTP/)|[^ "]*+)[^"]*+"'
_COMMON = (
    rf"(?:{SYSLOG_PREFIX})?"
    r"(?:(?P<host>\S++)(?<!,) (?=[\da-fA-F]*+[.:][\da-fA-F.:]++ [^ ]++ [^ ]++ \[))?"
    rf"(?P<address>[^\s,]++)[^\[\n]*+\[(?P<time>{LOG_TIME})\] {_REQUEST} (?P<status>\d\d\d) \S++"
)
_COMBINED = (
    r'(?: "(?P<referrer>[^"]*+)" "(?P<agent>[^"]*+)"'
    r'(?: "(?P<forwarded>[\da-fA-F]*+[.:][\da-fA-F.:]{5,}+))?|(?! "))'
)
# Traefik writes "-" for every user agent unless it is told to keep headers.
_TRAEFIK = r' "(?P<referrer>[^"]*+)" "(?:-|(?P<agent>[^"]*+))" \d++ \S++ \S++ \d++ms'
_LOAD_BALANCER = (
    r"(?:[a-z2]++ )?(?P<time>\d{4}-\S++) \S++ \[?(?P<address>[\da-fA-F.:]+)\]?:\d++ (?:\S++ ){4}"
    rf'(?P<status>\d\d\d|-) (?:\S++ ){{3}}{_REQUEST} "(?P<agent>[^"]*+)"'
)
_BUNNY = (
    r"[A-Z-]++\|(?P<status>\d\d\d)\|(?P<time>\d{13})\|\d++\|\d++\|(?P<address>[^|]*+)"
    r"\|(?P<referrer>[^|]*+)\|(?P<page>[^|]*+)\|[^|]*+\|(?P<agent>[^|]*+)\|"
)
ACCESS_LOG = LogFormat("access log", _COMMON + _COMBINED, log_instants)
_FORMATS = (
    LogFormat("Traefik access log", _COMMON + _TRAEFIK, log_instants),
    ACCESS_LOG,
    LogFormat("AWS load balancer log", _LOAD_BALANCER),
    LogFormat("Bunny CDN log", _BUNNY),
)
_ESCAPED_BYTE = re.compile(r"\\x([\da-fA-F]{2})")
_FRACTION_OF_A_SECOND = re.compile(r"\.\d++(?= [+-]\d{4}\] )")


def open_log(source: Source, options: VisitOptions) -> ViewFile | None:
    """Open an access log, or return None if the source is not one. An empty file counts as one."""
    lines = list(map(_plain, first_lines(source)))
    fitting = (form for form in _FORMATS if any(re.match(form.line, line) for line in lines))
    if not (form := next(fitting, None) if source.opening else ACCESS_LOG):
        return None
    file = ViewFile(source.name, form.name, SERVER_LOG)
    file.chunks = _chunks(source, form, file, options)
    return file


def _chunks(
    source: Source, form: LogFormat, file: ViewFile, options: VisitOptions
) -> Iterator[Requests]:
    for all_numbers, text in batches(source):
        cells = _cells(form.line, _plain(text) if "\\" in text else text)
        if len(cells["other"]) != len(all_numbers) or any(cells["other"]):
            # A broken line may have run on into the next, unless every part stops at a line's end.
            cells = _cells(form.line.replace("[^", r"[^\n"), _plain(text))
        numbers: Sequence[int] = all_numbers
        if not all(sound := cells["time"]):
            problem = f"is cut short, or not in the format of this {form.name}"
            numbers, _ = readable(numbers, cells["other"], [*sound], file, problem)
            cells = {key: list(compress(texts, sound)) for key, texts in cells.items()}
        if numbers:
            _complete(cells, options)
            yield requests_of(numbers, cells, form.instants(cells["time"]), file)


def _cells(line: str, text: str) -> Cells:
    """The fields of all the lines at once. A line that does not match is the field "other"."""
    pattern = re.compile(rf"(?:{line}.*+|(?P<other>.*+))\n", re.ASCII)
    fields = pattern.split(text)
    columns = {key: fields[at :: pattern.groups + 1] for key, at in pattern.groupindex.items()}
    return {key: _without_none(texts) for key, texts in columns.items()}


def _without_none(texts: list[str]) -> list[str]:
    if not any(texts):
        return [""] * len(texts)
    return texts if all(texts) else [text or "" for text in texts]


def _plain(text: str) -> str:
    """The lines with their escapes written as a URL has them, and their times in whole seconds."""
    text = text.replace("\\\\", "%5C").replace('\\"', "%22")
    return _FRACTION_OF_A_SECOND.sub("", _ESCAPED_BYTE.sub(r"%\1", text))


def _complete(cells: Cells, options: VisitOptions) -> None:
    addresses = behind_proxy(cells["address"], cells.get("forwarded", []))
    cells["visitor"] = visitors_of(addresses, cells["agent"])
    if any(cells.get("host", ())):
        cells["page"] = on_hosts(cells["page"], cells["host"])
    if "referrer" in cells and options.referrer_column != "":
        cells["referrer"] = ["" if text == "-" else text for text in cells["referrer"]]
    else:
        cells.pop("referrer", None)
