"""The clean-up as a table for any CMS: each changed article, with its old and corrected tags."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from tagneo.analysis.tag_rules.effects import RuleEffects
from tagneo.exports import TABLE_SUFFIXES
from tagneo.exports.tables import write_table
from tagneo.files import PathLike
from tagneo.messages import counted
from tagneo.model import Article
from tagneo.names import key_of
from tagneo.results import Table
from tagneo.services.outputs import check_output
from tagneo.services.source_tags import read_source_tags
from tagneo.services.tag_identity import KnownTag
from tagneo.services.tag_rules import current_effects
from tagneo.store.articles import article_ids, read_articles
from tagneo.store.edits import read_edits
from tagneo.store.portal import PortalStore
from tagneo.tag_edits import EditKind, TagEdit

HEADINGS = ("id", "old_tags", "corrected_tags", "title", "url")


class TagCorrector:
    """Applies merges, renames and accepted edits to articles. Ignored tags stay."""

    def __init__(
        self,
        effects: RuleEffects,
        edits: Iterable[TagEdit],
        known: Mapping[str, Sequence[KnownTag]],
    ) -> None:
        self._effects, self._rules, self._known = effects, effects.rules, known
        self._keys: dict[tuple[EditKind, str], list[str]] = defaultdict(list)
        for edit in edits:
            if edit.accepted:
                self._keys[edit.change, edit.article].append(edit.key)
        self.edited_ids = {article for _, article in self._keys if article}
        self._deleted = set(self._keys[EditKind.DELETE, ""])

    def changes(self, written: str) -> bool:
        """Whether every article with this name is affected."""
        return self._is_among(written, self._deleted) or self._new_name(written) != written

    def at_source(self, name: str) -> str:
        """The name without what the portal has added to tell it from a namesake."""
        entries = self._known.get(key_of(name), ())
        return entries[0].name if entries and key_of(entries[0].name) != key_of(name) else name

    def corrected(self, article: Article) -> list[str]:
        """The article's tags, after the rules and the accepted edits."""
        removed = self._deleted.union(self._keys.get((EditKind.REMOVE, article.id), ()))
        added = map(self._effects.name, self._keys.get((EditKind.ADD, article.id), ()))
        names: dict[str, str] = {}
        for written in (*(article.tags or ()), *added):
            if not self._is_among(written, removed):
                names.setdefault(self._rules.target(key_of(written)), self._new_name(written))
        return list(names.values())

    def _is_among(self, written: str, keys: set[str]) -> bool:
        return not keys.isdisjoint([key := key_of(written), self._rules.target(key)])

    def _new_name(self, written: str) -> str:
        target = self._rules.target(key_of(written))
        if spelling := self._rules.spelling(target):
            return spelling
        return self.at_source(written if target == key_of(written) else self._effects.name(target))


def changed_articles(store: PortalStore, path: PathLike | None = None) -> Table:
    """A row for each article whose tags the clean-up changes, also written to `path` if given."""

    def read() -> tuple[TagCorrector, list[Article]]:
        effects = current_effects(store)
        corrector = TagCorrector(effects, read_edits(store), read_source_tags(store))
        ids = article_ids(store, spellings=list(filter(corrector.changes, effects.written)))
        return corrector, list(read_articles(store, sorted(corrector.edited_ids.union(ids))))

    corrector, articles = store.read(read)
    rows = []
    for article in sorted(articles, key=lambda article: (len(article.id), article.id)):
        old, new = list(map(corrector.at_source, article.tags or ())), corrector.corrected(article)
        if old != new:
            rows.append((article.id, old, new, article.title or None, article.url or None))
    table = Table.of_rows(HEADINGS, rows)
    if path is None:
        return table
    check_output(path, TABLE_SUFFIXES, own_headings=HEADINGS)
    write_table(table.to_frame(), path)
    if unclear := {name for row in rows for name in (*row[1], *row[2]) if "|" in name}:
        return table.with_notes(
            f"The file has “|” between tags, and also within {counted(len(unclear), 'name')},"
            f" such as “{min(unclear)}”. The JSON format keeps those apart."
        )
    return table
