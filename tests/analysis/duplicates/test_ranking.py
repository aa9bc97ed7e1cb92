import random

import pandas as pd
import pytest

from tagneo.analysis.duplicates.ranking import find_duplicates
from tagneo.matrices import Tagging


def found(articles, kind="names", distinct=(), published=None, headlines=None):
    tagging = Tagging.of(
        [filter(None, tags.split("|")) for tags in articles],
        title=headlines or [""] * len(articles),
        published=pd.to_datetime([None] * len(articles) if published is None else published),
    )
    return find_duplicates(tagging, kind, distinct)


def test_every_spelling_points_to_the_most_used():
    articles = ["Agrotóxicos|Saúde"] * 9 + ["agrotoxicos|Saúde"] * 3 + ["agrotoxico|Saúde"]
    table = found(articles)
    assert table["tags"].tolist() == [["Agrotóxicos", "agrotoxicos"], ["Agrotóxicos", "agrotoxico"]]
    assert table["articles"].tolist() == [[9, 3], [9, 1]]
    assert table["reason"].tolist() == ["accents", "plural"]


def test_neighbours_decide_a_doubtful_plural():
    rest = ["Windows|Microsoft|Software"] * 30 + ["Gardens|Homes"] * 30
    assert found([*rest, *["Window|Microsoft|Software"] * 2])["tags"].tolist() == [
        ["Windows", "Window"]
    ]
    assert found([*rest, *["Window|Gardens|Homes"] * 2]).empty


def test_names_that_share_an_article_are_two_people():
    apart = ["Bush, George W|Texas"] * 4 + ["Bush, George|Texas"] * 2
    assert len(found(apart)) == 1
    assert found([*apart, "Bush, George W|Bush, George"]).empty


def test_a_plain_name_is_not_merged_with_one_of_its_several_senses():
    articles = ["Mercury|Space"] * 9 + ["Mercury (Planet)|Space"] * 3 + ["Mercury (Element)|Fish"]
    assert found(articles + ["Fish|Food"] * 300).empty


@pytest.mark.parametrize(
    "friends", ["World War I|World War II", "Austria|Australia", "Euro 2020|Euro 2024"]
)
@pytest.mark.parametrize("kind", [None, "names", "cliques", "branches"])
def test_false_friends_are_never_proposed_however_they_are_used(friends, kind):
    one, other = friends.split("|")
    alike = [f"{tag}|News|{narrow}" for tag in (one, one, one, other) for narrow in "PQRPQR"]
    for articles in (alike, [friends] * 30):
        assert not any({one, other} <= set(tags) for tags in found(articles, kind)["tags"])


def test_a_ruling_silences_a_pair():
    articles = ["Pará"] * 3 + ["para"]
    assert len(found(articles)) == 1
    assert found(articles, distinct={frozenset({"pará", "para"})}).empty


def test_frozen_cliques():
    articles = ["Diana|Princess of Wales|Royals"] * 6 + ["Royals", "Ann|Bob", "Ann|Bob", "Cy|Di"]
    assert found(articles, "cliques")["tags"].tolist() == [
        ["Diana", "Princess of Wales"],
        ["Ann", "Bob"],
    ]
    assert found(articles, None)["together"].tolist() == [6]


def test_parallel_branches_divide_their_narrower_tags():
    kinds = ["Comedy", "Horror", "Westerns"]
    articles = [f"{head}|{kind}" for head in ["Film"] * 4 + ["Movies"] * 3 for kind in kinds]
    (row,) = found(articles, "branches").itertuples()
    assert row.tags == ["Film", "Movies"]
    assert "dividing 3 tags" in row.reason
    assert found([*articles, *["Film|Movies"] * 5], "branches").empty


def test_a_renamed_tag_is_found_by_its_handover():
    articles = ["Twitter|Musk|Web"] * 12 + ["X|Musk|Web"] * 10 + ["Musk|Cars", "Web|Law"] * 9
    days = pd.date_range("2023-01-01", periods=len(articles), freq="W")
    (row,) = found(articles, "branches", published=days).itertuples()
    assert row.tags == ["X", "Twitter"]
    assert "“X” took over in 2023-03" in row.reason


@pytest.mark.parametrize("articles", [[], [""], ["Art"], ["Art", "Sport"], ["!!!|()|,"]])
def test_nothing_to_find(articles):
    table = found(articles, None)
    assert table.empty
    assert list(table) == ["tags", "articles", "together", "confidence", "reason"]


def test_the_order_of_articles_does_not_matter():
    chance = random.Random(1)
    names = ["Café", "Cafe", "Cafés", "Economy", "Ecnoomy", "Tax", "Taxes", "Sport"]
    articles = ["|".join(chance.sample(names, 2)) for _ in range(20)]
    assert not found(articles, None).empty
    pd.testing.assert_frame_equal(found(articles, None), found(articles[::-1], None))


@pytest.mark.parametrize("name", ["U.S.", "A.I.", "U S A", "J. K.", "E.U"])
def test_a_tag_that_is_its_own_acronym_is_no_duplicate(name):
    assert found([f"{name}|Trade", "Trade|China"], kind=None).empty


@pytest.mark.parametrize(
    ("usual", "twin"),
    [
        ("ایران", "ايران"),
        ("کرد", "كرد"),
        ("Москва", "Мoсква"),
        ("NATO", "NАТО"),
        ("۱۴۰۲", "١٤٠٢"),
        ("مصر", "مـصـر"),
        ("コーヒー", "コ一ヒ一"),
        ("❤️", "❤"),
    ],
)
def test_names_that_look_the_same_are_proposed(usual, twin):
    table = found([f"{usual}|News|World"] * 6 + [f"{twin}|News|World"] * 2)
    assert table["tags"].tolist() == [[usual, twin]]


@pytest.mark.parametrize(
    ("rare", "common", "headline", "kept"),
    [
        ("índios", "indíos", "Índios ocupam fazenda", "índios"),
        ("colômbia", "colombia", "Paz na Colômbia", "colômbia"),
        ("agroecologia", "agroecolgoia", "Feira de agroecologia", "agroecologia"),
        ("para", "pará", "Marcha para o Pará, para lutar, para vencer", "pará"),
        ("colômbia", "colombia", "Nada a ver", "colombia"),
    ],
)
def test_the_spelling_of_the_headlines_is_kept(rare, common, headline, kept):
    articles = [f"{rare}|Terra|Luta"] * 3 + [f"{common}|Terra|Luta"] * 9
    table = found(articles, headlines=[headline] * len(articles))
    assert [tags[0] for tags in table["tags"]] == [kept]


def test_of_two_spellings_in_turn_the_one_still_in_use_is_kept():
    articles = ["E-mail|Internet"] * 9 + ["Email|Internet"] * 4
    table = found(articles, published=["2019-01-01"] * 9 + ["2024-03-01"] * 4)
    assert table["tags"].tolist() == [["Email", "E-mail"]]
    assert "“Email” took over in 2024-03" in table["reason"][0]


def test_a_portal_that_makes_no_slips_gets_no_doubtful_ones():
    pairs = ["Autism|Health"] * 8 + ["Mutism|Health", "Parliament|Law", "Parliament|Law"]
    pairs += ["Law|Courts"] * 60
    words = [f"{letter}ight" for letter in "bdfhlmnrstw"]
    headlines = ["autism " + " ".join(words)]

    def slips(articles):
        return found(articles, headlines=headlines * len(articles))["tags"].tolist()

    assert slips(pairs) == [["Autism", "Mutism"]]
    assert slips(pairs + words) == []
    assert slips([*pairs, *words, "Parlaiment|Law"])[0] == ["Parliament", "Parlaiment"]


def test_the_more_used_tag_is_no_slip_for_being_absent_from_headlines():
    articles = ["Silicon", *["Silicone"] * 9]
    assert found(articles, headlines=["Silicon Valley"] * 10).empty
