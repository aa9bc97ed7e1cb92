"""Where bytes come from: a file, a folder, standard input or a URL, gzipped or not."""

from __future__ import annotations

import codecs
import gzip
import io
import os
import re
import shutil
import sys
import tempfile
import weakref
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, cast

import webencodings

from tagneo.errors import InputError, UsageError
from tagneo.files import PathLike
from tagneo.messages import Message, Option

if TYPE_CHECKING:
    import pandas as pd

type Origin = PathLike | pd.DataFrame

MB = 2**20
MAX_UNPACKED = 16_384 * MB
MAX_IN_MEMORY = 1_024 * MB  # for formats that cannot be read piece by piece
# Text shrinks 3 to 30 times, and a decompression bomb about 1,000 times.
MAX_EXPANSION, ALWAYS_UNPACKED = 200, 100 * MB

_XML_ENCODING = re.compile(rb"""\s*<\?xml\s[^>]*encoding\s*=\s*["'](?!utf)([\w.-]+)""", re.I)


class Source:
    """Bytes that can be read from their start any number of times, by one reader at a time.

    `encoding` is the one that the user named, and `charset` the one in an HTTP header.
    """

    def __init__(
        self,
        name: str,
        file: Path | IO[bytes],
        encoding: str | None = None,
        charset: str | None = None,
    ) -> None:
        self.name, self._file, self._charset = name, file, charset
        if not isinstance(file, Path):
            weakref.finalize(self, file.close)
        self._chosen = None if encoding is None else encoding_named(encoding)

    @cached_property
    def encoding(self) -> str:
        """The name of Python's codec. As in a browser, a byte-order mark overrules all else."""
        _, encoding = webencodings.decode(self.head[:3], self._chosen or self._stated(), "ignore")
        return str(encoding.codec_info.name)

    @property
    def states_encoding(self) -> bool:
        """Whether a byte-order mark, an HTTP header or an XML declaration names the encoding."""
        return bool(self._mark_length or self._charset or _XML_ENCODING.match(self.head))

    def read_as(self, encoding: str) -> None:
        """Decode the content with this encoding, as if the user had named it."""
        self._chosen = encoding_named(encoding)
        for cached in ("encoding", "opening", "_mark_length"):
            self.__dict__.pop(cached, None)

    def _stated(self) -> webencodings.Encoding:
        """The encoding in the HTTP header, or else in the XML declaration, or else UTF-8."""
        declared = _XML_ENCODING.match(self.head)
        label = self._charset or (declared[1].decode() if declared else "utf-8")
        try:
            return encoding_named(label)
        except UsageError:
            problem = f"its encoding, {label}, is unknown. Name another with "
            raise InputError(Message(problem, Option("encoding"), "."), self.name, 1) from None

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        """The content, unpacked."""
        try:
            with self._stored() as stored:
                if stored.peek(2).startswith(b"\x1f\x8b"):
                    yield io.BufferedReader(_Gunzipped(stored, self.name), MB)
                else:
                    yield stored
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            problem = "the gzip file is damaged or cut short. Fetch it again."
            raise InputError(problem, self.name) from error
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror or error}.", self.name) from error

    @contextmanager
    def text(self, errors: str = "strict", newline: str = "") -> Iterator[IO[str]]:
        """The content, decoded, without a byte-order mark and with its line ends as they are."""
        start = self._mark_length
        try:
            with self.binary() as stream:
                stream.read(start)
                yield io.TextIOWrapper(stream, self.encoding, errors, newline)
        except UnicodeError as error:
            raise self.wrong_encoding(self._undecodable_line()) from error

    def read_bytes(self) -> bytes:
        """The whole content, if it is within the limit for reading at once."""
        with self.binary() as stream:
            return b"".join(self._within_memory(iter(lambda: stream.read(MB), b"")))

    def read_text(self) -> str:
        """The whole text, if it is within the limit for reading at once."""
        with self.text() as stream:
            return "".join(self._within_memory(iter(lambda: stream.read(MB), "")))

    @cached_property
    def head(self) -> bytes:
        """Enough of the content to tell its format."""
        with self.binary() as stream:
            return stream.read(2**16)

    @cached_property
    def opening(self) -> str:
        """`head` as text, from its first visible character."""
        try:
            return self.head[self._mark_length :].decode(self.encoding, "ignore").lstrip()
        except UnicodeError as error:
            raise self.wrong_encoding(1) from error

    @cached_property
    def _mark_length(self) -> int:
        mark = "\ufeff".encode(self.encoding, "ignore")
        return len(mark) if self.head.startswith(mark) else 0

    def wrong_encoding(self, line: int | None) -> InputError:
        """The error for a line that is not text in the source's encoding."""
        return InputError(
            Message(
                f"this is not {self.encoding} text. Name its encoding with ",
                Option("encoding"),
                ": Excel on Windows writes cp1252 or utf-16.",
            ),
            self.name,
            line,
        )

    def _stored(self) -> io.BufferedReader:
        if isinstance(self._file, Path):
            return self._file.open("rb")
        self._file.flush()
        os.lseek(self._file.fileno(), 0, os.SEEK_SET)
        return io.BufferedReader(io.FileIO(self._file.fileno(), closefd=False))

    def _within_memory(self, pieces: Iterable[Any]) -> Iterator[Any]:
        for megabytes, piece in enumerate(pieces):
            if megabytes * MB >= MAX_IN_MEMORY:
                raise too_large(self.name, MAX_IN_MEMORY)
            yield piece

    def _undecodable_line(self) -> int:
        line, encoding = 1, self.encoding
        with self.binary() as stream:
            try:
                for _ in io.TextIOWrapper(stream, encoding):
                    line += 1
            except UnicodeDecodeError as error:
                line += error.object[: error.start].decode(encoding, "ignore").count("\n")
            except UnicodeError:
                pass
        return line


class _Gunzipped(io.RawIOBase):
    def __init__(self, packed: IO[bytes], name: str) -> None:
        self._packed, self._name = packed, name
        self._unpacked = gzip.GzipFile(fileobj=packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._unpacked.readinto(buffer)
        check_unpacked(self._name, self._packed.tell(), self._unpacked.tell(), MAX_UNPACKED)
        return size


def encoding_named(label: str) -> webencodings.Encoding:
    """The encoding that browsers mean by this name, or else the one that Python does."""
    try:
        encoding = webencodings.lookup(label) or webencodings.Encoding(label, codecs.lookup(label))
        "".encode(encoding.codec_info.name)  # Python also has codecs that are not for text
    except LookupError, ValueError:
        raise UsageError(f"There is no encoding “{label}”. Try cp1252 or utf-16.") from None
    return encoding


def check_unpacked(name: str, packed: int, unpacked: int, limit: int) -> None:
    """Refuse a compressed file that grows past `limit`, or faster than real data does."""
    if unpacked > limit:
        raise too_large(name, limit)
    if unpacked > max(ALWAYS_UNPACKED, packed * MAX_EXPANSION):
        problem = f"unpacks to over {MAX_EXPANSION} times its size, which is past the limit."
        raise InputError(f"{problem} If it is genuine, unpack it or save it as CSV.", name)


def too_large(name: str, limit: int) -> InputError:
    """The error for an input that is past the limit for its format."""
    problem = f"is larger than {limit // MB:,} MB, the limit for its format. Split it into parts."
    return InputError(problem, name)


def source_of(origin: PathLike, encoding: str | None = None) -> Source:
    """Open a path, "-" for standard input, or an http(s) URL."""
    name = os.fspath(origin)
    if name == "-":
        if sys.stdin is None or sys.stdin.isatty():
            raise UsageError("Nothing is piped to standard input. Name a file in place of “-”.")
        return Source("standard input", spooled(sys.stdin.buffer), encoding)
    if is_address(name):
        from tagneo.readers import web

        content, charset = web.download(name)
        return Source(web.shown(name), spooled(content), encoding, charset)
    path = Path(name).expanduser()
    try:
        if path.is_file():
            return Source(name, path, encoding)
        with path.open("rb") as pipe:
            return Source(name, spooled(pipe), encoding)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.", name) from error


def spooled(stream: IO[bytes]) -> IO[bytes]:
    """A temporary file with all that the stream held, so that it can be read twice."""
    spool = tempfile.TemporaryFile()  # noqa: SIM115 (its Source closes it)
    shutil.copyfileobj(stream, spool)
    return spool


def is_address(origin: object) -> bool:
    """Whether an input is a web address."""
    return isinstance(origin, str) and origin.lower().startswith(("http://", "https://"))


def is_frame(origin: object) -> bool:
    """Whether this is a DataFrame, told without importing pandas."""
    return hasattr(origin, "iloc")


def listed(origins: Origin | Iterable[Origin]) -> list[Origin]:
    """One origin or several, as a flat list."""
    if isinstance(origins, str | os.PathLike) or is_frame(origins):
        return [cast("Origin", origins)]
    return [origin for given in cast("Iterable[Origin]", origins) for origin in listed(given)]


def files_in(folder: PathLike, suffixes: tuple[str, ...] = ("",)) -> list[Path]:
    """The visible files in and under a folder, with page-2 before page-10, since later ones win."""
    root = Path(folder).expanduser()
    files = [
        path
        for path in root.rglob("*")
        if path.is_file()
        and path.name.lower().removesuffix(".gz").endswith(suffixes)
        and not any(part.startswith((".", "~$")) for part in path.relative_to(root).parts)
    ]
    if not files:
        raise InputError("the folder holds no file that tagneo can read.", os.fspath(folder))
    return sorted(files, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(20), str(path)))


def is_folder(origin: object) -> bool:
    """Whether an input is the path of a folder."""
    return isinstance(origin, str | os.PathLike) and os.path.isdir(os.path.expanduser(origin))  # noqa: PTH111, PTH112 (these never raise)
