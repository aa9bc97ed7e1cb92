"""What `check` looks for, and how many findings of each kind it allows.

The command line reads this, so it imports nothing heavy.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from tagneo.errors import UsageError


class Check(StrEnum):
    """The kinds of problem that the health check looks for."""

    UNTAGGED = "untagged"
    OVER_TAGGED = "over-tagged"
    SINGLE_USE = "single-use"
    DORMANT = "dormant"
    WORKFLOW = "workflow"
    SECTION_REPEATING = "section-repeating"
    BURSTS = "bursts"
    DUPLICATES = "duplicates"

    @property
    def of_articles(self) -> bool:
        """Whether the check's share is a share of the articles. Otherwise it is of the tags."""
        return self in (Check.UNTAGGED, Check.OVER_TAGGED, Check.BURSTS)


DORMANT_DAYS = 365

# Every archive has old faults and gains single-use tags daily, so only signs of a breakage fail.
DEFAULT_LIMITS = {
    Check.UNTAGGED: "10%",
    Check.OVER_TAGGED: "5%",
    Check.WORKFLOW: "+0",
    Check.BURSTS: "+0",
}


@dataclass(frozen=True)
class Limit:
    """The most findings that pass: "20" in all, "5%" of the articles or tags, or "+0" new ones."""

    text: str

    def exceeded_by(self, found: int, share: float, new: int) -> bool:
        """Whether a check with these findings fails the limit."""
        if self.text.endswith("%"):
            return round(100 * share, 9) > float(self.text[:-1])
        return (new if self.text.startswith("+") else found) > int(self.text)


def limits_of(chosen: Mapping[str, str | int | None]) -> dict[Check, Limit]:
    """The default limits, changed by the chosen ones. "all" is every check, and "none" no limit."""
    limits = {check: Limit(text) for check, text in DEFAULT_LIMITS.items()}
    for name in sorted(chosen, key=lambda name: name != "all"):
        text = str(chosen[name]).strip().lower()
        if not re.fullmatch(r"\+?[0-9]{1,12}|[0-9]*\.?[0-9]+%|none", text):
            raise UsageError(f"“{text}” is no limit for {name}. Write 20, 5%, +0 (new) or none.")
        for check in list(Check) if name == "all" else [check_named(name)]:
            limits[check] = Limit(text)
    return {check: limit for check, limit in limits.items() if limit.text != "none"}


def check_named(name: str) -> Check:
    """The check of this name, or an error that lists them all."""
    if name not in list(Check):
        raise UsageError(f"There is no check “{name}”. Choose from {', '.join(Check)}.")
    return Check(name)
