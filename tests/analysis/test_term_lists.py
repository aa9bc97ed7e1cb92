import random

import pytest

from tagneo.analysis.article_index.terms import stems_of, with_pairs
from tagneo.analysis.term_lists import TermLists

TOKENS = ["door", "Door-handles", "Tesla’s", "?!", "西九故宮", "a", "a-a", "\u00a0", "2026"]


def lists_of(found):
    ends = zip(found.starts[:-1], found.starts[1:], strict=True)
    return [[found.terms[number] for number in found.numbers[start:end]] for start, end in ends]


@pytest.mark.parametrize("seed", range(20))
def test_many_texts_give_what_each_gives_alone(seed):
    chance = random.Random(seed)
    texts = [" ".join(chance.choices(TOKENS, k=chance.randrange(5))) for _ in range(seed)]
    expected = list(map(stems_of, texts))
    stems = TermLists.of_texts(texts, stems_of)

    assert stems.matrix().toarray().tolist() == [
        [int(term in each) for term in stems.terms] for each in expected
    ]
    assert lists_of(stems) == expected
    assert lists_of(stems.pairs()) == [with_pairs(each)[len(each) :] for each in expected]
