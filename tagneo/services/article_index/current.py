"""A portal's index as it is now: from memory, from its file, or with the changes added."""

from dataclasses import dataclass

import numpy as np

from tagneo.analysis.article_index.index import ArticleIndex, IndexedArticle
from tagneo.garbage_collection import collecting_rarely
from tagneo.progress import working
from tagneo.services.article_index import files
from tagneo.store.article_versions import read_articles_of, read_versions
from tagneo.store.portal import PortalStore
from tagneo.store.tags import read_tag_columns

PORTALS_IN_MEMORY = 3


@dataclass(frozen=True, eq=False)
class CurrentIndex:
    """An index, with the portal and the revision that it is true of."""

    index: ArticleIndex
    uid: str
    revision: int


_in_memory: dict[str, CurrentIndex] = {}


def current_index(store: PortalStore) -> CurrentIndex:
    """The portal's index. Only articles that have changed since the last call are read."""
    state = store.state
    known = _in_memory.pop(state.uid, None)
    if not known and (saved := files.load(ArticleIndex, state.uid)):
        known = CurrentIndex(saved[0], state.uid, int(saved[1]))
    if not known or known.revision != state.revision:
        with working("Indexing the articles"), collecting_rarely():
            known = _updated(store, known)
            files.save(known.index, known.uid, str(known.revision))
    _in_memory[known.uid] = known
    for uid in list(_in_memory)[:-PORTALS_IN_MEMORY]:
        _in_memory.pop(uid, None)
    return known


def _updated(store: PortalStore, known: CurrentIndex | None) -> CurrentIndex:
    def read() -> tuple[ArticleIndex, np.ndarray, list[IndexedArticle], dict[str, str]]:
        index = known.index if known and known.uid == store.state.uid else ArticleIndex.of([], {})
        versions = np.array(read_versions(store), dtype=np.int64)
        changed = versions[~np.isin(versions, index.versions)].tolist()
        articles = list(map(IndexedArticle._make, read_articles_of(store, changed)))
        tags = read_tag_columns(store)
        return index, versions, articles, dict(zip(tags["key"], tags["tag"], strict=True))

    state, (index, versions, articles, names) = store.read(lambda: (store.state, read()))
    updated = index.updated(np.isin(index.versions, versions), articles, names)
    return CurrentIndex(updated, state.uid, state.revision)
