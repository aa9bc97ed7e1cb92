"""Keeping the identity that a source gives its tags from one import to the next.

The portal's setting `source_tags` holds:

- `tags`: every identified tag, with its id, slug and address, and its name in the portal;
- `inherited`: the keys of the tags that were stored before identities were kept;
- `renaming`: new names by old key, while stored articles are being given them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tagneo.messages import Command, Message, Note
from tagneo.model import Article, Reading, SourceTag
from tagneo.names import key_of
from tagneo.readers.formats import WORDPRESS_SITE
from tagneo.readers.slugs import FEED_PATH, segments
from tagneo.services.tag_identity import KnownTag, distinct_names, identify, qualified
from tagneo.store import catalog
from tagneo.store.articles import article_ids, read_articles, read_spellings
from tagneo.store.decisions import read_decisions
from tagneo.store.graph import read_tags
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import read_rules
from tagneo.store.scope import Scope
from tagneo.store.settings import read_setting
from tagneo.store.source_tags import SETTING, update_source_tags
from tagneo.store.undo import Recorder
from tagneo.store.writer import Writer

LONGEST_IDENTITY = 4_000  # characters; with a longer one a tag is known by its name alone


@dataclass
class TagNaming:
    """What an import will store in the setting. `before` is the setting as the import found it."""

    before: dict[str, Any] | None = None
    known: list[KnownTag] = field(default_factory=list)
    inherited: set[str] = field(default_factory=set)
    renaming: dict[str, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)

    @property
    def in_use(self) -> list[KnownTag]:
        """The known tags that the source still has."""
        return [entry for entry in self.known if not entry.gone]


def read_source_tags(store: PortalStore) -> dict[str, list[KnownTag]]:
    """The id, slug and address of each tag that its source identifies, by the tag's key.

    The key is the one before any merge, so a tag that was merged away is still found.
    """
    tags = (read_setting(store.root, SETTING) or {}).get("tags", [])
    return _by_key(KnownTag(**entry) for entry in tags)


def name_tags(store: PortalStore | None, readings: Sequence[Reading]) -> TagNaming:
    """Give the identified tags in `readings` their names in the portal. Nothing is stored yet."""
    naming = _load(store) if store else TagNaming()
    if tags := _in_order(readings):
        were_called = {entry: entry.name for entry in naming.known}
        entries = identify(tags, naming.known)
        any_gone = _mark_gone(naming, readings, set(entries.values()))
        changed = [entry for entry in naming.known if entry.name != were_called.get(entry)]
        if changed or any_gone:
            _choose_names(store, naming, changed)
        for reading in readings:
            reading.articles = [
                _named(article, reading.source_tags.get(article.id, ()), entries)
                for article in reading.articles
            ]
    return naming


def save_tag_names(store: PortalStore, naming: TagNaming, run: Recorder) -> None:
    """Store the identities and rename tags on stored articles, as a part of `run`.

    The renaming is recorded first, so that the next import finishes it if this one is killed.
    """
    _save(store, naming, run)
    if naming.renaming:
        spellings = [name for name in read_spellings(store) if key_of(name) in naming.renaming]
        stored = read_articles(store, article_ids(store, spellings=spellings))
        writer = Writer(store, before_write=run.record)
        writer.put([_renamed(article, naming.renaming) for article in stored])
        naming.renaming = {}
        _save(store, naming, run)


def _load(store: PortalStore) -> TagNaming:
    if (setting := read_setting(store, SETTING)) is None:
        return TagNaming(inherited=_stored_keys(store))
    known = [KnownTag(**entry) for entry in setting["tags"]]
    return TagNaming(setting, known, set(setting["inherited"]), dict(setting["renaming"]))


def _save(store: PortalStore, naming: TagNaming, run: Recorder) -> None:
    tags = [dict(vars(entry)) for entry in naming.known]
    setting = {"tags": tags, "inherited": sorted(naming.inherited), "renaming": naming.renaming}
    if setting == naming.before:
        return
    loaded = naming.before["tags"] if naming.before else []
    seen = {(tag["system"], tag["slug"]) for tag in tags + loaded}

    def with_additions(current: dict[str, Any]) -> dict[str, Any]:
        """The setting, plus any tags that another import has added since this one began."""
        added = [tag for tag in current.get("tags", []) if (tag["system"], tag["slug"]) not in seen]
        return setting | {"tags": tags + added}

    update_source_tags(store, run, with_additions)
    naming.before = setting


def _in_order(readings: Sequence[Reading]) -> list[SourceTag]:
    """Each identified tag once, with those of later files and of later articles last."""
    tags: dict[SourceTag, None] = {}
    for reading in readings:
        identified = (article for article in reading.articles if article.id in reading.source_tags)
        for article in sorted(identified, key=lambda article: article.published or ""):
            for tag in reading.source_tags[article.id]:
                if tag.name in (article.tags or ()):
                    tags.pop(tag, None)
                    tags[tag] = None
    return [tag for tag in tags if tag.slug and _can_be_stored(tag)]


def _mark_gone(naming: TagNaming, readings: Sequence[Reading], found: set[KnownTag]) -> bool:
    """Mark the tags that a whole WordPress site does not use, and say whether there were any."""
    if not any(reading.format == WORDPRESS_SITE and not reading.rejected for reading in readings):
        return False
    gone = [e for e in naming.in_use if e.system.startswith("WordPress") and e not in found]
    for entry in gone:
        entry.gone = True
    return bool(gone)


def _can_be_stored(tag: SourceTag) -> bool:
    identity = tag.system + tag.id + tag.slug + tag.url
    return identity.isprintable() and len(identity) <= LONGEST_IDENTITY


def _choose_names(store: PortalStore | None, naming: TagNaming, changed: list[KnownTag]) -> None:
    """Name the tags that are new or that their source renamed, and set their namesakes apart."""
    wanted = distinct_names(naming.in_use)
    holders = _by_key(entry for entry in naming.in_use if entry.tag)
    unidentified = (_stored_keys(store) if store else set()) - holders.keys()
    if store:
        _rename(store, naming, wanted, set(changed), unidentified)
        holders = _by_key(entry for entry in naming.in_use if entry.tag)
    for entry in changed:
        if entry.tag:
            continue
        if inherited := _inherited_name(entry, naming.inherited):
            entry.tag, entry.adopted = inherited, True
        else:
            entry.tag = _free_name(entry, wanted, holders)
            entry.adopted = key_of(entry.tag) in unidentified
        holders.setdefault(key_of(entry.tag), []).append(entry)


def _rename(
    store: PortalStore,
    naming: TagNaming,
    wanted: Mapping[KnownTag, str],
    changed: set[KnownTag],
    unidentified: set[str],
) -> None:
    """Plan new names for stored tags, where all the source tags behind one want the same name."""
    holders = _by_key(entry for entry in naming.in_use if entry.tag)
    moving = {
        key: entries
        for key, entries in holders.items()
        if len({wanted[entry] for entry in entries}) == 1
        and all(e.tag != wanted[e] and (e in changed or not e.adopted) for e in entries)
    }
    # Decisions are about names, so renaming a tag would undo an editor's work. It would not if
    # the rules make both names one tag, as they do after a rename was pushed to the source.
    target = read_rules(store).target
    for key in _decided_keys(store) & moving.keys() if moving else ():
        if moving[key][0] in changed and target(key) == target(key_of(wanted[moving[key][0]])):
            continue
        if (entry := moving.pop(key)[0]) in changed and key != key_of(entry.name):
            kept = (
                f"The tag “{entry.tag}” is called “{entry.name}” at its source. It keeps its name,"
                " since decisions refer to it. "
            )
            naming.notes.append(Message(kept, Command("rename"), " changes it."))
    staying = {key: entries for key, entries in holders.items() if key not in moving}
    renaming = {}
    for key, entries in moving.items():
        name = _free_name(entries[0], wanted, staying)
        if name != entries[0].tag:
            naming.notes.append(
                f"The tag “{entries[0].tag}” becomes “{name}”, to follow its source."
            )
            renaming[key] = name
        for entry in entries:
            entry.tag, entry.adopted = name, entry.adopted or key_of(name) in unidentified
    naming.inherited -= {key for key, name in renaming.items() if key != key_of(name)}
    unfinished = {old: renaming.get(key_of(new), new) for old, new in naming.renaming.items()}
    naming.renaming = renaming | unfinished


def _inherited_name(entry: KnownTag, inherited: set[str]) -> str | None:
    """The name under which the portal had this tag before it kept identities, if it had it.

    Nothing says which of several namesakes those articles meant, so all remain that one tag.
    Every path in a feed was then named by its last segment.
    """
    names = [entry.name, *(segments(entry.name)[-1:] if entry.system == FEED_PATH else [])]
    return next((name for name in names if key_of(name) in inherited), None)


def _free_name(
    entry: KnownTag, wanted: Mapping[KnownTag, str], holders: Mapping[str, list[KnownTag]]
) -> str:
    """The wanted name, with the slug added if another tag of the same system has kept that name."""
    key = key_of(wanted[entry])
    others = (other for other in holders.get(key, ()) if other.system == entry.system)
    taken = any(key_of(wanted[other]) != key for other in others)
    return qualified(entry, [entry.slug]) if taken else wanted[entry]


def _by_key(entries: Iterable[KnownTag]) -> dict[str, list[KnownTag]]:
    by_key = defaultdict(list)
    for entry in entries:
        by_key[key_of(entry.tag)].append(entry)
    return dict(by_key)


def _stored_keys(store: PortalStore) -> set[str]:
    """The keys of the portal's tags, and of those that were merged away or are ignored."""
    return {*read_tags(store).index, *(decision.key for decision in read_decisions(store))}


def _decided_keys(store: PortalStore) -> set[str]:
    """The tags that a decision names, be it here or in a match made from another portal."""
    own = read_decisions(store)
    keys = {d.key for d in own} | {d.other_key for d in own if not d.other_portal}
    for name in catalog.read_portals(store.connection):
        decisions = read_decisions(Scope(store.connection, name))
        keys |= {d.other_key for d in decisions if d.other_portal == store.name}
    return keys


def _named(
    article: Article, tags: Sequence[SourceTag], entries: Mapping[SourceTag, KnownTag]
) -> Article:
    """The article, with its identified tags under the names that they have in the portal."""
    names = defaultdict(list)
    for tag in tags:
        names[tag.name].append(entries[tag].tag if tag in entries else tag.name)
    return _with_names(article, lambda name: names.get(name, [name])) if names else article


def _renamed(article: Article, renaming: Mapping[str, str]) -> Article:
    """An update that renames the article's tags, and leaves its other fields as they are."""
    tagged = Article(article.id, article.tags, kinds=article.kinds)
    return _with_names(tagged, lambda name: [renaming.get(key_of(name), name)])


def _with_names(article: Article, names_for: Callable[[str], list[str]]) -> Article:
    tags = tuple(dict.fromkeys(new for name in article.tags or () for new in names_for(name)))
    kinds = {new: kind for name, kind in article.kinds.items() for new in names_for(name)}
    return article._replace(tags=tags, kinds=kinds)
