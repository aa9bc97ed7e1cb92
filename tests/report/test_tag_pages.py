import random

import pandas as pd
import pytest

from tagneo.report.content import HierarchyContent, VisitsContent
from tagneo.report.embedding import size_in_page
from tagneo.report.tag_pages import tag_pages
from tests.report.portals import content


def hierarchy(*links):
    table = pd.DataFrame(links, columns=["parent", "child", "confidence"])
    return HierarchyContent(table, outline=None, shape=None, settings=None, stale=False)


def test_a_page_worked_by_hand():
    portal = content(
        [["Art", "Paris"], ["Art", "Paris", "Rome"], ["Art"]],
        published=["2025-01-03", "2025-01-01", None],
        url=["https://news.example/0", "javascript:alert(1)", ""],
        hierarchy=hierarchy(("Art", "Paris", 0.75)),
        next_tags=pd.DataFrame({"source": ["Paris"], "tag": "Rome", "probability": 1 / 3}),
    )
    pages = tag_pages(portal, room=10_000)
    assert {field: values[1] for field, values in pages.columns.items()} == {
        "name": "Paris",
        "articles": 2,
        "degree": 2,
        "parent": 0,
        "confidence": 75,
        "neighbours": [0, 2, 2, 1],
        "history": [0, 1, 2, 1],
        "next": [2, 333],
        "recent": [0, 1],
    }
    assert [pages.articles[number] for number in pages.columns["recent"][0]] == [
        ["2025-01-03", "Title of a0", "https://news.example/0"],
        ["2025-01-01", "Title of a1", ""],
        ["", "Title of a2", ""],
    ]


@pytest.mark.parametrize("name", ["t{}", "<" * 100 + "語{}"], ids=["short names", "long names"])
def test_in_little_room_the_most_used_tags_and_their_ancestors_stay(name):
    chance = random.Random(0)
    articles = [[name.format(int(2000 ** chance.random())) for _ in range(4)] for _ in range(2000)]
    portal = content([*articles, ["Top"]], hierarchy=hierarchy(("Top", name.format(1), 1.0)))
    pages = tag_pages(portal, room=30_000)
    assert 15_000 < size_in_page(pages) < 30_500
    assert len(pages) < len(portal.tagging)
    common = portal.tagging.names[portal.tagging.articles > pages.fewest_articles]
    assert {*common, "Top"} <= set(pages.columns["name"])
    assert pages.columns["recent"][0]


def test_a_rare_tag_that_the_page_shows_gets_its_page_before_common_ones():
    portal = content([[f"Common {number % 500}"] for number in range(1000)] + [["Rare"]])
    assert "Rare" not in tag_pages(portal, room=2_000).columns["name"]
    assert "Rare" in tag_pages(portal, room=2_000, first={"Rare"}).columns["name"]


def test_a_merged_name_leads_to_the_tag_that_absorbed_it():
    portal = content([["Art"], ["Art", "Rome"]], merged={"Roma": "rome", "Old": "gone"})
    assert tag_pages(portal, room=10_000).merged == [("Roma", 1)]


def test_few_views_give_no_share_and_their_next_tags_come_from_tagging():
    def steps(*rows):
        return pd.DataFrame(rows, columns=["source", "tag", "probability"])

    figures = {"views": [900, 900, 2], "share_followed": [0.5, 0.01, 1.0]}
    audience = pd.DataFrame(figures, index=["a", "b", "c"])
    visits = VisitsContent(None, None, audience, steps(("A", "D", 0.9)), None, None)
    guessed = steps(("A", "B", 0.3), ("B", "C", 0.3))
    portal = content([["A", "B", "C", "D"]], visits=visits, next_tags=guessed)
    columns = tag_pages(portal, room=10_000).columns
    assert columns["next"] == [[3, 900], [2, 300], [], []]
    assert columns["followed"] == [50, 1, None, None]
    assert columns["observed"] == [1, 0, 0, 0]


def test_a_link_without_a_confidence_is_not_given_zero():
    portal = content([["Art", "Paris"], ["Art"]], hierarchy=hierarchy(("Art", "Paris", None)))
    assert tag_pages(portal, room=10_000).columns["confidence"] == [None, None]
