"""Every tag's kind, cached so that `tags` can filter by it without loading a heavy library."""

from typing import Any

from tagneo.analysis.meaning import METHOD_VERSION
from tagneo.encoder.models import turned_off
from tagneo.messages import Note
from tagneo.store.cache import get_or_compute
from tagneo.store.portal import PortalStore


def tag_kinds(store: PortalStore) -> tuple[dict[str, str], tuple[Note, ...]]:
    """Every tag's kind by key, as an editor, the source or else tagneo has it, and any notes."""

    def work_out(_: None = None) -> list[Any]:
        from tagneo.services.meaning import portal_knowledge

        found = portal_knowledge(store)
        return [dict(zip(found.keys, found.kind, strict=True)), found.notes]

    parameters = {"method": METHOD_VERSION, "models": not turned_off()}
    kinds, notes = get_or_compute(store, "kinds", parameters, lambda: None, work_out)
    if notes and not turned_off():  # the model could not be had then, but perhaps it can be today
        kinds, notes = work_out()
    return kinds, tuple(notes)
