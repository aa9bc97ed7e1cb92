"""GEXF 1.3 (gexf.net) and GraphML 1.0 (graphml.graphdrawing.org), written a line at a time."""

import re
from collections.abc import Iterator
from html import escape

from tagneo.exports.graph import TagGraph

XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
_NOT_XML = re.compile(r"[\x00-\x1f\ufffe\uffff]")


def gexf(graph: TagGraph) -> Iterator[str]:
    """The lines of a GEXF file, Gephi's own format."""
    yield XML_DECLARATION
    yield '<gexf xmlns="http://gexf.net/1.3" version="1.3">'
    yield "<meta><creator>tagneo</creator>"
    yield f"<description>The tags of {xml_text(graph.portal)}</description></meta>"
    yield '<graph defaultedgetype="undirected">'
    yield '<attributes class="node">'
    for name, type in graph.attributes.items():
        yield f'<attribute id="{name}" title="{name}" type="{type}"/>'
    yield "</attributes>"
    yield "<nodes>"
    for number, (tag, attributes) in enumerate(graph.nodes()):
        values = (
            f'<attvalue for="{name}" value="{xml_text(v)}"/>' for name, v in attributes.items()
        )
        yield f'<node id="{number}" label="{xml_text(tag)}">'
        yield f"<attvalues>{''.join(values)}</attvalues></node>"
    yield "</nodes>"
    yield "<edges>"
    for number, (source, target, weight) in enumerate(graph.edges()):
        yield f'<edge id="{number}" source="{source}" target="{target}" weight="{weight}"/>'
    yield "</edges>"
    yield "</graph>"
    yield "</gexf>"


def graphml(graph: TagGraph) -> Iterator[str]:
    """The lines of a GraphML file."""
    yield XML_DECLARATION
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for name, type in {"label": "string", **graph.attributes}.items():
        yield f'<key id="{name}" for="node" attr.name="{name}" attr.type="{type}"/>'
    yield '<key id="weight" for="edge" attr.name="weight" attr.type="double"/>'
    yield '<graph id="tags" edgedefault="undirected">'
    yield f"<desc>The tags of {xml_text(graph.portal)}</desc>"
    for number, (tag, attributes) in enumerate(graph.nodes()):
        values = {"label": tag, **attributes}
        data = (f'<data key="{name}">{xml_text(value)}</data>' for name, value in values.items())
        yield f'<node id="n{number}">{"".join(data)}</node>'
    for source, target, weight in graph.edges():
        ends = f'source="n{source}" target="n{target}"'
        yield f'<edge {ends}><data key="weight">{weight}</data></edge>'
    yield "</graph>"
    yield "</graphml>"


def xml_text(value: object) -> str:
    """A value as the text of an element or an attribute."""
    if isinstance(value, str):
        return escape(_NOT_XML.sub("\ufffd", value))
    return str(value).lower()
