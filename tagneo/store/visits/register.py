"""The lasting record of what has been imported. It says nothing of any view or reader."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from tagneo.store.connection import Row
from tagneo.store.portal import PortalStore
from tagneo.store.visits.series import Series


@dataclass
class Register:
    """`number` rises with each import. Stored counts refer to `series` by position.

    `spans` has, for each source, the minutes that each log covered on each day, as
    `[first minute, last minute, page views, number of the import]`. `labels` has, for each part of
    a source of totals, the words that say which readers it holds, such as "mobile".
    """

    number: int = 0
    series: list[Series] = field(default_factory=list)
    spans: dict[str, list[list[int]]] = field(default_factory=dict)
    labels: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, content: Row) -> Register:
        """The register from its stored JSON."""
        register = cls(**content)
        register.series = [Series(*one) for one in register.series]
        return register

    def place_of(self, series: Series) -> int:
        """The position of a series, which is added if it is new."""
        if series not in self.series:
            self.series.append(series)
        return self.series.index(series)


def read_register(store: PortalStore) -> Register:
    """The portal's register, which is empty if it has no visits."""
    return Register.of(json.loads(store.one("visits/register")["content"] or "{}"))


def write_register(store: PortalStore, register: Register) -> None:
    """Replace the portal's register."""
    store.rows("visits/set_register", content=json.dumps(vars(register)))


@contextmanager
def editing_register(store: PortalStore) -> Iterator[Register]:
    """One transaction under the portal's lock, which also saves any change to the register."""
    with store.locked():
        register = read_register(store)
        before = json.dumps(vars(register))
        yield register
        if json.dumps(vars(register)) != before:
            write_register(store, register)
