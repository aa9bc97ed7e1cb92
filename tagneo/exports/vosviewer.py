"""VOSviewer's JSON file. It holds no positions or clusters, so VOSviewer finds its own."""

import json
from collections.abc import Iterator

from tagneo.exports.graph import TagGraph

_TERMS = {
    "item": "Tag",
    "items": "Tags",
    "link_strength": "Shared articles",
    "total_link_strength": "Strength",
}


def vosviewer(graph: TagGraph) -> Iterator[str]:
    """The text of a VOSviewer JSON file, in parts."""
    items = [
        {"id": number, "label": tag, "weights": {"Articles": attributes["articles"]}}
        for number, (tag, attributes) in enumerate(graph.nodes(), 1)
    ]
    links = (
        f'{{"source_id": {source + 1}, "target_id": {target + 1}, "strength": {weight}}}'
        for source, target, weight in graph.edges()
    )
    yield f'{{"config": {json.dumps({"terminology": _TERMS})},'
    yield f'"network": {{"items": {json.dumps(items)},'
    yield '"links": ['
    yield ",\n".join(links)
    yield "]}}"
