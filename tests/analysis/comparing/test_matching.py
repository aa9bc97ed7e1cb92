import numpy as np
import pytest

from tagneo.analysis.comparing.doubts import TagSenses
from tagneo.analysis.comparing.matching import Matching
from tagneo.analysis.comparing.synonyms import synonyms
from tagneo.analysis.comparing.tag_vectors import TagVectors
from tagneo.analysis.comparing.translation import translations
from tagneo.matrices import Tagging
from tagneo.services.meaning import encode_by_words


def network(*articles):
    return Tagging.of(tags.split("|") for tags in articles).network


def pairs(matching, status="accepted"):
    table = matching.table()
    return {(row.tag, row.other) for row in table[table["status"] == status].itertuples()}


def test_equal_names_then_forms():
    first = network("Art|Donald Trump|Donald Trump Jr|Mars|World War I")
    second = network("ART|Trump, Donald J|Trump, Donald J Jr|Mars (Planet)|World War II")
    assert pairs(Matching(first, second)) == {
        ("Art", "ART"),
        ("Donald Trump", "Trump, Donald J"),
        ("Donald Trump Jr", "Trump, Donald J Jr"),
        ("Mars", "Mars (Planet)"),
    }
    assert pairs(Matching(second, first)) == {pair[::-1] for pair in pairs(Matching(first, second))}


def test_doubtful_pairs_are_only_proposed():
    first = network("Mercury", "Joe Biden", "Organised crime", "NATO")
    second = network(
        "Mercury (Planet)|Mercury (Element)|Biden, Joseph R Jr",
        "Organized Crime|North Atlantic Treaty Organization",
    )
    matching = Matching(first, second)
    assert pairs(matching) == set()
    assert len(pairs(matching, "proposed")) == 5


def test_matched_neighbours_choose_between_senses():
    first = network(*["Mercury|Space|Sun"] * 9, *["Fish|Food"] * 9)
    second = network(*["Mercury (Planet)|Space|Sun"] * 9, *["Mercury (Element)|Fish|Food"] * 9)
    matching = Matching(first, second)
    assert ("Mercury", "Mercury (Planet)") in pairs(matching)
    assert pairs(matching, "proposed") == set()


def test_rulings_overrule_names():
    first, second = network("Football|Golf"), network("Football|Soccer|Golf")
    matching = Matching(
        first, second, [("football", "soccer"), ("gone", "golf")], {("golf", "golf")}
    )
    assert pairs(matching) == {("Football", "Soccer")}


def test_an_empty_portal_matches_nothing():
    assert matched(network(), network("Art"), encode_by_words).table().empty


def test_translations_are_mutual_and_keep_their_numbers():
    angles = {"wasser": 0, "water": 0.05, "meer": 0.6, "weltkrieg i": 2, "world war ii": 2.01}

    def encode(names):
        turns = np.array([angles[name.lower()] for name in names])
        return np.column_stack([np.cos(turns), np.sin(turns)])

    first, second = network("Wasser|Meer|Weltkrieg I"), network("Water|World War II")
    matching = Matching(first, second)
    vectors = TagVectors.of(first, encode), TagVectors.of(second, encode)
    matching.add_candidates(translations(*vectors, *matching.unmatched()))
    assert matching.table()[["tag", "other", "status", "reason"]].to_numpy().tolist() == [
        ["Wasser", "Water", "accepted", "translation"]
    ]


def matched(first, second, encode):
    vectors = TagVectors.of(first, encode), TagVectors.of(second, encode)
    return Matching(first, second, vectors=vectors, synonyms=synonyms(*vectors))


@pytest.mark.parametrize(
    ("spoken", "indexed"),
    [
        ("joe biden", "Biden, Joseph R Jr"),
        ("Joe Biden", "Joseph Biden"),
        ("Chuck Schumer", "Schumer, Charles E"),
        ("Bill de Blasio", "de Blasio, William"),
        ("Hillary Clinton", "Clinton, Hillary Rodham"),
        ("Robert Mueller", "Mueller, Robert S III"),
        ("JD Vance", "Vance, James David"),
        ("J.K. Rowling", "Rowling, Joanne K"),
    ],
)
def test_forms_of_a_persons_name_are_accepted_in_the_same_company(spoken, indexed):
    others = ["Fish|Food"] * 9
    first = network(*[f"{spoken}|Senate|Elections"] * 9, *others)
    second = network(*[f"{indexed}|Senate|Elections"] * 9, *others)
    assert (spoken, indexed) in pairs(Matching(first, second))


@pytest.mark.parametrize(
    ("spoken", "indexed"),
    [
        ("Jill Biden", "Biden, Joseph R Jr"),
        ("John Biden", "Biden, Joseph R Jr"),
        ("Robert Kennedy Jr", "Kennedy, Robert F"),
        ("George H Bush", "Bush, George W"),
    ],
)
def test_relatives_are_not_even_proposed(spoken, indexed):
    assert Matching(network(spoken), network(indexed)).table().empty


def test_the_much_used_of_two_relatives_is_meant():
    others = ["Fish|Food"] * 40
    first = network(*["Joe Biden|Senate"] * 40, *others)
    second = network(*["Biden, Joseph R Jr|Senate"] * 40, "Biden, Joseph R III|Senate", *others)
    assert ("Joe Biden", "Biden, Joseph R Jr") in pairs(Matching(first, second))


def test_an_equal_name_in_other_company_is_only_proposed():
    shared = ["Golf|Tennis|Rugby|Cricket", "Film|Opera|Ballet|Jazz", "Oil|Gas|Coal|Wind"] * 12
    first = network(*shared, *["Georgia|Russia|Tbilisi|Caucasus"] * 12)
    second = network(*shared, *["Georgia|Atlanta|Senate|Peaches"] * 12)
    matching = matched(first, second, encode_by_words)
    assert pairs(matching, "proposed") == {("Georgia", "Georgia")}
    assert len(pairs(matching)) == 12


def test_synonyms_are_found_and_related_names_are_not(english_model):
    rows = [
        ("Film", "Movies", "Actors|Oscars"),
        ("Climate crisis", "Global Warming", "Emissions|Drought"),
        ("Books", "Books and Literature", "Poetry|Libraries"),
        ("FBI", "Federal Bureau of Investigation", "Police|Espionage"),
        ("Royal Navy", "United States Air Force", "War|Weapons"),
        ("Euro 2020", "Euro 2024", "Football|Stadiums"),
    ]
    first, second = (network(*[f"{row[side]}|{row[2]}" for row in rows] * 9) for side in (0, 1))
    accepted = pairs(matched(first, second, english_model.encode_names))
    assert {pair for pair in accepted if pair[0] != pair[1]} == {row[:2] for row in rows[:4]}


@pytest.mark.parametrize(
    ("name", "kind", "topic", "top", "confidence", "doubt"),
    [
        ("Prom Nights", "subject", 1, 0, 0.9, None),
        ("Prom Nights", "subject", 2, 0, 0.9, "other topic"),
        ("Prom Nights", "event", 1, 1, 0.0, None),
        ("Nights, Prom", "event", 1, 1, 0.0, "other kind"),
        ("Prom Nights", "subject", 1, 1, 0.9, "other company"),
        ("Prom Nights", "subject", 1, 1, 0.6, None),
    ],
)
def test_a_pair_whose_senses_disagree_is_only_proposed(name, kind, topic, top, confidence, doubt):
    sides = network("Prom Nights"), network(name)
    senses = (
        TagSenses(["subject"], [1], [0], [0.6]),
        TagSenses([kind], [topic], [top], [confidence]),
    )
    vectors = tuple(TagVectors.of(side, encode_by_words) for side in sides)
    (row,) = Matching(*sides, vectors=vectors, senses=senses).table().itertuples()
    assert row.status == ("proposed" if doubt else "accepted")
    assert doubt is None or row.reason.endswith(doubt)
