"""Tells a file of articles from a file of page views, since the two are easily mixed up."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tagneo.errors import InputError, MissingColumnError
from tagneo.messages import Command, Message

ARTICLES, PAGE_VIEWS = "articles", "page views"
_IMPORTED_BY = {ARTICLES: Command("import"), PAGE_VIEWS: Command("visits import")}


def importable_content(file: Path) -> str | None:
    """What an import would find in the file: ARTICLES, PAGE_VIEWS or nothing."""
    return next((content for content in _IMPORTED_BY if _holds(file, content)), None)


@contextmanager
def pointing_out(content: str) -> Iterator[None]:
    """If a file lacks a column and holds this other content, name the command that reads it."""
    try:
        yield
    except MissingColumnError as error:
        file = Path(error.source).expanduser()
        if os.path.isfile(file) and _holds(file, content):  # noqa: PTH113 (it never raises)
            advice = Message(f"this looks like {content}, which ", _IMPORTED_BY[content], " reads.")
            problem = Message(advice, " Otherwise: ", error.problem)
            raise MissingColumnError(problem, error.source) from None
        raise


def _holds(file: Path, content: str) -> bool:
    from tagneo.readers import read_articles
    from tagneo.readers.visits import VisitOptions, open_views

    with suppress(InputError):
        if content == ARTICLES:
            return any(article.tags for article in read_articles(file)[0].articles)
        return any(views.pages for views in next(open_views([file], VisitOptions())).chunks)
    return False
