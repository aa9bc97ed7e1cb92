"""Pairing the tags of one portal with those of another, which the 2016 paper did by hand."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from math import inf, log

import numpy as np
import pandas as pd
import scipy

from tagneo.analysis.comparing.candidates import CandidateMatch, similar_names
from tagneo.analysis.comparing.doubts import TagSenses, doubt
from tagneo.analysis.comparing.tag_vectors import TagVectors, company_cosines, company_odds
from tagneo.analysis.name_similarity import tuning
from tagneo.analysis.name_similarity.differences import confidence_of
from tagneo.analysis.name_similarity.usage import neighbour_odds, neighbour_reason
from tagneo.matrices import Floats, Ints, Network

KeyPairs = Collection[tuple[str, str]]
type Match = tuple[str, str, str, float]
"""The key in each portal, the reason and the confidence."""


class Matching:
    """Pairs the tags of two portals one to one, the surest kinds of pair first.

    `same` and `different` are editors' decisions, by key, and override all other evidence.
    With `vectors`, the company of two tags is compared by its meaning too. `synonyms`
    compete with the forms of a name, and their odds include their company already.
    With `senses` too, a pair whose kinds or topics disagree is only proposed.
    """

    def __init__(
        self,
        first: Network,
        second: Network,
        same: KeyPairs = (),
        different: KeyPairs = (),
        vectors: tuple[TagVectors, TagVectors] | None = None,
        synonyms: Iterable[CandidateMatch] = (),
        senses: tuple[TagSenses, TagSenses] | None = None,
    ) -> None:
        self.first, self.second, self._different = first, second, different
        self.vectors, self._senses = vectors, senses
        self.accepted: list[CandidateMatch] = []
        self._doubtful: dict[tuple[int, int], CandidateMatch] = {}
        self._namesakes: set[tuple[int, int]] = set()
        self._free = np.ones(len(first), dtype=bool), np.ones(len(second), dtype=bool)
        self.accept_known((key, other, "ruling", 1.0) for key, other in sorted(same))
        self._add_equal_names()
        self.add_candidates(similar_names(first, second, *self.unmatched()), synonyms)

    @property
    def proposed(self) -> list[CandidateMatch]:
        """The doubtful pairs of tags that are both still unmatched."""
        return [pair for pair in self._doubtful.values() if self._is_possible(pair)]

    def unmatched(self) -> tuple[Ints, Ints]:
        """The numbers of the tags without an accepted match, in each portal."""
        return np.flatnonzero(self._free[0]), np.flatnonzero(self._free[1])

    def matches(self) -> list[Match]:
        """The accepted pairs, by key."""
        return [
            (self.first.keys[first], self.second.keys[second], reason, confidence_of(odds))
            for first, second, reason, odds, _ in self.accepted
        ]

    def accept_known(self, matches: Iterable[Match]) -> None:
        """Accept these matches without weighing them, if both tags exist and are unmatched."""
        for key, other, reason, confidence in matches:
            if key in self.first.position and other in self.second.position:
                odds = log(confidence / (1 - confidence)) if confidence < 1 else inf
                tags = self.first.position[key], self.second.position[other]
                self._accept(CandidateMatch(*tags, reason, odds))

    def add_candidates(
        self, candidates: Iterable[CandidateMatch], synonyms: Iterable[CandidateMatch] = ()
    ) -> None:
        """Weigh each pair by its neighbours, accept the clear winners and propose the doubtful."""
        possible = [pair for pair in candidates if self._is_possible(pair)]
        weighed = {pair[:2]: pair for pair in synonyms if self._is_possible(pair)}
        evidence = self._neighbour_odds(possible)
        if self.vectors:
            evidence = np.maximum(evidence, company_odds(*self.vectors, *tag_numbers(possible)))
        for pair, odds in zip(possible, evidence.tolist(), strict=True):
            total = pair.odds + max(odds, tuning.MATCH_OTHER_NEIGHBOURS_FACTOR * odds)
            reason = ", ".join(filter(None, [pair.reason, neighbour_reason(odds)]))
            synonym = weighed.get(pair[:2])
            if (
                synonym is None
                or (total >= tuning.MATCH_ACCEPTED and not pair.guess)
                or total > synonym.odds
            ):
                weighed[pair[:2]] = pair._replace(odds=total, reason=reason)
        self._choose(weighed.values())

    def propose(self, pairs: Iterable[CandidateMatch]) -> None:
        """Add these pairs to the doubtful ones, without weighing them."""
        for pair in pairs:
            self._doubtful.setdefault(pair[:2], pair)

    def table(self) -> pd.DataFrame:
        """A row for each pair: the proposed ones first, and the most used first within those."""
        pairs = [*self.proposed, *self.accepted]
        first, second = tag_numbers(pairs)
        table = pd.DataFrame(
            {
                "tag": self.first.names[first],
                "other": self.second.names[second],
                "status": ["proposed"] * len(self.proposed) + ["accepted"] * len(self.accepted),
                "reason": [pair.reason for pair in pairs],
                "articles": self.first.articles[first],
                "other_articles": self.second.articles[second],
                "confidence": [confidence_of(pair.odds) for pair in pairs],
            }
        )
        use = (table["articles"] + 1) * (table["other_articles"] + 1)
        order = np.lexsort((second, first, -use, table["status"] == "accepted"))
        return table.iloc[order].reset_index(drop=True)

    def _add_equal_names(self) -> None:
        """Accept them, except much used ones whose company has nothing in common: namesakes."""
        pairs = [
            CandidateMatch(tag, self.second.position[key], "same name", tuning.MATCH_SAME_NAME)
            for tag, key in enumerate(self.first.keys)
            if key in self.second.position
        ]
        firsts, seconds = tag_numbers(pairs)
        strangers = np.zeros(len(pairs), dtype=bool)
        if self.vectors and pairs:
            cosines = company_cosines(*self.vectors, firsts, seconds)
            used = np.minimum(self.first.articles[firsts], self.second.articles[seconds])
            met = np.minimum(self.first.degree[firsts], self.second.degree[seconds])
            known = (used >= tuning.NAMESAKE_ARTICLES) & (met >= tuning.NAMESAKE_NEIGHBOURS)
            # It is telling only if most equal names do keep the same company.
            if known.any() and (usual := np.median(cosines[known])) >= tuning.NAMESAKE_USUAL_COSINE:
                strangers = known & (cosines < tuning.NAMESAKE_OF_USUAL * usual)
        for pair, stranger in zip(pairs, strangers, strict=True):
            if why := "other company" if stranger else self._doubt(pair, same_name=True):
                self._namesakes.add(pair[:2])
                self._propose_because(pair, why)
            else:
                self._accept(pair)

    def _choose(self, pairs: Iterable[CandidateMatch]) -> None:
        """Accept the pairs that are likely and well ahead of their rivals, and propose the rest."""
        # Of two tags that fit a name, the more used is the likelier: Joe Biden is not Biden III.
        standing = {
            pair: round(pair.odds + tuning.MATCH_USE_SLOPE * log(self._use(pair)), 9)
            for pair in pairs
            if pair[:2] not in self._namesakes
        }
        rivals = defaultdict(list)
        for pair in standing:
            rivals[0, pair.first].append(pair)
            rivals[1, pair.second].append(pair)
        for pair in sorted(standing, key=lambda it: (-standing[it], it)):
            others = {*rivals[0, pair.first], *rivals[1, pair.second]} - {pair}
            leads = all(standing[pair] - standing[other] >= tuning.MATCH_LEAD for other in others)
            needed = tuning.MATCH_ACCEPTED if leads else tuning.MATCH_SAME_NAME
            if pair.odds < needed or pair.guess:
                if pair.odds >= tuning.MATCH_PROPOSED:
                    self.propose([pair])
            elif why := self._doubt(pair, same_name=False):
                self._propose_because(pair, why)
            else:
                self._accept(pair)

    def _doubt(self, pair: CandidateMatch, same_name: bool) -> str:
        if not (self._senses and self.vectors):
            return ""
        company = self.vectors[0].company[pair.first] @ self.vectors[1].company[pair.second]
        return doubt(*self._senses, pair.first, pair.second, same_name, float(company))

    def _propose_because(self, pair: CandidateMatch, why: str) -> None:
        self.propose([pair._replace(reason=f"{pair.reason}, {why}", odds=0)])

    def _use(self, pair: CandidateMatch) -> int:
        return int((self.first.articles[pair.first] + 1) * (self.second.articles[pair.second] + 1))

    def _is_possible(self, pair: CandidateMatch) -> bool:
        """Whether both tags are still unmatched, and no editor has rejected the pair."""
        keys = self.first.keys[pair.first], self.second.keys[pair.second]
        free = self._free[0][pair.first] and self._free[1][pair.second]
        return bool(free) and keys not in self._different

    def _accept(self, pair: CandidateMatch) -> None:
        if self._is_possible(pair):
            self.accepted.append(pair)
            self._free[0][pair.first] = self._free[1][pair.second] = False

    def _neighbour_odds(self, pairs: Sequence[CandidateMatch]) -> Floats:
        """The log-odds from the matched neighbours of each pair, seen from the tag with fewer."""
        anchors = tag_numbers(self.accepted)
        weights = scipy.sparse.csr_array(
            scipy.sparse.vstack(
                [self.first.weights[:, anchors[0]], self.second.weights[:, anchors[1]]]
            )
        )
        strength = weights.sum(axis=1)
        first, second = tag_numbers(pairs)
        second = second + len(self.first)
        weaker = strength[first] <= strength[second]
        return neighbour_odds(
            weights, np.where(weaker, first, second), np.where(weaker, second, first)
        )


def tag_numbers(pairs: Sequence[CandidateMatch]) -> tuple[Ints, Ints]:
    """The numbers of the pairs' tags in the first portal, and in the second."""
    first, second = np.array([pair[:2] for pair in pairs], dtype=np.int64).reshape(-1, 2).T
    return first, second
