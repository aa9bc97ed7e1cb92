"""The kinds of tag. The command line imports this, so it needs no heavy library."""

from enum import StrEnum


class Kind(StrEnum):
    """What sort of thing a tag names."""

    SUBJECT = "subject"
    PLACE = "place"
    PERSON = "person"
    ORGANISATION = "organisation"
    FORMAT = "format"  # also a series, or a mark for the newsroom's own workflow
    EVENT = "event"  # also a league, a festival or an award
    WORK = "work"  # a film, book, programme or game
    GROUP = "group"  # of people, such as Kurds or Women
