"""`tagneo report --days`."""

import re
from datetime import date, timedelta
from uuid import uuid4

import pandas as pd
import pytest

from tests.report.pages import words_of

LAST = date(2025, 3, 30)
JARGON = re.compile(r"tagneo [a-z]+ |--|betweenness|perplexity|LMI|clique|endogen", re.IGNORECASE)


def newsroom():
    """Five weeks of golf and film, then a week with floods, a misspelt tag and a bare article."""
    rows = [
        (age, section, f"{tags[1]} story {age}-{number}", tags)
        for age in range(42)
        for section, tags in [("Sport", ["Sport", "Golf"]), ("Arts", ["Cinema", "Documentaries"])]
        for number in range(2)
    ]
    rows += [(n % 7, "News", f"Floods reach town {n}", ["Floods", f"Town{n}"]) for n in range(12)]
    rows += [
        (0, "Arts", "<b>A misspelling</b>", ["Cinema", "Documentries"]),
        (1, "Sport", "Nothing on it", []),
        (30, "Letters", "Dear editor", ["Letters"]),
    ]
    table = pd.DataFrame(rows, columns=["age", "section", "title", "tags"])
    ages = table.pop("age")
    return table.assign(
        id=[f"a{number}" for number in table.index],
        published=[LAST - timedelta(age) for age in ages],
        url=["javascript:alert(1)"] + [f"https://news.example/{n}" for n in table.index[1:]],
    )


@pytest.fixture(scope="module")
def news(database):
    database.import_articles(newsroom(), portal=(name := f"test-{uuid4().hex[:8]}"))
    yield database.portal(name)
    database.portals.drop(name)


@pytest.fixture
def edition(database, tmp_path):
    def edition(portal, days=7, section=None):
        html = database.report(tmp_path / "w.html", portal.name, days=days, section=section)
        assert 'href="javascript' not in html.read_text()
        words = words_of(html.read_text())
        assert not JARGON.search(words)
        return words

    return edition


def test_it_tells_an_editor_what_to_do(news, edition):
    words = edition(news)
    assert "24 March to 30 March 2025" in words
    assert "42 articles came out, against 28 in the week before." in words
    assert "“Floods” got more coverage than before" in words
    assert "12 articles: 29% of all, up from none." in words
    assert re.search(r"Floods reach town \d+ More on the subject Floods reach town", words)
    assert "No visits have been imported" in words
    assert "Documentries 1 article You already use “Documentaries”, on 84 articles." in words
    assert "The new tag is on <b>A misspelling</b>" in words
    assert "Say yes or no" in words
    assert "Nothing on it It has no tags." in words


def test_a_section_has_only_its_own_findings(news, edition):
    words = edition(news, section="sport")
    assert "The week in Sport 15 articles came out in this section, against 14" in words
    assert "No topic clearly rose" in words
    assert "No new tag looks like a duplicate" in words
    assert "Floods" not in words


def test_a_section_with_no_article_says_little(news, edition):
    words = edition(news, section="Letters")
    assert "No articles came out in this section, as in the week before." in words
    assert "Every article" not in words


def test_nothing_is_new_or_rising_in_an_archive_that_begins_with_the_period(news, edition):
    words = edition(news, days=36_500)
    assert "The last 42 days" in words
    assert "183 articles came out." in words
    assert "no articles from just before" in words
    assert "new tags cannot be told from old ones" in words


def test_readers_are_those_of_the_period_and_the_section(database, new_name, edition):
    articles = newsroom()
    portal = database.portal(database.import_articles(articles, portal=new_name()).portal)
    golf, film = (list(articles["id"][articles["section"] == s][:8]) for s in ("Sport", "Arts"))
    views = [(f"g{n}", step, golf[(n + step) % 8]) for n in range(80) for step in range(4)]
    views += [(f"f{n}", 0, film[n % 8]) for n in range(400)]
    visits = pd.DataFrame(views, columns=["visitor", "time", "article"])
    portal.visits.import_(visits.assign(time=[f"2025-03-29T10:0{step}" for step in visits["time"]]))
    words = edition(portal)
    assert re.search("Readers went on to read more than usual after “(Golf|Sport)”", words)
    assert "had 720 views. 33% of views led to another article" in words
    assert "The visits cover 29 March 2025." in words
    assert "No topic or article of this section clearly did" in edition(portal, section="Arts")
    assert "show no views on these days" in edition(portal, days=1)


@pytest.fixture
def portal_of(database, new_name):
    """A portal of rows of (days before `last`, headline, tags)."""

    def portal_of(rows, last=LAST):
        table = pd.DataFrame(rows, columns=["age", "title", "tags"])
        table["published"] = [last - timedelta(age) for age in table.pop("age")]
        table["id"] = [f"a{number}" for number in table.index]
        return database.portal(database.import_articles(table, portal=new_name()).portal)

    return portal_of


def daily(days):
    return [(age, f"Diary{age}", [f"Corner{age % 9}"]) for age in days]


def test_only_close_matches_are_links_and_a_pair_is_listed_once(portal_of, edition):
    week = [
        (0, "Harbour bridge closes after crash", ["Bridges", "Harbour"]),
        (1, "Harbour bridge closes to lorries", ["Bridges", "Harbour"]),
        (0, "How to eat less salt", ["Health"]),
        (400, "How families cope with lockdown stress", ["Health", "Lockdown"]),
    ]
    words = edition(portal_of(week + daily(range(7, 60))))
    assert "Links for 1 new article" in words
    assert words.count("More on the subject Harbour bridge closes") == 1
    assert "families" not in words
    assert "reached from" not in words


def test_an_onward_link_is_one_that_readers_took(portal_of, edition):
    rows = [(0, "Bridge closes", ["Bridges"]), (20, "Soups for winter", ["Food"])]
    portal = portal_of(rows + daily(range(7, 60)))
    views = [(n, f"2025-03-30T10:0{step}", f"a{step}") for n in range(5) for step in range(2)]
    portal.visits.import_(pd.DataFrame(views, columns=["visitor", "time", "article"]))
    link = "Soups for winter read next, 5 of the 5 times that a reader went on"
    assert f"Bridge closes Where its readers went next {link}" in edition(portal)


def test_a_rising_story_is_listed_once_with_a_typical_article(portal_of, edition):
    story = [(1 + n % 6, f"Inquiry hears witness{n}", ["Tax", "Inquiry"]) for n in range(14)]
    aside = [(0, "Recipes for a lean month", ["Tax", "Food", "Soup"])]
    own = [(n % 7, f"Hearing{n}", ["Inquiry"]) for n in range(12)]
    words = edition(portal_of(story + aside + own + daily(range(7, 42)) * 4))
    assert words.count("For example:") == 1
    assert "For example: Inquiry hears" in words


def test_a_day_that_is_not_over_is_left_for_the_next_edition(portal_of, edition):
    portal = portal_of(daily(range(1, 15)) * 2 + daily([0]), last=date.today())
    assert "14 articles came out, as in the week before." in edition(portal)
    assert "1 article came out." in edition(portal_of(daily([0]), last=date.today()))


def test_a_gap_in_the_archive_is_not_a_week_without_articles(portal_of, edition):
    assert "7 articles came out." in edition(portal_of(daily([*range(7), *range(20, 30)])))


def test_a_missing_tag_is_listed_if_it_is_clear_and_until_it_is_answered(portal_of, edition):
    rows = [(n, f"Draper wins round{n}", ["Tennis", "Draper"]) for n in range(7, 47)]
    rows += [(n, f"Ward{n} is full", ["Health", "Covid"][: 1 + (n % 8 > 0)]) for n in range(7, 87)]
    rows += [(0, "Draper is injured", ["Tennis"]), (0, "Eat less salt", ["Health"])]
    portal = portal_of(rows + daily(range(90)) * 3)
    salt = portal.missing(article="a121")
    assert list(salt["tag"]) == ["Covid"]
    assert 0.7 < salt["confidence"].iloc[0] < 0.95
    words = edition(portal)
    assert "Draper is injured Add “Draper”? It is in the headline." in words
    assert "Add “Covid”" not in words
    portal.edits.reject("add", "Draper", "a120")
    assert "Add “Draper”" not in edition(portal)


def test_wrong_choices_are_refused(cli, news, make_portal, tmp_path):
    undated, file = make_portal(["Art"]).name, tmp_path / "w.html"
    for arguments, code, message in [
        (["-p", news.name, "--section", "Sport"], 2, "--section goes with --days"),
        (["-p", news.name, "--days", "0"], 2, "--days takes 1 to"),
        (["-p", news.name, "--days", "7", "--section", "Spotr"], 1, "Did you mean"),
        (["-p", news.name, "-p", undated, "--days", "7"], 2, "about one portal"),
        (["-p", undated, "--days", "7"], 1, "has a date"),
    ]:
        result = cli("report", "-o", file, *arguments)
        assert (result.code, message in result.err, file.exists()) == (code, True, False)
