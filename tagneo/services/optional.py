"""The one way in which a report or an export does without a part that cannot be computed."""

from collections.abc import Callable
from dataclasses import dataclass

from tagneo.errors import NoGdsError, TooLittleDataError
from tagneo.messages import Message


@dataclass(frozen=True)
class Unavailable:
    """Stands for a result that the portal has too little data for, or that needs GDS."""

    reason: Message


def attempt[Result](compute: Callable[[], Result]) -> Result | Unavailable:
    """The result, or the reason why there is none. Any other failure is raised."""
    try:
        return compute()
    except (NoGdsError, TooLittleDataError) as error:
        return Unavailable(error.message)


def if_possible[Result](compute: Callable[[], Result]) -> Result | None:
    """The result, or None if the portal has too little data for it or the server has no GDS."""
    result = attempt(compute)
    return None if isinstance(result, Unavailable) else result
