"""The stored hierarchy as tables: its links, its outline and its last changes."""

from tagneo.analysis.hierarchy import views
from tagneo.analysis.hierarchy.forest import ROOT
from tagneo.results import Table
from tagneo.services.hierarchy.building import ensure_built
from tagneo.services.hierarchy.records import before_and_after, read_hierarchy
from tagneo.services.lookup import find_tag
from tagneo.store.hierarchy import EVIDENCE, read_record
from tagneo.store.portal import PortalStore


def links(store: PortalStore) -> Table:
    """Each `parent` and `child` with the evidence for the link, the most used child first."""
    notes = ensure_built(store)
    forest, tags = read_hierarchy(store)
    table = tags.assign(child=forest.names, parent=forest.names[forest.parents])
    linked = table[tags["parent"] != ROOT][["parent", "child", *EVIDENCE, "articles"]]
    ordered = linked.sort_values("articles", ascending=False, kind="stable")
    return Table.of_frame(ordered).with_notes(*notes)


def show(
    store: PortalStore, tag: str | None = None, depth: int | None = None, top: int | None = None
) -> Table:
    """Every tag, or one tag with its ancestors and its branch, in the order of an outline.

    `depth` limits the levels below the top, or below `tag`. `top` keeps only that many tags,
    those with the most used branches.
    """
    notes = ensure_built(store)
    (forest, tags), found = store.read(
        lambda: (read_hierarchy(store), None if tag is None else find_tag(store, tag))
    )
    rows = views.outline(forest, tags["articles"].to_numpy())
    first_level = 0
    if found:
        head = forest.position[found.key]
        rows = rows[rows.index.isin([*forest.ancestors(head), head, *forest.descendants(head)])]
        first_level = forest.depth[head]
    if depth is not None:
        rows = rows[rows["depth"] <= first_level + depth]
    rows = rows.join(tags[["confidence", "reason"]].reset_index(drop=True)).reset_index(drop=True)
    # A parent has more taggings than any of its children, so the top rows make whole trees.
    shown = rows if top is None else rows.nlargest(top, "taggings").sort_index()
    return Table(Table.of_frame(shown).columns, total=len(rows), notes=notes)


def diff(store: PortalStore) -> Table:
    """The tags whose place the last build or pin changed, the largest branch first."""
    notes = ensure_built(store)
    before, after = before_and_after(read_record(store, "forests"))
    if before is None:
        notes += ("This is the portal's first hierarchy, so there is none to compare it with.",)
    changes = views.changes(after if before is None else before, after)
    return Table.of_frame(changes).with_notes(*notes)
