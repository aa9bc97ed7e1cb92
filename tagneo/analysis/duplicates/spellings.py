"""Tags whose names are one name, written in two ways."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from math import log

import numpy as np

from tagneo.analysis.duplicates.proposal import DistinctPairs, MergeProposal
from tagneo.analysis.name_similarity import tuning
from tagneo.analysis.name_similarity.differences import (
    NameDifference,
    NameSimilarity,
    compare_names,
)
from tagneo.analysis.name_similarity.lexicon import Lexicon
from tagneo.analysis.name_similarity.pairs import candidate_pairs
from tagneo.analysis.name_similarity.parsing import (
    ParsedName,
    accented_words,
    accents_of,
    parse_name,
)
from tagneo.analysis.name_similarity.usage import Lifetimes, neighbour_odds, neighbour_reason
from tagneo.matrices import Tagging

# Whoever puts both "Bush, George" and "Bush, George W" on an article means two people.
_APART_IF_TOGETHER = {
    NameDifference.TYPO,
    NameDifference.INITIAL,
    NameDifference.DETAILS,
    NameDifference.QUALIFIER,
}
_MISSPELLINGS = {NameDifference.ACCENTS, NameDifference.LOOKALIKE, NameDifference.TYPO}
_STRAY_USES = 3  # headlines have typing errors too, but a word used more often than this is real

type Pair = tuple[int, int]


def other_spellings(tagging: Tagging, distinct: DistinctPairs) -> Iterator[MergeProposal]:
    """Each tag that is probably another, beside the tag that should absorb it.

    The similarity of the names is weighed against usage: whether the rarer tag has the other's
    neighbours, appears beside it, or took its place.
    """
    parsed = [parse_name(name) for name in tagging.names]
    lexicon = Lexicon(parsed, tagging.details["title"].tolist())
    alike = {
        pair[::-1] if tagging.articles[pair[0]] < tagging.articles[pair[1]] else pair: similarity
        for pair, similarity in _similar_pairs(parsed, lexicon)
        if frozenset(tagging.keys[list(pair)]) not in distinct
    }
    if not alike:
        return
    lifetimes = Lifetimes(tagging)
    weighed = dict(_with_usage(tagging, alike, lexicon, lifetimes))
    slips = {pair: it for pair, it in weighed.items() if NameDifference.TYPO in alike[pair].reasons}
    cost = _careful_portal_cost([slip.odds for slip in slips.values()])
    weighed |= {pair: slip._replace(odds=slip.odds - cost) for pair, slip in slips.items()}
    likely = {pair: it for pair, it in weighed.items() if it.odds > 0}
    preference = _preference(tagging, {pair: alike[pair] for pair in likely}, lexicon, lifetimes)

    def directed(proposal: MergeProposal) -> MergeProposal:
        """The proposal with the tag to keep first."""
        kept, absorbed = sorted(proposal.tags, key=preference)
        took_over = lifetimes.successor(kept, absorbed) == kept
        succession = f", {lifetimes.describe_succession(kept, absorbed)}" if took_over else ""
        return MergeProposal((kept, absorbed), proposal.reason + succession, proposal.odds)

    yield from _one_target_each(map(directed, likely.values()))


def _similar_pairs(
    parsed: list[ParsedName], lexicon: Lexicon
) -> Iterator[tuple[Pair, NameSimilarity]]:
    """The pairs of tags whose names are alike."""
    senses = Counter(name.core for name in parsed if name.notes)
    for pair in candidate_pairs(parsed):
        first, second = parsed[pair[0]], parsed[pair[1]]
        if similarity := compare_names(first, second, lexicon):
            # Beside "Mercury (Planet)" and "Mercury (Element)", plain "Mercury" may be either.
            unclear = max(senses[first.core], senses[second.core]) > 1
            if NameDifference.QUALIFIER in similarity.reasons and (
                unclear or first.numbers != second.numbers
            ):
                continue
            yield pair, similarity


def _with_usage(
    tagging: Tagging, alike: dict[Pair, NameSimilarity], lexicon: Lexicon, lifetimes: Lifetimes
) -> Iterator[tuple[Pair, MergeProposal]]:
    """Adds the evidence of usage to that of the names. Each pair has its more used tag first."""
    common, rare = np.array(list(alike)).T
    weights, articles = tagging.network.weights, tagging.articles
    usage = zip(weights[common, rare], neighbour_odds(weights, rare, common), strict=True)
    for (pair, (reasons, odds)), (together, neighbours) in zip(alike.items(), usage, strict=True):
        in_turn = lifetimes.successor(*pair) is not None
        # A successor is used at a later time, so different neighbours do not count against it.
        odds += max(neighbours, 0) + tuning.SUCCESSOR if in_turn else neighbours
        if NameDifference.TYPO in reasons:  # a typo is much rarer than the name that was meant
            rarity = tuning.TYPO_RARITY_SLOPE * log(articles[pair[0]] / articles[pair[1]])
            if _headlines_prefer(tagging.names[pair[1]], tagging.names[pair[0]], lexicon):
                rarity = -rarity  # the more used tag would have to be the slip
            odds += min(rarity, tuning.TYPO_RARITY_MAX) - tuning.TYPO_RARITY_COST
        if NameDifference.QUALIFIER in reasons:
            odds -= tuning.QUALIFIER_IN_ONE_PORTAL_COST
        if together and _APART_IF_TOGETHER.intersection(reasons):
            odds -= tuning.ON_ONE_ARTICLE_COST
        said = [*reasons, neighbour_reason(neighbours)]
        yield pair, MergeProposal(pair, ", ".join(filter(None, said)), odds)


def _careful_portal_cost(odds: list[float]) -> float:
    """What to take from the log-odds of each typing slip, given those of all in the portal.

    Where many names lie a letter apart by chance and hardly any is surely a slip, tags are picked
    from a list. A doubtful pair there is one more chance: Autism and Mutism.
    """
    sure, by_chance = sum(it >= tuning.SURE_TYPO for it in odds), sum(it <= 0 for it in odds)
    ratio = by_chance / (tuning.CHANCE_PAIRS_ALLOWED + tuning.CHANCE_PAIRS_PER_TYPO * sure)
    return min(log(max(ratio, 1)), tuning.CAREFUL_PORTAL_MAX_COST)


def _preference(
    tagging: Tagging, pairs: dict[Pair, NameSimilarity], lexicon: Lexicon, lifetimes: Lifetimes
) -> Callable[[int], tuple[int, ...]]:
    """A sort key that puts the tag to keep first: the one that is spelt as in the headlines, else
    the one that is still in use, else the more used. One order for all tags rules out circles."""
    misspelt = {
        tag
        for pair, similarity in pairs.items()
        if _MISSPELLINGS.intersection(similarity.reasons)
        for tag, other in (pair, pair[::-1])
        if _headlines_prefer(tagging.names[other], tagging.names[tag], lexicon)
    }
    replaced = {
        tag
        for pair in pairs
        for tag, other in (pair, pair[::-1])
        if lifetimes.successor(*pair) == other and other not in misspelt
    }

    def preference(tag: int) -> tuple[int, ...]:
        name = tagging.names[tag]
        unknown = sum(word not in lexicon.in_headlines for word in parse_name(name).words)
        accents = len(accents_of(name))
        return tag in misspelt, tag in replaced, -tagging.articles[tag], unknown, -accents, tag

    return preference


def _headlines_prefer(name: str, other: str, lexicon: Lexicon) -> bool:
    """Whether headlines clearly write the words in which two names differ as `name` does."""
    ours, theirs = set(accented_words(name)), set(accented_words(other))
    uses, other_uses = (
        min((lexicon.accented_in_headlines[word] for word in words), default=0)
        for words in (ours - theirs, theirs - ours)
    )
    # Accents get lost, but seldom added: "Pará" in a headline is a word, however common "para" is.
    allowed = 0 if len(accents_of(other)) > len(accents_of(name)) else _STRAY_USES
    return other_uses <= allowed and uses > 2 * other_uses


def _one_target_each(proposals: Iterable[MergeProposal]) -> Iterator[MergeProposal]:
    """Keep one proposal for each tag that is to be merged away: its likeliest.

    If that target is to be merged away too, a target that suits both is taken instead.
    """
    options: dict[int, dict[int, MergeProposal]] = {}
    for proposal in sorted(proposals, key=lambda it: -it.odds):
        kept, absorbed = proposal.tags
        options.setdefault(absorbed, {})[kept] = proposal
    for targets in options.values():
        target = next(iter(targets))
        while onward := [tag for tag in options.get(target, ()) if tag in targets]:
            target = onward[0]
        yield targets[target]
