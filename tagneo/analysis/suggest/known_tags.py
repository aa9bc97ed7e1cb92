"""Finds the tag that a portal uses already for a name that it lacks."""

from rapidfuzz import fuzz, process

from tagneo.analysis.article_index.index import ArticleIndex
from tagneo.analysis.name_similarity.differences import compare_names
from tagneo.analysis.name_similarity.lexicon import Lexicon
from tagneo.analysis.name_similarity.parsing import parse_name
from tagneo.names import key_of

SHORTLIST = 30  # for each way in which names can be alike
# As in `duplicates`, but lower: nobody has used the new name, and only a remark is at stake.
LOWEST_ODDS = -2


def other_spelling(index: ArticleIndex, name: str) -> int | None:
    """The tag whose name differs from this one only as duplicates' names do, if there is one."""
    key, typed = key_of(name), parse_name(name)
    candidates = {
        tag
        for scorer in (fuzz.ratio, fuzz.token_set_ratio)
        for *_, tag in process.extract(key, index.tag_keys, scorer=scorer, limit=SHORTLIST)
    }
    short_forms = {typed.letters, _initials(key)}
    candidates.update(
        tag
        for tag, known in enumerate(index.tag_keys)
        if known in short_forms or (known[0] == key[0] and _initials(known) == typed.letters)
    )
    parsed = {tag: parse_name(index.tag_names[tag]) for tag in sorted(candidates)}
    lexicon = Lexicon([typed, *parsed.values()])
    alike = [
        (similarity.odds, index.tags.sizes[tag], tag)
        for tag, known in parsed.items()
        if (similarity := compare_names(typed, known, lexicon)) and similarity.odds >= LOWEST_ODDS
    ]
    return max(alike)[-1] if alike else None


def _initials(key: str) -> str:
    return "".join(word[0] for word in key.split())
