"""The default method, on small archives that each show one habit of tagging."""

import networkx as nx
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagneo.analysis.hierarchy.building import build
from tagneo.analysis.hierarchy.naming import NameIndex, stem_name
from tagneo.analysis.hierarchy.settings import Method, Settings
from tagneo.analysis.meaning.choices import Kind
from tagneo.analysis.meaning.knowledge import Given
from tagneo.matrices import Tagging
from tagneo.names import key_of
from tagneo.services.meaning import knowledge_from


def group(count, tags, section="", title="", days=range(360)):
    """Articles with the same tags, spread evenly over the days."""
    return [(tags.split("|"), section, title, days[i * len(days) // count]) for i in range(count)]


def tagging_of(articles):
    tags, sections, titles, days = zip(*articles, strict=True) if articles else [()] * 4
    published = pd.to_datetime(list(days), unit="D")
    return Tagging.of(tags, section=list(sections), title=list(titles), published=published)


def draft_of(articles, settings=None, sections=(), kinds=None):
    tagging = tagging_of(articles)
    given = Given({key_of(name): Kind(kind) for name, kind in (kinds or {}).items()})
    settings = settings or Settings()
    knowledge = knowledge_from(tagging, given) if settings.method == Method.PATHS else None
    return build(tagging, settings, sections, knowledge)[0]


def links_of(*groups, **known):
    background = group(300, "Filler", title="something else happened today")
    return draft_of(sum(groups, background), **known).links()


def test_levels_are_found():
    assert links_of(
        group(20, "Sport|Football|Arsenal"),
        group(20, "Sport|Football|Chelsea"),
        group(20, "Sport|Golf"),
    ) == {
        ("Sport", "Football"),
        ("Football", "Arsenal"),
        ("Football", "Chelsea"),
        ("Sport", "Golf"),
    }


def test_names_that_mean_nothing_are_placed_by_their_articles():
    assert links_of(group(20, "t1|t2|t3"), group(20, "t1|t2|t4"), group(20, "t1|t5")) == {
        *[("t1", "t2"), ("t2", "t3"), ("t2", "t4"), ("t1", "t5")]
    }


def test_a_standard_topic_joins_tags_that_share_no_article():
    draft = draft_of(group(30, "Sport") + group(40, "Cricket") + group(40, "Pasta"))
    assert draft.links() == {("Sport", "Cricket")}
    assert draft.candidates["reason"][0] == "meaning"


def test_min_pair_leaves_out_the_tags_that_it_leaves_unpaired():
    articles = group(30, "Sport|Golf") + group(30, "Sport") + group(2, "Sport|Cricket")
    assert draft_of(articles).links() == {("Sport", "Golf"), ("Sport", "Cricket")}
    assert draft_of(articles, Settings(min_pair=3)).links() == {("Sport", "Golf")}


def test_a_section_is_not_taken_for_a_plural_that_is_used_elsewhere():
    found = links_of(
        group(6, "Wells", "science"), group(20, "One", "Well"), group(20, "Two", "Well")
    )
    assert found == set()


def test_a_section_is_not_taken_for_a_body_whose_name_begins_like_it():
    body = group(1, "Health and Mental Hygiene Department (NYC)", "health")
    assert links_of(body, group(20, "One", "health"), group(20, "Two", "health")) == set()


def test_one_shared_article_is_no_evidence():
    assert links_of(group(1, "Zebras|Ann"), group(1, "Art|Bob"), group(30, "Art")) == set()


@pytest.mark.parametrize(
    ("section", "tag"),
    [
        ("lifeandstyle", "Life & style"),
        ("world", "World news"),
        ("Books", "Books and Literature"),
        ("educação", "Educacao"),
    ],
)
def test_a_section_stands_for_the_tag_that_is_named_after_it(section, tag):
    found = links_of(group(2, tag, section), group(20, "One", section), group(20, "Two", section))
    assert found == {(tag, "One"), (tag, "Two")}


def test_a_rare_general_tag_heads_the_tags_that_are_named_after_it():
    found = links_of(
        group(1, "Music|Folk music"),
        group(1, "Music|Dance music"),
        group(30, "Folk music"),
        group(30, "Dance music"),
        group(10, "Dance music|Techno"),
    )
    assert found == {("Music", "Folk music"), ("Music", "Dance music"), ("Dance music", "Techno")}


@pytest.mark.parametrize(
    ("name", "other", "head"),
    [
        ("Drama films", "Film", True),
        ("violência-no-campo", "Violência", True),
        ("violência-no-campo", "campo", False),
        ("Football (College)", "Football", True),
        ("Elections, Senate", "Elections", True),
        ("Columbus, Ohio", "Ohio", False),
        ("Sex Crimes", "Crime and Criminals", True),
        ("Australian politics", "Australia news", False),
        ("古典音楽", "音楽", True),
        ("Art and design", "Art", None),
        ("Comedy (Stage)", "Comedy (Film)", None),
        ("Transport", "Sport", None),
    ],
)
def test_what_a_name_says(name, other, head):
    assert dict(NameIndex([stem_name(other)]).within(stem_name(name))).get(0) is head


def test_the_commonest_spelling_heads_the_others():
    assert links_of(group(9, "Land reform"), group(3, "land-reform")) == {
        ("Land reform", "land-reform")
    }


@pytest.mark.parametrize(
    ("europe", "russia", "ukraine"),
    [
        ("Europe", "Russia", "Ukraine"),
        ("Europa", "Rússia", "Ucrânia"),
        ("Европа", "Россия", "Украина"),
    ],
)
def test_countries_go_under_their_region_and_not_each_other(europe, russia, ukraine):
    found = links_of(group(40, f"{russia}|{ukraine}"), group(40, russia), group(20, europe))
    assert found == {(europe, russia), (europe, ukraine)}


def test_a_country_follows_its_neighbours():
    neighbours = [group(15, f"Asia Pacific|{name}") for name in ("China", "Japan", "New Zealand")]
    assert ("Asia Pacific", "Australia news") in links_of(*neighbours, group(50, "Australia news"))


def test_georgia_the_state_stays_out_of_asia():
    found = links_of(group(9, "Asia|China"), group(9, "Asia|Japan"), group(9, "Georgia"))
    assert found == {("Asia", "China"), ("Asia", "Japan")}


@pytest.mark.parametrize(
    ("name", "title", "people"),
    [
        ("Lovelace, Ada K", "", {}),
        ("Ada Lovelace", "Minister says Lovelace will raise them again", {}),
        ("Ada", "", {"Ada": "person"}),
    ],
)
def test_a_person_heads_no_subject(name, title, people):
    def found(name, **known):
        groups = group(30, f"{name}|Tariffs", title=title), group(30, name, title=title)
        return links_of(*groups, **known)

    assert found("Trade") == {("Trade", "Tariffs")}
    assert (name, "Tariffs") not in found(name, kinds=people)


def test_a_general_subject_is_nowhere_below_a_place():
    found = links_of(
        group(20, "France|Acme|Cycling"),
        group(40, "France|Acme"),
        group(80, "France"),
        group(9, "Spain"),
        kinds={"Acme": "organisation"},
    )
    assert found == {("France", "Acme")}


@pytest.mark.parametrize(
    ("community", "kind", "harmless", "trouble"),
    [
        ("Sudan", "place", "Sudan music", "Sudan civil war"),
        ("Roma", "group", "Roma music", "Roma poverty"),
    ],
)
def test_a_country_or_a_group_does_not_head_its_troubles(community, kind, harmless, trouble):
    groups = [group(20, f"{community}|{name}") for name in (harmless, trouble)]
    kinds = {community: kind, harmless: "subject", trouble: "subject"}
    found = links_of(*groups, group(30, community), group(9, "Spain"), kinds=kinds)
    assert found == {(community, harmless)}


def test_rival_parties_are_siblings():
    found = links_of(
        group(40, "Politics|Blues|Reds"),
        group(90, "Politics|Reds"),
        group(2, "Politics|Blues"),
        group(200, "Politics"),
        kinds={"Blues": "organisation", "Reds": "organisation"},
    )
    assert found == {("Politics", "Blues"), ("Politics", "Reds")}


def test_a_tag_of_one_country_is_not_under_that_of_another():
    found = links_of(group(20, "Kenya holidays|Morocco holidays"), group(60, "Morocco holidays"))
    assert found == set()


def test_a_bundle_of_synonyms_makes_no_chain():
    names = ["b1", "b2", "b3", "b4"]
    bundles = [group(2, "|".join(names[:size])) for size in (1, 2, 3)]
    found = links_of(group(60, "|".join(names)), *bundles)
    assert {parent for parent, _ in found} <= {"b1"}


@pytest.mark.usefixtures("english_model")
def test_the_model_places_tags_by_what_they_mean():
    groups = [group(30, name) for name in ("Athletics and Sports", "Medicine and Health")]
    found = links_of(*groups, group(20, "Ice Hockey"), group(20, "Kidney Diseases"))
    assert found == {
        ("Athletics and Sports", "Ice Hockey"),
        ("Medicine and Health", "Kidney Diseases"),
    }


@pytest.mark.usefixtures("english_model")
def test_the_media_are_no_arts_unless_their_articles_say_so():
    groups = group(60, "Arts"), group(20, "Theatre"), group(20, "Newspapers")
    assert links_of(*groups) == {("Arts", "Theatre")}
    assert ("Arts", "Newspapers") in links_of(group(60, "Arts"), group(20, "Arts|Newspapers"))


def test_a_declared_section_goes_only_under_a_section():
    groups = group(20, "Politics|Opinion"), group(80, "Politics|Tax"), group(40, "Politics|Votes")
    assert ("Politics", "Opinion") in links_of(*groups)
    assert ("Politics", "Opinion") not in links_of(*groups, sections=["opinion"])


NAMES = ["Europe", "France", "Spain", "Paris", "Art", "Modern art", "art!", "Doe, Jo", "(x)", "&"]
archives = st.lists(
    st.tuples(
        st.lists(st.sampled_from(NAMES), max_size=4),
        st.sampled_from(["", "art", "europe", "?"]),
        st.sampled_from(["", "A headline about nothing"]),
        st.sampled_from([None, 1, 50]),
    ),
    max_size=25,
)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", Method)
@given(archives, st.integers(1, 2), st.booleans())
def test_every_method_gives_a_forest_whatever_the_row_order(method, articles, min_pair, cliques):
    settings = Settings(method, min_pair, cliques)
    draft = draft_of(articles, settings)
    assert nx.is_directed_acyclic_graph(nx.DiGraph(list(draft.links())))
    assert draft.links() == draft_of(articles[::-1], settings).links()
    assert draft.candidates["confidence"].between(0, 1).all()
    first = draft.candidates.drop_duplicates("child").set_index("child")["parent"]
    assert all(first[tag] == parent for tag, parent in enumerate(draft.parents) if parent >= 0)
