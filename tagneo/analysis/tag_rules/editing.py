"""Editing a portal's tag rules in memory, with a check of each edit against the rules so far."""

from collections.abc import Iterable, Mapping

from tagneo.errors import NotFoundError, RefusedError
from tagneo.messages import Command, Message
from tagneo.model import Decision, DecisionKind
from tagneo.names import key_of, suggestion, tidy
from tagneo.tag_rules import TAG_RULE_KINDS, Rules, valid_tag_name


class RuleEditor:
    """Turns the rules `before` into the rules `after`. An edit that is already true does nothing.

    `tags` has the name of each of the portal's tags by key, and `written` every tag name on its
    articles, merged and ignored ones too.
    """

    def __init__(
        self, decisions: Iterable[Decision], tags: Mapping[str, str], written: Iterable[str]
    ) -> None:
        self.before = {decision for decision in decisions if decision.kind in TAG_RULE_KINDS}
        self._old, self._tags = Rules(self.before), tags
        self._rules = {(rule.kind, rule.key): rule for rule in self.before}
        self._names = {rule.other_key: rule.other for rule in sorted(self.before)} | dict(tags)
        self._written = set(map(key_of, written))
        in_rules = (key for rule in self.before for key in (rule.key, rule.other_key))
        self._known = {*self._written, *tags, *in_rules}

    @property
    def after(self) -> set[Decision]:
        """The rules as they are after the edits so far."""
        return set(self._rules.values())

    def knows(self, name: str) -> bool:
        """Whether an article or a rule had this name before the editing began."""
        return key_of(name) in self._known

    def replace(self, label: str, replacement: str) -> None:
        """Follow a row of a thesaurus: ignore the label, change its letter case, or merge it."""
        if not replacement:
            self.ignore(label)
        elif key_of(label) == key_of(replacement):
            self.rename(label, valid_tag_name(replacement))
        else:
            self.merge(label, valid_tag_name(replacement))

    def merge(self, tag: str, into: str) -> None:
        """Merge one tag into another."""
        key, chain = key_of(tag), self._merge_chain(into)
        if key == chain[0]:
            raise RefusedError(
                f"“{tag}” and “{into}” are one tag, which cannot be merged into itself. ",
                Command("rename"),
                " changes its letter case.",
            )
        if key in chain:
            raise RefusedError(
                f"“{into}” is merged into “{tag}”, so this would make a cycle. Undo that first"
                " with ",
                Command("unmerge"),
                ", or swap the two names with ",
                Command("rename"),
                ".",
            )
        if self._merge_chain(tag)[-1] == chain[-1]:
            return
        self._refuse_if_merged(tag)
        for name in (tag, into):
            if self._is_ignored(name):
                raise RefusedError(
                    f"“{name}” is ignored. Undo that first with ", Command("unignore"), "."
                )
        self._add(Decision(DecisionKind.MERGE, self._name(tag), self._name(into)))

    def unmerge(self, tag: str) -> None:
        """Undo the merge or renaming that replaced this name."""
        key = key_of(tag)
        if not (self._drop(DecisionKind.MERGE, key) or self._drop(DecisionKind.SPELL, key)):
            merges = sorted(rule for rule in self.after if rule.kind is DecisionKind.MERGE)
            if absorbed := [f"“{rule.tag}”" for rule in merges if rule.other_key == key]:
                raise NotFoundError(f"Name the tag that “{tag}” absorbed: {', '.join(absorbed)}.")
            raise self._no_such_rule(
                f"“{tag}” is neither merged nor renamed.", tag, DecisionKind.MERGE
            )

    def rename(self, tag: str, name: str) -> None:
        """Give a tag a name that no other tag has."""
        self._refuse_if_merged(tag)
        key, new = key_of(tag), key_of(name)
        if new != key:
            if self._merge_chain(name)[-1] == key:  # back to a name that it absorbed
                self._drop(DecisionKind.MERGE, new)
            elif self._merge_chain(name)[-1] in self._tags:
                raise RefusedError(
                    f"There is a tag “{name}”. Join the two with ", Command("merge"), "."
                )
            self.merge(tag, name)
        self._add(Decision(DecisionKind.SPELL, tidy(name)))

    def ignore(self, tag: str) -> None:
        """Leave a tag out of everything."""
        if not self._is_ignored(tag):
            self._refuse_if_merged(tag)
            self._add(Decision(DecisionKind.IGNORE, self._name(tag)))

    def ignore_matching(self, pattern: str) -> None:
        """Leave out every tag whose name matches the pattern."""
        self._add(Decision(DecisionKind.IGNORE_PATTERN, tidy(pattern)))

    def unignore(self, tag: str) -> None:
        """Stop ignoring a tag. One that only a pattern ignores is refused."""
        key = key_of(tag)
        by_name = self._drop(DecisionKind.IGNORE, key)
        for rule in sorted(self.after):
            if (
                rule.kind is DecisionKind.IGNORE_PATTERN
                and Rules([rule]).ignores(key)
                and not by_name
            ):
                raise RefusedError(
                    f"“{tag}” is ignored by the pattern “{rule.tag}”. Undo that with ",
                    Command("unignore", patterns=rule.tag),
                    ".",
                )
        if not by_name:
            raise self._no_such_rule(f"No rule ignores “{tag}” by name.", tag, DecisionKind.IGNORE)

    def unignore_matching(self, pattern: str) -> None:
        """Remove a pattern of ignored tags."""
        if not self._drop(DecisionKind.IGNORE_PATTERN, key_of(pattern)):
            raise self._no_such_rule(
                f"There is no pattern “{pattern}”.", pattern, DecisionKind.IGNORE_PATTERN
            )

    def forget_unused_spellings(self) -> None:
        """Drop the spelling of a name that only existed through a merge that is now undone."""
        targets = {rule.other_key for rule in self.after}
        abandoned = {rule.other_key for rule in self.before} - targets
        for key in abandoned - self._written:
            self._drop(DecisionKind.SPELL, key)

    def _add(self, rule: Decision) -> None:
        self._rules[rule.kind, rule.key] = rule

    def _drop(self, kind: DecisionKind, key: str) -> bool:
        return self._rules.pop((kind, key), None) is not None

    def _name(self, typed: str) -> str:
        """The tag's usual spelling, however its name was typed."""
        return self._names.setdefault(key_of(typed), tidy(typed))

    def _merge_chain(self, name: str) -> list[str]:
        """The name's key, followed by the key of each tag that it is merged into in turn."""
        chain = [key_of(name)]
        while merge := self._rules.get((DecisionKind.MERGE, chain[-1])):
            chain.append(merge.other_key)
        return chain

    def _is_ignored(self, name: str) -> bool:
        key = self._merge_chain(name)[-1]
        return (DecisionKind.IGNORE, key) in self._rules or self._old.ignores(key)

    def _refuse_if_merged(self, name: str) -> None:
        """Refuse a merged name: a change to it would affect the whole tag that absorbed it."""
        if len(chain := self._merge_chain(name)) > 1:
            target = self._names[chain[-1]]
            raise RefusedError(
                f"“{name}” is merged into “{target}”. Name that tag instead,"
                " or separate them first with ",
                Command("unmerge"),
                ".",
            )

    def _no_such_rule(self, problem: str, typed: str, kind: DecisionKind) -> NotFoundError:
        hint = suggestion(typed, {rule.tag: 0 for rule in self.before if rule.kind is kind})
        return NotFoundError(problem, hint or Message(" See ", Command("rules list"), "."))
