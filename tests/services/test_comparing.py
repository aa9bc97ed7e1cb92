import pandas as pd
import pytest

from tagneo import Article
from tagneo.errors import InputError, TooLittleDataError
from tagneo.model import DecisionKind
from tagneo.services.comparing import refused_matches
from tagneo.services.comparison_sources import PortalSource
from tagneo.store.matches import read_matches, write_matches
from tagneo.store.portal_decisions import current_decisions

LINKS = [("Sport", "Golf"), ("Sport", "Tennis"), ("Arts", "Film"), ("Arts", "Opera")]


def marked(*rows):
    return pd.DataFrame(rows, columns=["same", "tag", "other"])


def stored(first, second):
    return {match[:2] for match in read_matches(first.store, second.store)}


def test_accepted_pairs_are_stored_once_and_rulings_hold_in_both_directions(database, make_portal):
    first = make_portal(["Donald Trump|Football", "Joe Biden"])
    second = make_portal(["Trump, Donald J|Football|Soccer", "Biden, Joseph R Jr"])
    assert database.match(first, second)["status"].tolist() == ["proposed", "accepted", "accepted"]
    database.match(second.name, first.name)
    assert len(read_matches(first.store, second.store)) == 2

    database.apply_matches(first, second, marked(("yes", "Football", "Soccer")))
    assert stored(first, second) == {("donald trump", "trump, donald j"), ("football", "soccer")}
    database.apply_matches(
        second, first, marked(("no", "Soccer", "Football"), ("no", "Football", "Football"))
    )
    assert current_decisions(first.store, DecisionKind.MATCH) == []
    assert "Football" not in set(database.match(first, second)["tag"])
    refused = refused_matches(database.connection, first.store, second.store)
    assert (refused["tag"], refused["other"]) == (["Football"] * 2, ["Football", "Soccer"])
    with pytest.raises(InputError, match="a tag has one match"):
        database.apply_matches(
            first, second, marked(("y", "Football", "Soccer"), ("y", "Football", "Football"))
        )


def test_rulings_follow_merges_and_translations_carry_over(database, make_portal):
    first, second = (
        make_portal(["Kino|Wasser", "Lichtspiel"]),
        make_portal(["Film|Water", "Movies"]),
    )
    database.apply_matches(first, second, marked(("yes", "Lichtspiel", "Movies")))
    write_matches(first.store, second.store, [("wasser", "water", "translation", 0.9)])
    first.merge("Lichtspiel", into="Kino")
    second.merge("Movies", into="Film")
    database.match(first, second)
    assert stored(first, second) == {("kino", "film"), ("wasser", "water")}


def test_portals_and_a_taxonomy_compared(database, make_portal, tmp_path):
    articles = [list(link) for link in LINKS] * 12
    first, second, stranger = (
        make_portal(articles),
        make_portal(articles),
        make_portal(["Cats|Dogs"]),
    )
    path = tmp_path / "topics.csv"
    pd.DataFrame(LINKS, columns=["parent", "child"]).to_csv(path, index=False)

    comparison = database.compare(first, second.name, str(path), stranger)
    assert [(pair.matched_tags, pair.nmi, pair.lmi) for pair in comparison.pairs] == [(6, 1, 1)] * 3
    assert comparison.matrix("lmi")[first.name].fillna(-1).tolist() == [1, 1, 1, -1]
    with pytest.raises(TooLittleDataError, match="share 0 tags"):
        database.compare(first, stranger)

    database.apply_matches(path, first, marked(("no", "Golf", "Golf")))
    assert database.compare(first, path).pairs[0].matched_tags == 5


def test_compare_says_when_the_dates_do_not_overlap(database, make_portal):
    first, second = (
        make_portal(Article(str(n), link, published=day) for n, link in enumerate(LINKS * 12))
        for day in ("2020-01-01", "2024-01-01")
    )
    assert any("do not overlap" in str(note) for note in database.compare(first, second).notes)


def test_workflow_tags_are_no_topics(make_portal):
    portal = make_portal(["Sport|Golf|internal-essential", "Sport|Tennis|internal-essential"])
    assert "internal-essential" in PortalSource(portal.store).hierarchy.formats


@pytest.mark.usefixtures("english_model")
def test_one_name_for_two_sports_is_only_proposed(database, make_portal):
    first, second = make_portal(["Football|Premier League"] * 5), make_portal(["Football|NFL"] * 5)
    found = database.match(first, second).set_index("tag").loc["Football"]
    assert (found["status"], found["reason"]) == ("proposed", "same name, other topic")
