"""Which of a site's tags lives on when several are merged. A push and its redirects must agree."""

from collections import Counter
from collections.abc import Mapping

from tagneo.names import key_of


def keeper_rank(key: str, name: str, slug: str, target: str, uses: int) -> tuple[object, ...]:
    """Of the tags that count as `target`, the one of lowest rank keeps its page.

    That is the target itself. If the target is a new name, it is the most used tag, renamed.
    `key` is the tag's key in the portal, and `name` its name on the site.
    """
    return key != target, key_of(name) != target, -uses, slug


def uses_by_key(spellings: Mapping[str, int]) -> Counter[str]:
    """The uses of each key, summed over its spellings."""
    uses = Counter[str]()
    for name, count in spellings.items():
        uses[key_of(name)] += count
    return uses
