"""What a user can choose. The command line imports this, so it needs no numpy."""

from enum import StrEnum


class Grouping(StrEnum):
    """What a row of the recirculation table stands for."""

    TAG = "tag"
    SECTION = "section"
    BRANCH = "branch"
    ARTICLE = "article"
