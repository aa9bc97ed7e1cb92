"""Costly results, cached in the database until the portal's revision changes."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, cast

from tagneo.store.connection import BYTES_PER_CHANGE, DiskFullError
from tagneo.store.portal import PortalStore
from tagneo.store.scope import State

type TagProperty = tuple[str, Mapping[str, float]]  # its name, and its value by tag key


def read_cached(store: PortalStore, name: str, parameters: Mapping[str, Any]) -> Any:
    """The cached result, or None if there is none or the portal has changed since."""
    rows = store.rows("results/current", name=name, parameters=_json(parameters))
    return json.loads(rows[0]["value"]) if rows else None


def get_or_compute[Data, Value](
    store: PortalStore,
    name: str,
    parameters: Mapping[str, Any],
    read: Callable[[], Data],
    compute: Callable[[Data], Value],
    publish: Callable[[Value], TagProperty | None] = lambda _: None,
) -> Value:
    """The cached result if it is current, else `compute(read())`, which is then cached.

    `read` runs as in `PortalStore.read`, and the result is anything that JSON holds. `publish`
    may pick values from a new result, to be put on the Tag nodes for Neo4j Browser.
    """
    if (cached := read_cached(store, name, parameters)) is not None:
        return cast(Value, cached)
    state, data = store.read(lambda: (store.state, read()))
    value = compute(data)
    with suppress(DiskFullError):  # the result is good without being cached
        # A figure that could not be published is not cached, so the next call publishes it.
        if not (shown := publish(value)) or _publish(store, state, *shown):
            text = _json(value)
            store.connection.require_room(1 + 4 * len(text) // BYTES_PER_CHANGE)
            result = {"name": name, "parameters": _json(parameters), "value": text}
            store.connection.rows("results/store", **_version(state), **result)
    return value


def _publish(store: PortalStore, state: State, figure: str, values: Mapping[str, float]) -> bool:
    store.connection.require_room(len(values))
    return store.write_unless_busy("tags/publish", **_version(state), figure=figure, values=values)


def _version(state: State) -> dict[str, Any]:
    return {"portal": state.name, "uid": state.uid, "revision": state.revision}


def _json(value: Any) -> str:
    return json.dumps(value, sort_keys=True, ensure_ascii=False)
