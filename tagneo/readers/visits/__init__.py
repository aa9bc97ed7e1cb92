"""Page views from web servers' logs and from analytics exports, a chunk at a time."""

from collections.abc import Iterable, Iterator
from typing import cast

from tagneo.files import PathLike
from tagneo.readers.sources import Origin, Source, files_in, is_folder, is_frame, source_of
from tagneo.readers.visits import plausible
from tagneo.readers.visits.logs import open_log
from tagneo.readers.visits.matomo import open_visits_log
from tagneo.readers.visits.named_logs import open_named_log
from tagneo.readers.visits.periods import period_option
from tagneo.readers.visits.records import SERVER_LOG, TABLE, Requests, ViewFile, VisitOptions
from tagneo.readers.visits.tables import open_view_table

__all__ = ["Requests", "ViewFile", "VisitOptions", "open_views"]


def open_views(origins: Iterable[Origin], options: VisitOptions) -> Iterator[ViewFile]:
    """Each file (a folder stands for those in it) or DataFrame, told apart by its content."""
    period = options.period and period_option(options.period)
    for origin in origins:
        for file in _files_of(origin, options):
            if file.kind not in (SERVER_LOG, TABLE):
                file.understood["exported from"] = file.kind
            if period and file.understood.get("period") != str(period):
                file.understood["--period"] = "not used, as the file has its own dates"
            yield file


def _files_of(origin: Origin, options: VisitOptions) -> Iterator[ViewFile]:
    if is_frame(origin):
        yield open_view_table(origin, options)
        return
    path = cast(PathLike, origin)
    for file in plausible.without_other_reports(files_in(path)) if is_folder(path) else [path]:
        source = source_of(file, options.encoding)
        yield _open(plausible.unzipped(source, options.encoding), options)


def _open(source: Source, options: VisitOptions) -> ViewFile:
    return (
        open_named_log(source, options)
        or open_log(source, options)
        or open_visits_log(source, options)
        or open_view_table(source, options)
    )
