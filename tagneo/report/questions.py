"""The questions that a page asks an editor, and the evidence that it shows with them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
import scipy

from tagneo.matrices import Tagging
from tagneo.report.embedding import packed_in_page
from tagneo.report.tag_pages import article_entry

ROOM = 1_200_000  # bytes, for all of a page's questions
LEAST_ROOM = 100_000  # for one portal's, however many the others have
MOST_OF_A_KIND = 5_000
HEADLINES = 3
COMPANIONS = 4
KINDS = ("duplicate", "link", "missing", "match")


class Question(NamedTuple):
    """One thing to say yes or no to. Its first six fields identify it in a file of marks.

    Attributes:
        kind: One of `KINDS`.
        portal: The portal of `tag`.
        tag: The duplicate to give up, the child, the missing tag, or the tag to match.
        other: The duplicate to keep, the parent, or the match.
        other_portal: The portal of a match.
        id: The article that lacks the tag.
        reason: Why it is asked.
    """

    kind: str
    portal: str
    tag: str
    other: str = ""
    other_portal: str = ""
    id: str = ""
    confidence: float = 0
    reason: str = ""


class PackedQuestions(NamedTuple):
    """What a page holds, and how many questions of each kind that is."""

    data: str
    counts: Counter[str]


class Questions:
    """Questions in the order of asking, with the tagging of each portal that they are about."""

    def __init__(self, questions: Sequence[Question], taggings: Mapping[str, Tagging]) -> None:
        self.questions = questions
        self.counts = Counter(question.kind for question in questions)
        self.size = sum(min(count, MOST_OF_A_KIND) for count in self.counts.values())
        evidence = {portal: _Evidence(tagging) for portal, tagging in taggings.items()}
        # Packing may take several tries, which ask for the same evidence.
        self._of_tag = cache(lambda portal, tag: evidence[portal].of_tag(tag))
        self._of_article = cache(lambda portal, id: evidence[portal].of_article(id))
        self._packed: dict[int, PackedQuestions] = {}

    def __len__(self) -> int:
        return len(self.questions)

    def packed(self, beside: Iterable[Questions] = ()) -> PackedQuestions:
        """The first questions of each kind, as many as fit in a page that holds `beside` too."""
        others = sum(other.size for other in beside if other is not self)
        room = max(LEAST_ROOM, ROOM * self.size // max(self.size + others, 1))
        most = min(MOST_OF_A_KIND, max(self.counts.values(), default=0))
        while room not in self._packed:
            asked = [
                question
                for kind in KINDS
                for question in [each for each in self.questions if each.kind == kind][:most]
            ]
            data = packed_in_page(self._with_evidence(asked))
            if len(data) <= room:
                self._packed[room] = PackedQuestions(data, Counter(each.kind for each in asked))
            most = int(0.9 * most * room / len(data))
        return self._packed[room]

    def _with_evidence(self, asked: list[Question]) -> dict[str, Any]:
        tags = dict.fromkeys(
            named
            for each in asked
            for named in [(each.portal, each.tag), (each.other_portal or each.portal, each.other)]
            if named[1]
        )
        articles = dict.fromkeys((each.portal, each.id) for each in asked if each.id)
        return {
            "questions": [each._replace(confidence=round(each.confidence, 2)) for each in asked],
            "tags": [[portal, tag, self._of_tag(portal, tag)] for portal, tag in tags],
            "articles": [[portal, id, self._of_article(portal, id)] for portal, id in articles],
        }


class _Evidence:
    """Describes the tags and articles of one portal."""

    def __init__(self, tagging: Tagging) -> None:
        self._tagging, details = tagging, tagging.details
        self._days = details["published"].to_numpy().astype("datetime64[D]")
        self._texts = [details[column].to_numpy() for column in ("title", "url", "id")]

    @cached_property
    def _tag_numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self._tagging.names)}

    @cached_property
    def _article_numbers(self) -> dict[str, int]:
        return {id: number for number, id in enumerate(self._texts[-1])}

    @cached_property
    def _by_tag(self) -> scipy.sparse.csc_array[np.int64]:
        return self._tagging.incidence.tocsc()

    def of_tag(self, name: str) -> list[Any]:
        """Its number of articles, first and last day, commonest companions and newest headlines."""
        tag, weights = self._tag_numbers[name], self._tagging.network.weights
        articles = self._by_tag.indices[slice(*self._by_tag.indptr[tag : tag + 2])]
        days = self._days[articles]
        oldest_first = np.argsort(days.astype(np.int64), kind="stable")  # the undated come first
        dated = days[oldest_first][np.isnat(days).sum() :]
        row = slice(*weights.indptr[tag : tag + 2])
        closest = weights.indices[row][np.argsort(-weights.data[row], kind="stable")[:COMPANIONS]]
        return [
            len(articles),
            [str(dated[0]), str(dated[-1])] if len(dated) else None,
            self._tagging.names[closest].tolist(),
            [self._entry(article)[1] for article in articles[oldest_first[::-1][:HEADLINES]]],
        ]

    def of_article(self, id: str) -> list[Any]:
        """Its day, title, web address and tags."""
        article, incidence = self._article_numbers[id], self._tagging.incidence
        tags = incidence.indices[slice(*incidence.indptr[article : article + 2])]
        return [*self._entry(article), self._tagging.names[tags].tolist()]

    def _entry(self, article: int) -> list[str]:
        return article_entry(self._days[article], *(column[article] for column in self._texts))
