"""Turns the columns of any source of views into the same few: time, page, visitor and so on."""

import json
import re
from collections.abc import Callable, Mapping
from urllib.parse import unquote

from tagneo.readers.tables.columns import folded
from tagneo.readers.visits.columns import MATOMO, is_named
from tagneo.readers.visits.records import SERVER_LOG, Cells, VisitOptions

_PLACEHOLDERS = (
    "-|null|none|nil|NaN|NA|<NA>|n/a|#n/a|\\N|undefined|unknown|anonymous|(not set)|(none)|(null)"
    "|(other)|(direct)|(entrance)|00000000-0000-0000-0000-000000000000"
)
_MISSING = {
    spelled: ""
    for text in _PLACEHOLDERS.split("|")
    for spelled in (text, text.lower(), text.upper(), text.title())
}
_ANONYMISED = frozenset({"", "-", "0.0.0.0", "::"})
_WITH_PORT = re.compile(r"([\d.]+):\d+|\[(.+)\](?::\d+)?")
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d")


def without_placeholders(texts: list[str]) -> list[str]:
    """The texts, with an empty one in place of NULL, (not set) and the like."""
    return list(map(_MISSING.get, texts, texts, strict=True))


def visitors_of(addresses: list[str], agents: list[str]) -> list[str]:
    """An id for each visitor: the address with the user agent, or empty if there is no address."""
    return [
        "" if address in _ANONYMISED else f"{address} {agent}"
        for address, agent in zip(addresses, agents, strict=True)
    ]


def behind_proxy(addresses: list[str], forwarded: list[str]) -> list[str]:
    """The readers' addresses, using the forwarded one for requests that came through a proxy."""
    if not any(forwarded):
        return addresses
    return [reader or proxy for reader, proxy in zip(forwarded, addresses, strict=True)]


def standard_cells(
    cells: Cells, found: Mapping[str, str], kind: str, options: VisitOptions
) -> Cells:
    """The cells with a whole time, a whole page and one visitor. `found` has their headings."""
    cells = dict(cells)
    for key in cells.keys() & {"visitor", "session", "referrer"}:
        cells[key] = without_placeholders(cells[key])
    if "date" in cells and any(map(_TIME_OF_DAY.match, cells.get("time", ())[:100])):
        cells["time"] = list(map(" ".join, zip(cells["date"], cells["time"], strict=True)))
    if "agent" in cells:  # CloudFront and Akamai write a space as %20
        cells["agent"] = _mapped(cells["agent"], lambda agent: unquote(unquote(agent)))
    if "edge" in cells:
        _undo_cloudfront(cells, found)
    _complete_pages(cells, folded(found["page"]), kind)
    _mark_events(cells, kind)
    if options.visitor_column != "":
        _identify_visitors(cells, found, kind)
    return cells


def _undo_cloudfront(cells: Cells, found: Mapping[str, str]) -> None:
    """Undo CloudFront's extra escaping of %, and pass over cs(Host), which is its own name."""
    for key in cells.keys() & {"page", "query", "referrer"}:
        cells[key] = [text.replace("%25", "%") for text in cells[key]]
    if folded(found.get("host", "")) == "cshost":
        del cells["host"]


def _complete_pages(cells: Cells, heading: str, kind: str) -> None:
    pages = cells["page"]
    if heading == "eventparams":
        events = list(map(_event_parameters, pages))
        pages = [event.get("page_location", "") for event in events]
        cells.setdefault("referrer", [event.get("page_referrer", "") for event in events])
        cells.setdefault("session", [event.get("ga_session_id", "") for event in events])
    elif heading == "request":  # GET /page HTTP/1.1
        cells.setdefault("method", pages)
        pages = [line.split(" ")[1] if " " in line else line for line in pages]
    elif heading == "reqpath":  # Akamai drops the first slash
        pages = [f"/{path.lstrip('/')}" for path in pages]
    elif kind == MATOMO and "label" in cells:  # a folder of pages has no URL
        pages = [page or label for page, label in zip(pages, cells["label"], strict=True)]
    if "query" in cells:
        pages = [
            f"{page}?{query}" if query and "?" not in page else page
            for page, query in zip(pages, without_placeholders(cells["query"]), strict=True)
        ]
    cells["page"] = on_hosts(pages, cells["host"]) if "host" in cells else pages


def on_hosts(pages: list[str], hosts: list[str]) -> list[str]:
    """The pages as whole addresses, so that another site's are not taken for this one's."""
    return [
        f"//{host}{page}" if host and page[:1] == "/" else page
        for page, host in zip(pages, without_placeholders(hosts), strict=True)
    ]


def _event_parameters(text: str) -> dict[str, str]:
    """Take the wanted fields from the list of keys and values that GA4 exports for each event."""
    try:
        return {
            item["key"]: str(value.get("string_value") or value.get("int_value") or "")
            for item in json.loads(text)
            if (value := item.get("value"))
        }
    except ValueError, LookupError, TypeError, AttributeError, RecursionError:
        return {}


def _mark_events(cells: Cells, kind: str) -> None:
    """Mark Matomo's events, which its tables show by an action's number or by a category."""
    if kind == MATOMO and "action" in cells:
        cells["action"] = _mapped(
            cells["action"],
            lambda action: "event" if action.isdigit() and action != "1" else action,
        )
    categories = cells.pop("event category", None)
    if categories and "event" not in cells:
        cells["event category"] = ["" if c == "0" else c for c in without_placeholders(categories)]


def _identify_visitors(cells: Cells, found: Mapping[str, str], kind: str) -> None:
    if is_named(found.get("visitor", ""), "address"):
        cells["address"] = cells.pop("visitor")
    ids = cells.get("visitor", cells.get("session"))
    if "address" not in cells or (ids and kind != SERVER_LOG):
        cells.update({"visitor": ids} if ids else {})
        return
    blank = [""] * len(cells["page"])
    forwarded = without_placeholders(cells.get("forwarded", blank))
    addresses = _mapped(behind_proxy(cells["address"], forwarded), _bare_address)
    cells["visitor"] = visitors_of(addresses, cells.get("agent", blank))
    if ids:  # a server knows only the readers who signed in
        pairs = zip(ids, cells["visitor"], strict=True)
        cells["visitor"] = [known or visitor for known, visitor in pairs]


def _bare_address(text: str) -> str:
    """The first address of a list, without the port, which changes with each connection."""
    address = text.partition(",")[0].rstrip("+ ")
    if ":" in address and (found := _WITH_PORT.fullmatch(address)):
        return found[1] or found[2]
    return _MISSING.get(address, address)


def _mapped(texts: list[str], change: Callable[[str], str]) -> list[str]:
    changed = {text: change(text) for text in set(texts)}
    return list(map(changed.__getitem__, texts))
