"""Every failure that tagneo expects. Each message says what to do next."""

from tagneo.messages import Message, Part


class TagneoError(Exception):
    """The base class: catch this one to handle them all."""

    def __init__(self, *parts: Part) -> None:
        self.message = Message(*parts)
        super().__init__(str(self.message))


class UsageError(TagneoError):
    """The request itself makes no sense, whatever the data."""


class InputError(TagneoError):
    """A file cannot be read as what it should be."""

    def __init__(self, problem: Part, source: str = "", line: int | None = None) -> None:
        self.problem, self.source, self.line = problem, source, line
        place = source if line is None else f"{source}, line {line}"
        super().__init__(f"{place}: " if place else "", problem)


class MissingColumnError(InputError):
    """A table has no column with any of the usual names for something that is needed."""


class NotFoundError(TagneoError):
    """No portal, tag, article or stored result goes by that name."""


class RefusedError(TagneoError):
    """The change would lose data or contradict an earlier decision, so nothing was changed."""


class TooLittleDataError(TagneoError):
    """The portal lacks what the question needs: dates, visits, or enough tags."""


class ServerError(TagneoError):
    """Neo4j cannot be started, reached or used."""


class NoGdsError(ServerError):
    """The server has no Graph Data Science library."""


class SiteError(TagneoError):
    """A publisher's site cannot be reached, or does not answer as it should."""
