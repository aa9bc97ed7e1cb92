"""Tag rules (merges, spellings and ignores), and which tag a written name counts as under them."""

import fnmatch
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from tagneo.errors import RefusedError, UsageError
from tagneo.messages import Command
from tagneo.model import MAX_TAG_BYTES, Decision, DecisionKind
from tagneo.names import key_of, tidy

TAG_RULE_KINDS = frozenset(
    {DecisionKind.MERGE, DecisionKind.SPELL, DecisionKind.IGNORE, DecisionKind.IGNORE_PATTERN}
)
"""The kinds of decision that are tag rules. Only these change the graph."""


def valid_tag_name(name: str) -> str:
    """The name with its spaces tidied. Raises `UsageError` if no tag can have it."""
    tidied = tidy(name)
    has_controls = any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidied)
    longest = max(tidied, key_of(tidied), key=len)
    if not tidied or has_controls or len(longest.encode()) > MAX_TAG_BYTES:
        raise UsageError(
            f"A tag's name takes 1 to {MAX_TAG_BYTES:,} bytes, without control characters."
        )
    return tidied


class Rules:
    """A portal's tag rules. Merges apply first, so ignoring a tag ignores what it absorbed."""

    def __init__(self, decisions: Iterable[Decision] = ()) -> None:
        by_kind: dict[DecisionKind, list[Decision]] = {kind: [] for kind in DecisionKind}
        for decision in sorted(decisions):
            by_kind[decision.kind].append(decision)
        self._merges = {merge.key: merge for merge in by_kind[DecisionKind.MERGE]}
        self._targets = {
            merge.other_key: tidy(merge.other) for merge in by_kind[DecisionKind.MERGE]
        }
        self._spellings = {spell.key: tidy(spell.tag) for spell in by_kind[DecisionKind.SPELL]}
        self._ignored = {ignore.key for ignore in by_kind[DecisionKind.IGNORE]}
        self._patterns = [
            re.compile(fnmatch.translate(ignore.key))
            for ignore in by_kind[DecisionKind.IGNORE_PATTERN]
        ]
        self._final = {key: self._follow(key) for key in self._merges}

    def _follow(self, key: str) -> str:
        seen = {key}
        while merge := self._merges.get(key):
            key = merge.other_key
            if key in seen:
                raise RefusedError(
                    f"Merging “{merge.tag}” into “{merge.other}” would lead back to where it"
                    " began. Undo the opposite merge first, with ",
                    Command("unmerge"),
                    ".",
                )
            seen.add(key)
        return key

    def target(self, key: str) -> str:
        """The key at the end of this one's chain of merges."""
        return self._final.get(key, key)

    def ignores(self, key: str) -> bool:
        """Whether the tag with this key is ignored, by name or by a pattern."""
        return key in self._ignored or any(pattern.match(key) for pattern in self._patterns)

    def filed_as(self, written: str) -> str:
        """The key of the tag that a written name counts as; empty if it is ignored."""
        key = self.target(key_of(written))
        return "" if self.ignores(key) else key

    def spelling(self, key: str) -> str | None:
        """The spelling that someone chose for this tag."""
        return self._spellings.get(key)

    def typed_name(self, key: str) -> str:
        """The name that the rules give a tag, for when no article has it under that name."""
        return self.spelling(key) or self._targets.get(key, key)

    def outcome(self, written: str) -> tuple[str, str | None, str]:
        """The key and the names that the rules give a written name.

        When rules change, only articles with a name whose outcome differs need updating.
        """
        key = self.filed_as(written)
        return key, self.spelling(key), self.typed_name(key)

    def resolved(self, decision: Decision) -> Decision:
        """The decision, with each merged tag in it replaced by the tag that absorbed it."""
        if decision.kind in TAG_RULE_KINDS:
            return decision
        other = self._merged(decision.other) if decision.other_is_own_tag else decision.other
        return replace(decision, tag=self._merged(decision.tag), other=other)

    def _merged(self, name: str) -> str:
        key = key_of(name)
        return self.typed_name(self.target(key)) if key in self._final else name
