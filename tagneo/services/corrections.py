"""Reads what editors have decided about tags' topics and kinds."""

from tagneo.analysis.meaning.choices import Kind
from tagneo.model import Decision, DecisionKind
from tagneo.names import key_of
from tagneo.services.lookup import choice_of
from tagneo.store.decisions import read_decisions
from tagneo.store.portal import PortalStore
from tagneo.tag_rules import Rules


def read_corrections(store: PortalStore, kind: DecisionKind) -> list[Decision]:
    """The corrections of topics or of kinds, naming tags as they are called after merges.

    Those that a tag took over in a merge come before its own, so the last for a tag is what counts.
    """
    decisions = read_decisions(store.root)
    rules = Rules(decisions)
    chosen = (decision for decision in decisions if decision.kind is kind)
    return [*map(rules.resolved, sorted(chosen, key=lambda d: rules.target(d.key) == d.key))]


def kind_named(name: str) -> Kind:
    """The kind of this name, in any letter case and either spelling."""
    return choice_of(Kind, key_of(name).replace("organiz", "organis"))


def corrected_kinds(store: PortalStore) -> dict[str, str]:
    """The kind that an editor gave to a tag, by the tag's key."""
    return {d.key: d.other for d in read_corrections(store, DecisionKind.KIND)}
