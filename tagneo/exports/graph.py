"""The tag network as every export takes it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from tagneo.messages import Note


@dataclass(frozen=True, eq=False)
class TagGraph:
    """`tags` has a row per tag, indexed by key: its name in `tag`, then its attributes.

    `pairs` has each pair once: `source` and `target` as row numbers of `tags`, and `weight`.
    """

    portal: str
    tags: pd.DataFrame
    pairs: pd.DataFrame
    notes: tuple[Note, ...] = ()

    @property
    def attributes(self) -> dict[str, str]:
        """The type of each attribute, by the names that GEXF and GraphML share."""
        types = {"b": "boolean", "i": "long", "f": "double"}
        columns = self.tags.drop(columns="tag").dtypes
        return {str(name): types.get(dtype.kind, "string") for name, dtype in columns.items()}

    def nodes(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each tag's name, with the attributes that it has."""
        for row in self.tags.to_dict("records"):
            name = row.pop("tag")
            yield (
                name,
                {str(k): value for k, value in row.items() if pd.notna(value) and value != ""},
            )

    def edges(self) -> Iterator[tuple[int, int, int]]:
        """The numbers of each pair's two tags, and its weight."""
        return zip(*(self.pairs[c].tolist() for c in ("source", "target", "weight")), strict=True)

    def node_table(self) -> pd.DataFrame:
        """The tags as a table, with the headings that Gephi's and Cytoscape's importers expect."""
        table = self.tags.rename(columns={"tag": "label"})
        table.insert(0, "id", table["label"])
        return table

    def edge_table(self) -> pd.DataFrame:
        """The pairs with their tags' names, as Gephi imports them."""
        names = self.tags["tag"].to_numpy()
        ends = {end: names[self.pairs[end]] for end in ("source", "target")}
        return self.pairs.assign(**ends, type="undirected")
