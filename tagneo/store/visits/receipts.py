"""What is stored about single views, for a few days only: receipts, open visits and their keys.

A receipt shows that a view has been counted. An open visit is one that the next log may continue.
Both are made with a random key that is deleted with them, and no backup holds any of this.
"""

import secrets
from collections.abc import Iterable
from time import time
from typing import NamedTuple

from tagneo.store.connection import Row
from tagneo.store.portal import PortalStore
from tagneo.store.visits.register import Register

KEPT_DAYS = 7
KEY, RECEIPTS, OPEN_VISITS = "key", "receipts", "open visits"


class Key(NamedTuple):
    """The key for the views of some days. Imports from `number` on have left receipts under it."""

    key: bytes
    days: list[int]
    number: int
    expires: int


class Packed(NamedTuple):
    """Records as bytes, with the list of the articles that their numbers refer to."""

    articles: list[str]
    records: bytes


def new_key() -> tuple[bytes, int]:
    """A random key, and when it expires."""
    return secrets.token_bytes(32), int(time()) + KEPT_DAYS * 86_400


def keys_for(store: PortalStore, register: Register, days: Iterable[int]) -> list[Key]:
    """Keys that together cover the days. One is made for the days that have none."""
    store.rows("visits/forget", now=time())
    wanted = set(days)
    rows = find(store, KEY, min(wanted), max(wanted))
    keys = [Key(*(row[name] for name in Key._fields)) for row in rows]
    if missing := sorted(wanted.difference(*(key.days for key in keys))):
        register.number += 1
        secret, expires = new_key()
        keys.append(Key(secret, missing, register.number, expires))
        create(store, KEY, missing[0], missing[-1], **keys[-1]._asdict())
    return keys


def find(store: PortalStore, kind: str, first: int, last: int) -> list[Row]:
    """The nodes of one kind that concern any day from `first` to `last`, without their records."""
    return store.rows("visits/temporary", kind=kind, first=first, last=last)


def create(store: PortalStore, kind: str, first: int, last: int, **properties: object) -> None:
    """Store a temporary node of this kind, for the days from `first` to `last`."""
    properties |= {"kind": kind, "first": first, "last": last}
    store.rows("visits/create_temporary", properties=properties)


def read_records(store: PortalStore, node: int) -> Packed:
    """The packed records that a node holds."""
    return Packed(**store.one("visits/records", node=node))


def write_records(store: PortalStore, node: int, packed: Packed) -> None:
    """Replace the packed records that a node holds."""
    store.rows("visits/set_records", node=node, **packed._asdict())
