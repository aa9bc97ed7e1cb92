"""The lines of a server's log, many at a time."""

from collections.abc import Iterator, Sequence

from tagneo.readers.sources import MB, Source
from tagneo.readers.visits.records import ViewFile

LINES_TRIED = 50  # to tell the format, since the first line may be a broken one
# What Fastly and syslog put before each line: <134>2026-01-31T10:00:05Z cache-1 name[7]:
SYSLOG_PREFIX = r"<\d{1,3}>(?:1 \S+ \S+ \S+ \S+ - - |[^\[]{,200}\[\d+\]: )"


def first_lines(source: Source) -> list[str]:
    """The lines from which a log's format is told."""
    return _with_line_feeds(source.opening).split("\n", LINES_TRIED)[:LINES_TRIED]


def batches(source: Source) -> Iterator[tuple[range, str]]:
    """Line numbers, and the text of those lines. Each line ends with a line feed."""
    # Anyone can send a server any bytes, so a stray one must not spoil a whole log.
    with source.text(errors="replace") as stream:
        first = 1
        while text := stream.read(MB) + stream.readline():
            text = _with_line_feeds(text)
            text += "" if text.endswith("\n") else "\n"
            numbers = range(first, first + text.count("\n"))
            yield numbers, text
            first = numbers.stop


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def readable[Parsed](
    numbers: Sequence[int],
    lines: list[str],
    parsed: list[Parsed | None],
    file: ViewFile,
    problem: str,
) -> tuple[Sequence[int], list[Parsed]]:
    """The lines that could be parsed. The others are rejected unquoted, as they hold addresses."""
    sound = list(filter(None, parsed))
    if len(sound) == len(lines):
        return numbers, sound
    for number, line, row in zip(numbers, lines, parsed, strict=True):
        if not row and line.strip() and not line.startswith("#"):
            file.reject(number, problem)
    return [number for number, row in zip(numbers, parsed, strict=True) if row], sound
