"""What tag rules do to the names on articles."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

import pandas as pd

from tagneo.model import Decision, DecisionKind
from tagneo.names import commonest, key_of, tidy
from tagneo.tag_rules import TAG_RULE_KINDS, Rules

_RULE_NAMES = {DecisionKind.SPELL: "spelling", DecisionKind.IGNORE_PATTERN: "pattern"}


class RuleEffects:
    """What each tag name on a portal's articles counts as under a set of rules.

    `written` has the number of uses of each name, as it was written.
    """

    def __init__(self, decisions: Iterable[Decision], written: Mapping[str, int]) -> None:
        self.decisions = sorted(rule for rule in decisions if rule.kind in TAG_RULE_KINDS)
        self.rules, self.written = Rules(self.decisions), written

    @cached_property
    def spellings(self) -> dict[str, Counter[str]]:
        """For each key, how often each spelling of it was written."""
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for name, uses in self.written.items():
            spellings[key_of(name)][tidy(name)] += uses
        return dict(spellings)

    def name(self, key: str) -> str:
        """What the tag with this key is called, or would be if it stood alone."""
        own = self.spellings.get(key)
        return self.rules.spelling(key) or (commonest(own) if own else self.rules.typed_name(key))

    def counts_as(self, name: str) -> str | None:
        """The name of the tag that a name counts as, or None if it is ignored."""
        key = self.rules.filed_as(name)
        return self.name(key) if key else None

    def table(self) -> pd.DataFrame:
        """Each rule, with the tag that it leads to and how often its names were written."""
        rows = []
        for rule in self.decisions:
            merges = rule.kind is DecisionKind.MERGE
            uses = sum(self.spellings[key].total() for key in self._keys_under(rule))
            target = self.counts_as(rule.tag) if merges else None
            kind = _RULE_NAMES.get(rule.kind, rule.kind.value)
            rows.append((kind, rule.tag, rule.other if merges else None, target, uses))
        return pd.DataFrame(
            rows, columns=["rule", "tag", "into", "counts_as", "uses"], dtype=object
        )

    def replacements(self) -> dict[str, str]:
        """Each name that a rule touches, with what stands in its place: empty if nothing does.

        Chains are followed and patterns spelt out, for tools that know of neither.
        """
        found: dict[str, tuple[str, str]] = {}
        for rule in self.decisions:
            if rule.kind is DecisionKind.IGNORE_PATTERN:
                found |= {key: (self.name(key), "") for key in self._keys_under(rule)}
            elif rule.key not in found:
                label, replacement = rule.tag, self.counts_as(rule.tag) or ""
                if label == replacement:  # only the letter case is chosen
                    label = label.upper() if label.islower() else label.lower()
                found[rule.key] = label, replacement
        return dict(found[key] for key in sorted(found))

    def _keys_under(self, rule: Decision) -> list[str]:
        if rule.kind is DecisionKind.IGNORE_PATTERN:
            return list(filter(Rules([rule]).ignores, self.spellings))
        return [rule.key] if rule.key in self.spellings else []


class RuleChange:
    """The names that count as another tag when the `old` rules are replaced by the `new` ones."""

    def __init__(self, old: RuleEffects, new: RuleEffects) -> None:
        self._old, self._new = old, new
        self._changed = [
            key
            for key in sorted(old.spellings)
            if old.rules.outcome(key) != new.rules.outcome(key)
            and old.counts_as(key) != new.counts_as(key)
        ]

    def spellings_involved(self) -> list[str]:
        """The written names whose articles `table` needs."""
        filed_as, changed = self._new.rules.filed_as, set(self._changed)
        targets = set(map(filed_as, changed)) - {""}
        return [n for n in self._old.written if key_of(n) in changed or filed_as(n) in targets]

    def table(self, articles: Iterable[list[str]]) -> pd.DataFrame:
        """Each name that changes: its articles, what it becomes, and that tag's total afterwards.

        `articles` are lists of written names. An article with two merged names counts once.
        """
        filed_as = self._new.rules.filed_as
        own: Counter[str] = Counter()
        totals: Counter[str] = Counter()
        for names in articles:
            own.update(set(map(key_of, names)))
            totals.update(set(map(filed_as, names)))
        del totals[""]
        rows = [
            (
                self._old.name(key),
                own[key],
                self._change(key),
                self._new.counts_as(key),
                totals[filed_as(key)],
            )
            for key in sorted(self._changed, key=lambda key: -own[key])
        ]
        return pd.DataFrame(rows, columns=["tag", "articles", "change", "becomes", "total"])

    def _change(self, key: str) -> str:
        old, new = self._old.rules.filed_as(key), self._new.rules.filed_as(key)
        if not (old and new):
            return "restored" if new else "ignored"
        if old == new or (new not in self._old.spellings and self._new.rules.spelling(new)):
            return "renamed"
        return "merged" if self._new.rules.target(old) == new else "unmerged"
