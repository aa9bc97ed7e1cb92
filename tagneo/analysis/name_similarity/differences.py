"""How two names differ, and how likely they are to mean the same in spite of it."""

from collections import Counter
from enum import StrEnum
from math import exp, log
from typing import NamedTuple

from tagneo.analysis.name_similarity import tuning
from tagneo.analysis.name_similarity.lexicon import Lexicon
from tagneo.analysis.name_similarity.lookalikes import appearance
from tagneo.analysis.name_similarity.parsing import ParsedName, Words, accents_of
from tagneo.analysis.name_similarity.plurals import plural_key
from tagneo.analysis.name_similarity.typos import typo_odds


class NameDifference(StrEnum):
    """The ways in which two spellings of one name can differ. Results show the values."""

    ACCENTS = "accents"
    LOOKALIKE = "look-alike characters"
    PUNCTUATION = "punctuation"
    PLURAL = "plural"
    ORDER = "word order"
    SMALL_WORDS = "small words"
    INITIAL = "middle initial"
    COMPANY = "company suffix"
    QUALIFIER = "qualifier"
    DETAILS = "personal details"
    ACRONYM = "acronym"
    TYPO = "typing slip"


class NameSimilarity(NamedTuple):
    """How two names differ, and the log-odds, from the names alone, that they mean the same."""

    reasons: tuple[NameDifference, ...]
    odds: float


type Costs = dict[NameDifference, float]


def compare_names(first: ParsedName, second: ParsedName, lexicon: Lexicon) -> NameSimilarity | None:
    """The likeliest way in which two names are the same name, or None if there is none."""
    if first.letters == second.letters:
        return _same_letters(first, second) if first.numbers == second.numbers else None
    if appearance(first.name) == appearance(second.name):
        return NameSimilarity((NameDifference.LOOKALIKE,), tuning.SAME_LETTERS)
    ways = []
    if (costs := _rewording_costs(first, second, lexicon)) is not None:
        ways.append(
            NameSimilarity(
                tuple(costs) or (NameDifference.PUNCTUATION,),
                tuning.SAME_WORDS - sum(costs.values()),
            )
        )
    plural = NameDifference.PLURAL in (costs or ())
    if not plural and (odds := typo_odds(first, second, lexicon)) is not None:
        ways.append(NameSimilarity((NameDifference.TYPO,), odds))
    for short, long in ((first, second), (second, first)):
        if (odds := _acronym_odds(short, long, lexicon)) is not None:
            ways.append(NameSimilarity((NameDifference.ACRONYM,), odds))
    return max(ways, key=lambda way: way.odds, default=None)


def confidence_of(odds: float) -> float:
    """Convert log-odds to a value from 0 to 1."""
    return 1 / (1 + exp(-odds))


def acronyms_of(name: ParsedName) -> set[str]:
    """The name's initials with and without its small words, or the acronym that it states."""
    if name.acronym:
        return {name.acronym}
    if name.inverted or len(name.core) < 2 or name.numbers:
        return set()
    spelt_out = (name.core, name.words[: len(name.words) - len(name.notes)])
    return {"".join(word[0] for word in words) for words in spelt_out}


def _same_letters(first: ParsedName, second: ParsedName) -> NameSimilarity:
    """Compare two names that differ only in accents or punctuation."""
    accents = accents_of(first.name), accents_of(second.name)
    reasons = (
        (NameDifference.PUNCTUATION,) if accents[0] == accents[1] else (NameDifference.ACCENTS,)
    )
    # Short words collide: "país" and "pais", "Plan E" and "Plane".
    risky = reasons == (NameDifference.ACCENTS,) or first.words != second.words
    if risky and len(first.letters) < tuning.SHORT_NAME_LETTERS:
        return NameSimilarity(reasons, tuning.SAME_LETTERS_IF_SHORT)
    return NameSimilarity(reasons, tuning.SAME_LETTERS)


def _rewording_costs(first: ParsedName, second: ParsedName, lexicon: Lexicon) -> Costs | None:
    """The cost of each difference between two names, or None if they cannot be the same."""
    costs = _main_word_costs(first, second, lexicon)
    if costs is None:
        return None
    for reason, one, other, cost in (
        (NameDifference.INITIAL, first.initials, second.initials, _initial_cost(first, second)),
        (
            NameDifference.SMALL_WORDS,
            first.joining,
            second.joining,
            _small_words_cost(first, second),
        ),
        (NameDifference.COMPANY, first.company, second.company, tuning.COMPANY_SUFFIX_COST),
    ):
        if one != other:
            if not _one_contains_other(one, other):
                return None
            costs[reason] = cost
    if first.notes != second.notes:
        if first.notes and second.notes and not _share_a_year(first, second):
            return None
        if first.inverted or second.inverted:
            costs[NameDifference.DETAILS] = tuning.PERSONAL_DETAILS_COST
        else:
            costs[NameDifference.QUALIFIER] = tuning.QUALIFIER_COST
    if first.acronym or second.acronym:
        costs[NameDifference.ACRONYM] = 0.0
    return costs


def _initial_cost(first: ParsedName, second: ParsedName) -> float:
    """The cost of a single letter that one name lacks. It is low if the names are a person's."""
    if first.inverted or second.inverted:
        return tuning.INITIAL_COST_IF_PERSON
    title_case = first.name.istitle() and second.name.istitle()
    return tuning.INITIAL_COST_IF_TITLE_CASE if title_case else tuning.INITIAL_COST


def _small_words_cost(first: ParsedName, second: ParsedName) -> float:
    """The cost of words such as "the" that one name lacks. Beside a single word they matter."""
    if len(first.core) > 1:
        return tuning.SMALL_WORDS_COST
    return tuning.SMALL_WORD_COST_IF_ONE_WORD * abs(len(first.joining) - len(second.joining))


def _main_word_costs(first: ParsedName, second: ParsedName, lexicon: Lexicon) -> Costs | None:
    """The costs of word order and plurals, or None if the main words differ in another way."""
    if len(first.core) != len(second.core):
        return None
    costs: Costs = {NameDifference.ORDER: 0.0} if first.inverted != second.inverted else {}
    one, other = list(first.core), list(second.core)
    if list(map(plural_key, one)) != list(map(plural_key, other)):
        if first.numbers != second.numbers or "v" in first.words or "vs" in first.words:
            return None
        one.sort(key=plural_key)
        other.sort(key=plural_key)
        costs[NameDifference.ORDER] = tuning.WORD_ORDER_COST
    for word, other_word in zip(one, other, strict=True):
        if word != other_word:
            if not lexicon.differ_in_number(word, other_word):
                return None
            costs[NameDifference.PLURAL] = (
                tuning.PLURAL_COST if len(one) > 1 else tuning.PLURAL_COST_IF_ONE_WORD
            )
    return costs


def _one_contains_other(one: Words, other: Words) -> bool:
    return Counter(one) <= Counter(other) or Counter(other) <= Counter(one)


def _share_a_year(first: ParsedName, second: ParsedName) -> bool:
    """Whether two people's dates have a year in common, as "(1991-2020)" and "(d 2020)" do."""
    years = [{word for word in name.notes if word.isdecimal()} for name in (first, second)]
    return first.inverted and second.inverted and bool(years[0] & years[1])


def _acronym_odds(short: ParsedName, long: ParsedName, lexicon: Lexicon) -> float | None:
    """The log-odds that `short` is the acronym of `long`, or None if it cannot be."""
    letters = short.letters
    if len(letters) > 8 or letters not in acronyms_of(long):
        return None
    if long.acronym:
        return tuning.STATED_ACRONYM
    if len(letters) < 4 and short.name.istitle() and "." not in short.name:
        return None
    # Any name with as many words could have these initials by chance.
    by_chance = lexicon.names_of_length[len(long.core)] / tuning.LIKELY_INITIALS ** len(letters)
    return min(-log(by_chance) - tuning.GUESSED_ACRONYM_COST, tuning.GUESSED_ACRONYM_MAX)
