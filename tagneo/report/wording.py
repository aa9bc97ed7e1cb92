"""Numbers, days and lists as the report's sentences give them."""

import re
from calendar import month_name
from collections.abc import Iterable
from datetime import date

from markupsafe import Markup, escape

from tagneo.messages import Command, Message, Note
from tagneo.report.tag_pages import WEB_ADDRESS

# The terms in the reasons for a duplicate, and what an editor would say.
_PLAIN_TERMS = {
    "frozen clique, ": "",
    "parallel branches": "seldom on the same article",
    "same neighbours": "used with the same tags",
    "typing slip": "spelt almost alike",
}
_TERM = re.compile("“[^”]*”|" + "|".join(_PLAIN_TERMS))  # a quoted tag is matched to be left alone


def number(value: float | None, places: int = 0) -> str:
    """A number with thousands separators, or a dash if it is unknown."""
    return "–" if value is None else f"{value:,.{places}f}"


def percent(share: float) -> str:
    """With a decimal where a whole number would say "none" or "all" untruly, or too roughly."""
    if 0 < share < 0.001:
        return "under 0.1%"
    if 0.999 < share < 1:
        return "over 99.9%"
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.995 <= share < 1 else f"{share:.0%}"


def day(when: date) -> str:
    """A date in words, such as 4 March 2026."""
    return f"{when.day}\N{NO-BREAK SPACE}{when:%B} {when.year}"


def days(first: date, last: date) -> str:
    """A period, without saying its year twice."""
    if first == last:
        return day(first)
    start = day(first).removesuffix(f" {last.year}")
    return f"{start} to {day(last)}"


def listed(items: Iterable[str]) -> Markup:
    """As in "A, B and C"."""
    *others, last = [escape(item) for item in items]
    return Markup(" and ").join([Markup(", ").join(others), last]) if others else last


def quoted(name: str) -> Markup:
    """A tag in a sentence. It may have commas of its own, or run from right to left."""
    return Markup("“<bdi>{}</bdi>”").format(name)


def command(words: str, portal: str | None = None, **options: object) -> Markup:
    """A command for the terminal, marked as code."""
    line = Command(words, **options, portal=portal).for_terminal()
    return Markup("<code>{}</code>").format(line)


def in_words(note: Note) -> str:
    """A service's note, as the terminal gives it but with its periods written out."""
    text = Message(note).for_terminal()
    period = r"(?<=\()(\d{4}-\d\d-\d\d) to (\d{4}-\d\d-\d\d)(?=\))"
    return re.sub(period, lambda found: days(*map(date.fromisoformat, found.groups())), text)


def plain_reason(reason: str) -> str:
    """Why tags may be duplicates, without the terms of the analysis."""
    plain = _TERM.sub(lambda term: _PLAIN_TERMS.get(term[0], term[0]), reason)
    month = r"(?<=” took over in )(\d{4})-(\d\d)"
    return re.sub(month, lambda found: f"{month_name[int(found[2])]} {found[1]}", plain)


def web_address(*candidates: str) -> str:
    """The first of the texts that is safe to link to, or an empty one."""
    return next(filter(WEB_ADDRESS.fullmatch, candidates), "")
