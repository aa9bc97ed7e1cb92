"""The likeliest tags for a draft, each with the evidence that an editor can most easily check."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from tagneo.analysis.article_index.index import ArticleIndex
from tagneo.analysis.article_index.postings import Postings, best
from tagneo.analysis.article_index.terms import as_written, needs_no_spaces
from tagneo.analysis.suggest.features import TagCandidates, TermCounts, tag_candidates
from tagneo.analysis.suggest.scorer import confidences
from tagneo.messages import counted

if TYPE_CHECKING:
    from tagneo.matrices import Ints, Mask

MISSPELLING_RARITY = 5  # how many times as often the right spelling is used, at least
NEAREST = 10  # the similar articles that a reason counts
SMALLEST_LIFT = 1.5  # or "the" would be the evidence for the commonest tag


class SuggestedTag(NamedTuple):
    """A tag by its number in the index."""

    tag: int
    confidence: float
    reason: str


def suggest_tags(
    index: ArticleIndex, headline: str, given_keys: Iterable[str] = (), top: int = 10
) -> list[SuggestedTag]:
    """The `top` tags for a headline, best first, apart from those that it has already."""
    found = tag_candidates(index, headline, index.tags.known(given_keys))
    chances = confidences(found.features)
    places = best(chances * ~_misspelt(index, found.tags), top)
    reasons = _reasons(index, headline, found, places.tolist())
    tags, tag_chances = found.tags[places].tolist(), chances[places].tolist()
    return list(map(SuggestedTag, tags, tag_chances, reasons, strict=True))


def _misspelt(index: ArticleIndex, tags: Ints) -> Mask:
    """Which tags are one typing slip away from another candidate that is used far more."""
    keys, sizes = [index.tag_keys[tag] for tag in tags], index.tags.sizes[tags]
    # One character makes all the difference in a number, a short name or a Chinese one.
    wordy = [len(key) > 6 and not (re.search(r"\d", key) or needs_no_spaces(key)) for key in keys]
    alike = process.cdist(keys, keys, scorer=OSA.distance, score_cutoff=1) == 1
    rarer = MISSPELLING_RARITY * sizes[:, None] <= sizes
    return np.asarray((alike & rarer).any(axis=1) & np.array(wordy, dtype=bool))


def _reasons(
    index: ArticleIndex, headline: str, found: TagCandidates, places: list[int]
) -> Iterator[str]:
    written = as_written(headline)
    phrases = dict(zip(index.phrases.find(written), written.values(), strict=True))
    sources = [
        (
            counts,
            index.phrases,
            [f"with “{phrases[term]}” in the headline" for term in counts.terms],
        )
        for counts in (found.words, found.pairs)
    ]
    names = [index.tag_names[tag] for tag in found.given.terms]
    sources.append((found.given, index.tags, [f"tagged “{name}”" for name in names]))
    nearest = found.neighbours[:NEAREST]
    among_nearest = index.tags.has(nearest, found.tags).sum(axis=0)
    for place in places:
        tag, votes = found.tags[place], int(among_nearest[place])
        usual = index.tags.sizes[tag] / len(index)
        evidence = [one for source in sources for one in _evidence(*source, tag, usual)]
        if votes:
            similar = f"on {votes} of the {counted(len(nearest), 'most similar article')}"
            evidence.append((votes / (len(nearest) + 4), similar))
        _, reason = max(evidence, default=(0, f"on {counted(index.tags.sizes[tag], 'article')}"))
        named = found.features["whole_name"][place]
        yield f"named in the headline; {reason}" if named else reason


def _evidence(
    counts: TermCounts, postings: Postings, labels: list[str], tag: int, usual: float
) -> Iterator[tuple[float, str]]:
    """Each term that makes the tag likelier, with a cautious estimate of its share."""
    together = counts.together[:, [tag]].toarray()[:, 0].astype(int).tolist()
    for term, both, articles, label in zip(
        counts.terms, together, counts.articles.tolist(), labels, strict=True
    ):
        if both >= min(SMALLEST_LIFT * usual, 0.9) * articles:
            newest = "the newest " if articles < postings.sizes[term] else ""
            among = newest + counted(articles, "article")
            yield both / (articles + 4), f"on {both:,} of {among} {label}"
