"""Tells copies of an article, and editions of one live blog or series, from other articles."""

import re
from dataclasses import dataclass

from tagneo.analysis.article_index.index import IndexedArticle
from tagneo.analysis.article_index.terms import stems_of

# The shares of their words that two headlines have in common.
COPY_OVERLAP = 0.8
EDITION_OVERLAP = 0.7  # without numbers, so that "day 12" and "day 13" are alike
FEWEST_EDITION_WORDS = 3

_LIVE = r"(?:live|ao vivo|en vivo|en direct|en directo|in diretta|direct|briefing|latest)"
_LIVE_BLOG = re.compile(
    rf"\b{_LIVE}\s*(?:[:|]|[–—-]\s)|(?:[:|–—(\[]|\s-)\s*(?:\w+ ){{0,2}}{_LIVE}[!)\]]?$"
    r"|\blive[ -]?(?:blog|ticker|update|coverage)|\bas it happened\b|\bminuto a minuto\b"
    r"|文字直播|不斷更新|持續更新|持续更新",
    re.IGNORECASE,
)
_LIVE_ADDRESS = re.compile(r"(?:^|/)live(?:blog|-news|-updates)?/")
# A label before a headline or after it, as in "UPDATE 2-Oil rises" or "Oil rises – video".
_LABEL = re.compile(r"^\w+(?: \d+)?(?::\s|(?<=\d)-)|\s[–—|-]\s\w+$")


@dataclass(frozen=True)
class Fingerprint:
    """What is compared of two articles."""

    url: str
    stems: frozenset[str]
    unlabelled: frozenset[str]
    live: bool

    @classmethod
    def of(cls, article: IndexedArticle) -> Fingerprint:
        live = _LIVE_BLOG.search(article.title) or _LIVE_ADDRESS.search(article.url or article.id)
        return cls(
            article.url,
            frozenset(stems_of(article.title)),
            frozenset(stems_of(_LABEL.sub("", article.title))),
            bool(live),
        )

    def is_copy_of(self, other: Fingerprint) -> bool:
        """Whether the two have one address, or all but the same headline."""
        return (
            bool(self.url and self.url == other.url)
            or _overlap(self.stems, other.stems) >= COPY_OVERLAP
            or (len(self.unlabelled) > FEWEST_EDITION_WORDS and self.unlabelled == other.unlabelled)
        )

    def is_edition_of(self, other: Fingerprint) -> bool:
        """Whether a list should have only one of the two.

        A live blog's headline changes all day, so any two live blogs count as editions of one.
        """
        if (self.live and other.live) or self.is_copy_of(other):
            return True
        words, others = (frozenset(filter(str.isalpha, one.stems)) for one in (self, other))
        return len(words) >= FEWEST_EDITION_WORDS and _overlap(words, others) >= EDITION_OVERLAP


def _overlap(some: frozenset[str], others: frozenset[str]) -> float:
    return len(some & others) / max(len(some | others), 1)
