"""Editors' corrections of tags' topics and kinds.

They are decisions, so they follow merges, and backups hold them. A correction names its topic by
code, and waits unused while the portal has a vocabulary without that code.
"""

from collections.abc import Collection

from tagneo.analysis.meaning.choices import Kind
from tagneo.analysis.meaning.vocabulary import TopicVocabulary
from tagneo.errors import NotFoundError, UsageError
from tagneo.messages import Command, Option
from tagneo.model import Decision, DecisionKind
from tagneo.names import key_of
from tagneo.results import Table
from tagneo.services.corrections import kind_named, read_corrections
from tagneo.services.lookup import find_tag
from tagneo.services.topics.vocabulary import find_topic, portal_vocabulary
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import Plan, decide_as_planned, read_rules

NONE = "none"
_KINDS = (DecisionKind.TOPIC, DecisionKind.KIND)


def set_tags(
    store: PortalStore, *tags: str, topic: str | None = None, kind: Kind | str | None = None
) -> None:
    """Give these tags a topic (by name or code, or "none"), a kind, or both."""
    if topic is None and kind is None:
        raise UsageError("Say what is right, with ", Option("topic"), " or ", Option("kind"), ".")
    vocabulary, values = portal_vocabulary(store), {}
    if topic is not None:
        without = key_of(topic) == NONE
        values[DecisionKind.TOPIC] = (
            "" if without else vocabulary.codes[find_topic(vocabulary, topic)]
        )
    if kind is not None:
        values[DecisionKind.KIND] = kind_named(kind).value

    def plan() -> Plan[None]:
        names = {found.key: found.name for found in (find_tag(store, tag) for tag in tags)}
        add = [Decision(k, name, value) for k, value in values.items() for name in names.values()]
        return Plan(add, [d for d in _applying(store, vocabulary, values) if d.key in names], None)

    decide_as_planned(store, plan)


def unset_tags(store: PortalStore, *tags: str) -> None:
    """Forget all corrections of these tags, in any vocabulary."""

    def plan() -> Plan[None]:
        rules = read_rules(store)
        typed = {rules.target(key_of(tag)): tag for tag in tags}
        remove = [d for kind in _KINDS for d in read_corrections(store, kind) if d.key in typed]
        for key in typed.keys() - {decision.key for decision in remove}:
            raise NotFoundError(
                f"“{typed[key]}” has no correction. See ", Command("topics corrections"), "."
            )
        return Plan((), remove, None)

    decide_as_planned(store, plan)


def list_corrections(store: PortalStore) -> Table:
    """A row for each corrected tag: `tag`, `kind`, `topic` and `code`."""
    vocabulary = portal_vocabulary(store)
    rows: dict[str, dict[str, str]] = {}
    for (key, kind), decision in sorted(corrections_in_force(store, vocabulary).items()):
        row, value = rows.setdefault(key, {"tag": decision.tag}), decision.other
        if kind is DecisionKind.KIND:
            row["kind"] = value
        elif value:
            row |= {"topic": vocabulary.names[vocabulary.position[value]], "code": value}
        else:
            row["topic"] = NONE
    headings = ("tag", "kind", "topic", "code")
    return Table.of_rows(headings, ([*map(row.get, headings)] for row in rows.values()))


def corrections_in_force(
    store: PortalStore, vocabulary: TopicVocabulary
) -> dict[tuple[str, DecisionKind], Decision]:
    """The correction that counts, for each tag's key and each kind of correction."""
    return {(d.key, d.kind): d for d in _applying(store, vocabulary, _KINDS)}


def _applying(
    store: PortalStore, vocabulary: TopicVocabulary, kinds: Collection[DecisionKind]
) -> list[Decision]:
    """The corrections of these kinds, except those that name a topic of another vocabulary."""
    return [
        decision
        for kind in kinds
        for decision in read_corrections(store, kind)
        if kind is DecisionKind.KIND or not decision.other or decision.other in vocabulary.position
    ]
