import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

from tagneo import Article
from tagneo.errors import NotFoundError, TooLittleDataError, UsageError
from tagneo.model import Decision, DecisionKind
from tagneo.store.portal_decisions import decide
from tests.walking import PAPER, archives, graph_of, model_in_networkx, themed_articles


def probabilities(table):
    return dict(zip(table["tag"], table["probability"], strict=True))


def test_the_worked_example(make_portal):
    portal = make_portal(PAPER)
    assert probabilities(portal.next("souto moura")) == pytest.approx(
        dict.fromkeys(["Arquitectura", "Cultura", "Paula Rego"], 1 / 3)
    )
    exogenous = portal.next("Souto Moura", model="exogenous")
    assert exogenous["tag"].tolist() == ["Casa das Historias", "Arte", "Exposição", "França"]
    assert exogenous["probability"].tolist() == pytest.approx([3 / 9, 2 / 9, 2 / 9, 2 / 9])
    assert exogenous["via"][:2].tolist() == [
        ["Arquitectura", "Cultura", "Paula Rego"],
        ["Cultura", "Paula Rego"],
    ]
    assert portal.next("Cultura", model="exogenous").empty


@settings(max_examples=6)
@given(articles=archives)
def test_cypher_and_the_matrices_equal_networkx(make_portal, articles):
    portal = make_portal([*articles, ["a", "b", "c"], ["c", "d"]])
    decide(portal.store, [Decision(DecisionKind.SECTION, "b")])
    articles = [*articles, ["a", "b", "c"], ["c", "d"]]
    weighted, binary = (graph_of(articles, binary=form, without="b") for form in (False, True))
    for model in ("endogenous", "exogenous"):
        everything = portal.next_for_all(model, top=99)
        for source in weighted:
            rows = everything[everything["source"] == source]
            assert probabilities(rows) == pytest.approx(model_in_networkx(weighted, source, model))
        asked = portal.next("a", model=model, order="distinctive")
        assert asked["tag"].tolist() == everything["tag"][everything["source"] == "a"].tolist()
        assert probabilities(asked) == pytest.approx(model_in_networkx(weighted, "a", model))
        assert probabilities(portal.next("d", model=model, binary=True)) == pytest.approx(
            model_in_networkx(binary, "d", model)
        )
    assert probabilities(portal.next("a", literal=True)) == pytest.approx(
        model_in_networkx(weighted, "a", "exogenous", literal=True)
    )


def test_a_drafts_tags_weigh_alike_and_are_no_targets(make_portal):
    portal = make_portal(["a|b", "a|c", "a|c", "a|d", "b|e", "c|f", "e|d", "a|News"])
    decide(portal.store, [Decision(DecisionKind.SECTION, "News")])
    assert probabilities(portal.next("a", "b", "News")) == pytest.approx(
        {"e": 1 / 2, "c": 1 / 3, "d": 1 / 6}
    )
    assert probabilities(portal.next("a", "b", model="exogenous")) == {"f": 1}
    with pytest.raises(UsageError, match="section tag"):
        portal.next("News")


def test_questions_that_cannot_be_answered(make_portal):
    portal = make_portal(["Alone"])
    assert portal.next("Alone").empty
    assert portal.next_for_all().empty
    assert portal.endogeneity().empty
    with pytest.raises(NotFoundError, match="Alone"):
        portal.next("Alome")
    with pytest.raises(TooLittleDataError, match=r"visits\.import_"):
        portal.next("Alone", model="blended")
    with pytest.raises(TooLittleDataError, match="date"):
        portal.article_endogeneity()
    with pytest.raises(UsageError, match="exogenous"):
        portal.next("Alone", model="psychic")


def test_visits_make_the_blend_the_default_and_keep_it_current(make_portal):
    def import_moves(second, visitors):
        views = [
            (f"v{n}", f"2026-01-01T10:0{step}", article)
            for n in visitors
            for step, article in enumerate(("1", second))
        ]
        portal.visits.import_(pd.DataFrame(views, columns=["visitor", "time", "article"]))

    portal = make_portal(["a|b", "c|d", "e|f", "b|c"])
    import_moves("3", range(50))
    blended = portal.next("a")
    assert (blended.attrs["model"], blended["tag"][0]) == ("blended", "e")
    assert blended["probability"].sum() == pytest.approx(1)
    assert len(blended) == 5
    everything = portal.next_for_all(top=9)
    assert probabilities(everything[everything["source"] == "a"]) == pytest.approx(
        probabilities(blended)
    )
    import_moves("2", range(50, 300))
    assert portal.next("a")["tag"][0] == "c"


def test_recent_days_count_back_from_the_newest_article(make_portal):
    days = np.datetime64("2020-01-01") + np.arange(60).astype("timedelta64[D]")
    articles = [
        Article(str(n), tuple(tags), str(days[n])) for n, tags in enumerate(themed_articles(2))
    ]
    portal = make_portal([*articles, Article("typo", ("x",), "2999-01-01")])
    assert sorted(map(int, portal.article_endogeneity(3)["id"])) == [57, 58, 59]
    assert set(portal.endogeneity(days=30)["theme"]) == {"t1"}
