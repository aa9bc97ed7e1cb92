"""The health check: what is wrong with a portal's tagging, and whether that is within limits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

import pandas as pd

from tagneo.analysis.check.findings import Finding, Inspection
from tagneo.analysis.check.limits import DORMANT_DAYS, Check, Limit, limits_of
from tagneo.errors import UsageError
from tagneo.messages import Command, Option
from tagneo.services.duplicates import find_duplicates
from tagneo.store.check import LastCheck, read_last_check, record_check
from tagneo.store.graph import read_tagging
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import section_keys

_READ_ONLY_COMMANDS = ("articles", "missing", "tag")


@dataclass(frozen=True)
class Checkup:
    """The result of a health check.

    Attributes:
        passed: Whether every check is within its limit.
        last_check: The day of the check before. If there was none, nothing counts as new.
        summary: A row for each `check`: how many were `found`, their `share`, how many are `new`,
            the `limit`, whether it `failed`, and an `example` with its `command`.
        findings: A row for each finding, new ones first within their `check`: `item`, `detail`,
            `new`, `first_seen`, and the shell `command` that shows or mends it.
    """

    passed: bool
    last_check: str | None
    summary: pd.DataFrame = field(repr=False)
    findings: pd.DataFrame = field(repr=False)


def check(
    store: PortalStore,
    limits: Mapping[str, str | int | None] | None = None,
    *,
    most_tags: int | None = None,
    dormant_days: int = DORMANT_DAYS,
    dry_run: bool = False,
) -> Checkup:
    """Run every check, and record the findings unless `dry_run`. See `Portal.check`."""
    chosen_limits = limits_of(limits or {})
    if most_tags is not None and most_tags < 1:
        raise UsageError(Option("most_tags"), " takes 1 or more.")
    if not 0 < dormant_days <= 36_500:
        raise UsageError(Option("dormant_days"), " takes 1 to 36500.")
    tagging, sections = store.read(
        lambda: (read_tagging(store, "id", "published", "section"), section_keys(store))
    )
    inspection = Inspection(tagging, find_duplicates(store).to_frame())
    findings = [
        *inspection.untagged(),
        *inspection.over_tagged(most_tags),
        *inspection.single_use(),
        *inspection.dormant(dormant_days),
        *inspection.workflow(),
        *inspection.section_repeating(sections),
        *inspection.bursts(),
        *inspection.duplicates(),
    ]
    today, ids = date.today().isoformat(), [finding.id for finding in findings]
    last = read_last_check(store) if dry_run else record_check(store, today, ids)
    table = _findings_table(store, findings, last, today)

    by_check = {kind: table[table["check"] == kind.value] for kind in Check}
    articles, tags = len(tagging.details), len(tagging)
    summary = pd.DataFrame(
        _summary_row(kind, rows, chosen_limits.get(kind), articles if kind.of_articles else tags)
        for kind, rows in by_check.items()
    )
    listed = pd.concat(by_check.values(), ignore_index=True).drop(columns="size")
    return Checkup(not summary["failed"].any(), last.day, summary, listed)


def _findings_table(
    store: PortalStore, findings: Sequence[Finding], last: LastCheck, today: str
) -> pd.DataFrame:
    """A row for each finding, the most recently seen for the first time at the top."""
    root = store.root.name
    rows = [
        (
            finding.check.value,
            finding.item,
            finding.detail,
            last.day is not None and finding.id not in last.first_seen,
            last.first_seen.get(finding.id, today),
            _with_portal(finding.remedy, store.name, root).for_terminal(),
            finding.size,
        )
        for finding in findings
    ]
    columns = ["check", "item", "detail", "new", "first_seen", "command", "size"]
    table = pd.DataFrame(rows, columns=columns).astype({"new": bool})
    return table.sort_values(["new", "first_seen"], ascending=False, kind="stable")


def _with_portal(remedy: Command, portal: str, root: str) -> Command:
    """The command, aimed at the portal. One that changes a slice goes to its parent, `root`."""
    options = {option.name: option.value for option in remedy.options}
    target = portal if remedy.name in _READ_ONLY_COMMANDS else root
    return Command(remedy.name, *remedy.arguments, **options, portal=target)


def _summary_row(
    kind: Check, findings: pd.DataFrame, limit: Limit | None, out_of: int
) -> dict[str, object]:
    share, new = int(findings["size"].sum()) / max(out_of, 1), int(findings["new"].sum())
    return {
        "check": kind.value,
        "found": len(findings),
        "share": share,
        "new": new,
        "limit": limit and limit.text,
        "failed": bool(limit and limit.exceeded_by(len(findings), share, new)),
        "example": next(iter(findings["item"]), None),
        "command": next(iter(findings["command"]), None),
    }
