"""Results in the formats of other tools."""

from enum import StrEnum

TABLE_SUFFIXES = (".xlsx", ".csv", ".tsv", ".txt")


class ExportKind(StrEnum):
    """What `export` can write."""

    GEXF = "gexf"
    GRAPHML = "graphml"
    VOSVIEWER = "vosviewer"
    NODES = "nodes"
    EDGES = "edges"
    SKOS = "skos"
    NAVIGATION = "navigation"
    XLSX = "xlsx"

    @property
    def file_ending(self) -> str:
        """What follows the portal's name, where the user names no file."""
        return _ENDINGS[self]

    @property
    def suffixes(self) -> tuple[str, ...]:
        """The suffixes that fit this kind of file, the usual one first."""
        return _SUFFIXES[self]


_ENDINGS = {
    ExportKind.GEXF: "tags.gexf",
    ExportKind.GRAPHML: "tags.graphml",
    ExportKind.VOSVIEWER: "vosviewer.json",
    ExportKind.NODES: "nodes.csv",
    ExportKind.EDGES: "edges.csv",
    ExportKind.SKOS: "tags.ttl",
    ExportKind.NAVIGATION: "navigation.json",
    ExportKind.XLSX: "results.xlsx",
}
_SUFFIXES = {
    ExportKind.GEXF: (".gexf", ".xml"),
    ExportKind.GRAPHML: (".graphml", ".xml"),
    ExportKind.VOSVIEWER: (".json",),
    ExportKind.NODES: TABLE_SUFFIXES,
    ExportKind.EDGES: TABLE_SUFFIXES,
    ExportKind.SKOS: (".ttl",),
    ExportKind.NAVIGATION: (".json", ".xml", ".wxr", *TABLE_SUFFIXES),
    ExportKind.XLSX: (".xlsx",),
}


class RedirectFormat(StrEnum):
    """The programs for which redirects can be written."""

    REDIRECTION = "redirection"  # the plug-in for WordPress
    NGINX = "nginx"
    APACHE = "apache"
    GHOST = "ghost"

    @property
    def suffixes(self) -> tuple[str, ...]:
        """The suffixes that fit this kind of file, the usual one first."""
        return {"redirection": (".csv",), "ghost": (".yaml",)}.get(self, (".conf", ".txt"))
