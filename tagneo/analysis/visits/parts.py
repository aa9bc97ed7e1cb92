"""Whether an export of totals repeats an earlier one, or holds other readers of the same source."""

import re
from collections.abc import Mapping
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
import pandas as pd

ALL_READERS = "all readers"  # in place of a part, for an export that is the sum of the parts
TOLERANCE = 0.02  # analytics tools revise their figures a little for some days

_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
# Dates, times, versions and the marks of copies: what differs between two exports of one report.
_EDITION = re.compile(
    rf"\(\d+\)|\d{{4}}(?:[\W_t]\d+|\d)*|(?<![a-z])(?:\d{{0,2}}[\W_]?(?:{_MONTH})[\W_]?\d{{0,4}}|v\d+"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day|(?:day|week|q)[\W_]?\d+"
    r"|copy|again|new|old|final|latest|later|updated?|revised)(?![a-z])"
)
_LABELS = {"mobile", "desktop", "tablet", "app", "amp", "web", "ios", "android"}
_WHOLE = re.compile("all(?: .+)?|total|overall|combined")


class Part(NamedTuple):
    """`labels` say which readers it holds. `views` is indexed by article, last day and days."""

    labels: frozenset[str]
    views: pd.Series


def name_and_labels(path: str, segments: frozenset[str]) -> tuple[str, frozenset[str]]:
    """A file's name without dates or versions, and what it or `segments` say of the readers."""
    file = PurePath(path.casefold())
    stem = file.with_suffix("") if file.suffix == ".gz" else file
    words = re.findall(r"[^\W_]+", _EDITION.sub(" ", stem.stem))
    labels = segments | _LABELS.intersection([*words, file.parent.name])
    return " ".join(words) or "export", labels


def choose_part(name: str, export: Part, parts: Mapping[str, Part]) -> str:
    """The part that an export belongs to: one of `parts`, ALL_READERS, or a new one."""
    possible = {known: part for known, part in parts.items() if not _differ(part, export)}
    if sum(bool(part.labels & export.labels) for part in possible.values()) > 1:
        return ALL_READERS
    if name in possible:
        return name
    for known, part in possible.items():
        if part.labels & export.labels or _repeats(export.views, part.views):
            return known
    if not export.labels:
        if _WHOLE.fullmatch(name) or _is_their_sum(export, parts):
            return ALL_READERS
        # Other days of a part stay with it, so that an export of them all is seen to repeat it.
        for known, part in possible.items():
            if not export.views.index.isin(part.views.index).any():
                return known
    return name if name not in parts else f"{name} ({', '.join(sorted(export.labels))})"


def _is_their_sum(export: Part, parts: Mapping[str, Part]) -> bool:
    if len(parts) < 2:
        return False
    every = pd.concat([part.views for part in parts.values()])
    return _repeats(export.views, every.groupby(level=[0, 1, 2]).sum())


def _differ(one: Part, other: Part) -> bool:
    """Whether their names, or else their rows, say that they hold different readers."""
    names = one.labels & _LABELS, other.labels & _LABELS
    rows = one.labels - _LABELS, other.labels - _LABELS
    return any(ours and theirs and ours.isdisjoint(theirs) for ours, theirs in (names, rows))


def _repeats(one: pd.Series, other: pd.Series) -> bool:
    """Whether two exports agree on the articles and days that they share."""
    earlier, later = sorted((one, other), key=_last_day)
    shared = earlier.index.intersection(later.index)
    if shared.empty:
        return False
    old, new = earlier[shared].to_numpy(), later[shared].to_numpy()
    # The last day of the earlier export may not have been over.
    complete = shared.get_level_values(1) < _last_day(earlier)
    if complete.any():
        old, new = old[complete], new[complete]
    elif _last_day(later) > _last_day(earlier) and (new >= old).all():
        return True
    agree = np.abs(new - old) <= TOLERANCE * old
    return bool(old[agree].sum() * 2 > old.sum())


def _last_day(views: pd.Series) -> int:
    return int(views.index.get_level_values(1).to_numpy().max(initial=0))
