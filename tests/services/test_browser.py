"""The saved queries, by themselves and in the real Neo4j Browser."""

import re
from urllib.parse import urlsplit

import pandas as pd
import pytest
from playwright.sync_api import expect

from tagneo.services.browser import SAVED

ARTICLES = ["Art|Paris|News", "Art|Paris|News", "Art|Rome|News", "Paris|Metro", "Rome|Pasta", "Art"]
DROP = """bytes => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([new Uint8Array(bytes)], "queries.zip"));
    return dropped;
}"""


def names(path):
    return [tag["name"] for tag in path[::2]]


def test_every_saved_query_answers(database, make_portal):
    portal, rival = make_portal(ARTICLES), make_portal(["art|Paris"])
    portal.sections.add("News")
    portal.hierarchy.pin("Rome", "Art")
    portal.hierarchy.build()
    database.match(portal.name, rival.name)
    tags = {"tag": "Art", "other": "Pasta"}

    neighbourhood, one_hop, two_hops, branch, paths, matches, articles, pagerank = (
        database.cypher(file.read_text(), tags, portal=portal.name)
        for file in sorted(SAVED.glob("*.cypher"))
    )

    assert [tag["name"] for tag in neighbourhood["neighbour"]] == ["News", "Paris", "Rome"]
    assert one_hop.to_numpy().tolist() == [["Paris", 2 / 3], ["Rome", 1 / 3]]
    assert two_hops.to_numpy().tolist() == [["Metro", 2 / 3], ["Pasta", 1 / 3]]
    assert ["Art", "Rome"] in map(names, branch["paths"][0])
    assert list(map(names, paths["path"])) == [["Art", "Rome", "Pasta"]]
    assert matches["their_tag"].tolist() == ["art", "Paris"]
    assert {path[0]["id"] for path in articles["path"]} == {"1", "2", "3", "6"}
    assert set(pagerank["tag"][:3]) == {"Art", "News", "Paris"}
    left = database.cypher("CALL gds.graph.list() YIELD graphName")["graphName"]
    assert not any(re.search(r"-\d+$", name) for name in left)


def test_the_branch_query_draws_the_most_used_children_and_names_the_rest(database, make_portal):
    children = [f"Child {number}" for number in range(20)]
    portal = make_portal([["Root", "Top", child] for child in [*children, "Child 9"]])
    links = [("Root", "Top"), *(("Top", child) for child in children)]
    portal.hierarchy.pin_table(pd.DataFrame(links, columns=["parent", "child"]))
    portal.hierarchy.build()
    query = (SAVED / "4-branch.cypher").read_text()
    top = database.cypher(query, {"tag": "Top"}, portal=portal.name).iloc[0]
    above, *drawn = map(names, top["paths"])
    assert (above, drawn[0], len(drawn)) == (["Root", "Top"], ["Top", "Child 9"], 15)
    assert {child for _, child in drawn} | set(top["not_drawn"]) == set(children)


def test_saved_queries_cope_with_an_empty_portal(database, make_portal):
    parameters = {"portal": make_portal().name, "tag": "", "other": ""}
    for file in SAVED.glob("*.cypher"):
        assert database.cypher(file.read_text(), parameters).empty


@pytest.fixture
def page(chromium):
    return chromium.new_page(viewport={"width": 1400, "height": 900})


def test_the_real_browser_draws_a_neighbourhood_and_a_tree(database, make_portal, page, tmp_path):
    awkward = 'R&D #1; 100% "C++" // $5'
    portal = make_portal([[awkward, "Science", "Art"]])
    portal.hierarchy.pin_table(pd.DataFrame({"parent": awkward, "child": ["Science", "Art"]}))
    portal.hierarchy.build()
    browser = database.browser(portal.name, awkward)
    outside = []
    page.route(
        lambda url: urlsplit(url).netloc != urlsplit(browser.page).netloc,
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    expect.set_options(timeout=30_000)

    def run_favourite(title, text):
        page.get_by_text(title).click()
        expect(page.get_by_test_id("activeEditor")).to_contain_text(text)
        page.get_by_test_id("editor-Run").click()

    page.goto(browser.url)
    page.get_by_test_id("password").fill(database.connection.address.password)
    page.get_by_test_id("connect").click()
    expect(page.get_by_text("Getting started with Neo4j Browser")).to_be_visible()
    page.get_by_test_id("editor-Run").click()
    expect(page.get_by_test_id("rawParamData")).to_contain_text("R&D #1; 100%")

    saved = browser.save_queries(tmp_path / "queries.zip").read_bytes()
    dropped = page.evaluate_handle(DROP, list(saved))
    page.get_by_test_id("main").dispatch_event("drop", {"dataTransfer": dropped})
    page.get_by_test_id("navigationFavorites").click()
    page.get_by_text("tagneo", exact=True).click()
    run_favourite("0. Apply the style", re.compile("diameter|color"))
    run_favourite("0. Draw branches as trees", "autoComplete")
    run_favourite("1. Neighbourhood of a tag", "CO_OCCURS")

    expect(page.locator('g.node circle[fill="#005C94"]')).to_have_count(3)
    expect(page.locator("g.node", has_text="Science")).to_be_visible()
    expect(page.locator("g.relationship")).to_have_count(3)

    run_favourite("4. Branch of the hierarchy", "PARENT_OF")
    expect(page.locator("g.node")).to_have_count(6)
    expect(page.locator("g.relationship")).to_have_count(3 + 2)
    assert outside == []
