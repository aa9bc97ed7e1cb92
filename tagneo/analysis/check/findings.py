"""What is wrong with a portal's tagging, item by item, the most pressing first."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from tagneo.analysis.bursts import find_bursts
from tagneo.analysis.check.limits import Check
from tagneo.analysis.check.workflow import workflow_tags
from tagneo.analysis.periods import span_of
from tagneo.analysis.sections import repeating_sections
from tagneo.matrices import Ints, Mask, Tagging
from tagneo.messages import Command, counted
from tagneo.names import key_of

ALWAYS_ALLOWED_TAGS = 10
LIKELY_DUPLICATE = 0.8
NOTABLE_BURST = 20  # pages: smaller ones come with any big story
YOUNG = np.timedelta64(90, "D")  # a tag this new may yet be used again


class Finding(NamedTuple):
    """One problem that a check found.

    Attributes:
        check: The check that found it.
        identity: What tells it from the check's other findings, from one run to the next.
        item: The tag, article or day that it is about.
        detail: What is wrong, in words.
        remedy: The command that shows or mends it, without its portal.
        size: How many articles or tags it affects.
    """

    check: Check
    identity: str
    item: str
    detail: str
    remedy: Command
    size: int = 1

    @property
    def id(self) -> str:
        """What the finding is stored under, so that the next run knows it."""
        return f"{self.check} {self.identity}"


class Inspection:
    """The checks, a method each. A method yields its findings, the most pressing first.

    `tagging` needs the details `id`, `published` and `section`. `proposals` are the portal's
    probable duplicates.
    """

    def __init__(self, tagging: Tagging, proposals: pd.DataFrame) -> None:
        self._likely = proposals[proposals["confidence"] >= LIKELY_DUPLICATE]
        self._same_as = {tag: kept for kept, *tags in self._likely["tags"] for tag in tags}
        self._tagging, self._sizes = tagging, np.diff(tagging.incidence.indptr)
        self._ids = tagging.details["id"].tolist()
        self._days = tagging.details["published"].to_numpy(dtype="datetime64[D]")
        # NaT is the smallest integer, so it stays only for a tag that has no dated article.
        last = np.full(len(tagging), np.datetime64("NaT", "D")).astype(np.int64)
        days = np.repeat(self._days.astype(np.int64), self._sizes)
        np.maximum.at(last, tagging.incidence.indices, days)
        self._last_used = last.astype("datetime64[D]")
        span = span_of(self._days)
        self._unused_for = np.datetime64(span.last if span else "NaT", "D") - self._last_used

    def untagged(self) -> Iterator[Finding]:
        """Articles that have no tag, the newest first."""
        for row in _largest_first(self._days.astype(np.int64), self._sizes == 0):
            id, remedy = self._ids[row], Command("missing", article=self._ids[row])
            yield Finding(Check.UNTAGGED, id, id, _dated("no tags", self._days[row]), remedy)

    def over_tagged(self, most: int | None = None) -> Iterator[Finding]:
        """Articles with more than `most` tags. By default that is Tukey's outer fence."""
        if most is None:
            sizes = self._sizes[self._sizes > 0]
            low, high = np.percentile(sizes, [25, 75]) if len(sizes) else (0, 0)
            most = max(ALWAYS_ALLOWED_TAGS, int(high + 3 * (high - low)))
        for row in _largest_first(self._sizes, self._sizes > most):
            id, detail = self._ids[row], f"{self._sizes[row]} tags, more than {most}"
            yield Finding(Check.OVER_TAGGED, id, id, detail, self._command_to_list(row))

    def single_use(self) -> Iterator[Finding]:
        """Tags that are on one article only."""
        for tag in _largest_first(self._unused_for.astype(np.int64), self._tagging.articles == 1):
            yield self._little_used(
                Check.SINGLE_USE, tag, _dated("used once", self._last_used[tag])
            )

    def dormant(self, days: int) -> Iterator[Finding]:
        """Tags of several articles, but none in the archive's last `days`."""
        articles, silent = self._tagging.articles, self._unused_for >= np.timedelta64(days, "D")
        for tag in _largest_first(articles, silent & (articles > 1)):
            detail = f"{articles[tag]:,} articles, the last on {self._last_used[tag]}"
            yield self._little_used(Check.DORMANT, tag, detail)

    def workflow(self) -> Iterator[Finding]:
        """Tags that serve the newsroom's own work, and name no subject."""
        articles = self._tagging.articles
        for tag, why, pattern in sorted(
            workflow_tags(self._tagging.network), key=lambda found: (-articles[found[0]], found[0])
        ):
            key, name = self._tagging.keys[tag], self._tagging.names[tag]
            remedy = Command("ignore", patterns=pattern) if pattern else Command("ignore", name)
            yield Finding(
                Check.WORKFLOW, key, name, f"{counted(articles[tag], 'article')}; {why}", remedy
            )

    def section_repeating(self, declared: Collection[str]) -> Iterator[Finding]:
        """Tags that only repeat a section, and are not `declared` section tags."""
        tagging, evidence = self._tagging, repeating_sections(self._tagging)
        for tag in sorted(evidence, key=lambda tag: (-tagging.articles[tag], tag)):
            key, name = tagging.keys[tag], tagging.names[tag]
            if key not in declared:
                remedy = Command("sections add", name)
                yield Finding(Check.SECTION_REPEATING, key, name, evidence[tag], remedy)

    def bursts(self) -> Iterator[Finding]:
        """Large batches of pages that were published together with the same tags."""
        bursts = find_bursts(self._tagging)
        notable = bursts.first & bursts.in_burst & (bursts.pages >= NOTABLE_BURST)
        for row in _largest_first(bursts.pages, notable):
            tags, day, pages = self._tags_of(row), str(self._days[row]), int(bursts.pages[row])
            identity = "\n".join([day, *self._tagging.keys[tags]])
            detail = f"{pages:,} pages tagged {' | '.join(self._tagging.names[tags])}"
            yield Finding(Check.BURSTS, identity, day, detail, self._command_to_list(row), pages)

    def duplicates(self) -> Iterator[Finding]:
        """Groups of tags that are probably one tag."""
        for tags, reason in self._likely[["tags", "reason"]].to_numpy():
            identity, item = "\n".join(sorted(map(key_of, tags))), " | ".join(tags)
            remedy = Command("merge", *tags[1:], into=tags[0])
            yield Finding(Check.DUPLICATES, identity, item, reason, remedy, len(tags) - 1)

    def _little_used(self, check: Check, tag: int, detail: str) -> Finding:
        """The finding for a little-used tag.

        The remedy is to merge it if it is a likely duplicate, to look at it if it was used lately,
        and else to ignore it.
        """
        name = self._tagging.names[tag]
        if name in self._same_as:
            remedy = Command("merge", name, into=self._same_as[name])
        else:
            remedy = Command("tag" if self._unused_for[tag] < YOUNG else "ignore", name)
        return Finding(check, self._tagging.keys[tag], name, detail, remedy)

    def _tags_of(self, row: int) -> Ints:
        start, end = self._tagging.incidence.indptr[row : row + 2]
        return self._tagging.incidence.indices[start:end].astype(np.int64)

    def _command_to_list(self, row: int) -> Command:
        """The command that lists an article, by its day and its two rarest tags."""
        tags, day = self._tags_of(row), self._days[row]
        rarest = tags[np.argsort(self._tagging.articles[tags], kind="stable")[:2]]
        on = None if np.isnat(day) else str(day)
        return Command("articles", *self._tagging.names[rarest], since=on, until=on)


def _dated(detail: str, day: np.datetime64) -> str:
    return detail if np.isnat(day) else f"{detail}, on {day}"


def _largest_first(values: Ints, chosen: Mask) -> list[int]:
    """The positions that are `chosen`, in falling order of their values."""
    numbers = np.flatnonzero(chosen)
    return list(numbers[np.argsort(~values[numbers], kind="stable")].tolist())
