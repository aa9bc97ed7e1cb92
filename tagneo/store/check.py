"""What the last `check` found, so that the next one can tell what is new."""

from collections.abc import Iterable
from typing import NamedTuple

from tagneo.store.portal import PortalStore
from tagneo.store.settings import read_setting, write_setting

_SETTING = "check"


class LastCheck(NamedTuple):
    """The day of the check (None if there was none), and when each finding was first seen."""

    day: str | None
    first_seen: dict[str, str]


def read_last_check(store: PortalStore) -> LastCheck:
    """The last health check's day and findings, which are empty if there was none."""
    setting = read_setting(store, _SETTING)
    return LastCheck(setting["day"], setting["first_seen"]) if setting else LastCheck(None, {})


def record_check(store: PortalStore, day: str, findings: Iterable[str]) -> LastCheck:
    """Store the ids of a check's findings in place of the last check's, and return those."""
    with store.locked():
        last = read_last_check(store)
        first_seen = {finding: last.first_seen.get(finding, day) for finding in findings}
        write_setting(store, _SETTING, {"day": day, "first_seen": first_seen})
    return last
