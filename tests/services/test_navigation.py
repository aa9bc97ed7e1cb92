import json
from xml.etree import ElementTree

import pandas as pd
import pytest

from tagneo.errors import NotFoundError, UsageError

WP = "{http://wordpress.org/export/1.2/}"
ODD = "<b>Golf</b> & tees"
ARTICLES = [["Sport", "Football", "Arsenal"], ["Sport", "Football"], ["Sport", ODD]] * 8


@pytest.fixture
def portal(make_portal):
    return make_portal(ARTICLES)


def exported(portal, path, **options):
    portal.export("navigation", path, **options)
    return json.loads(path.read_text()) if path.suffix == ".json" else path


def test_the_three_formats_hold_one_menu(portal, tmp_path):
    portal.hierarchy.add_heading("=Weekend", ODD)
    own, sport = exported(portal, tmp_path / "menu.json", base="https://example.com/tag/")
    assert (own["title"], own["source"], own["url"]) == ("=Weekend", "editor", None)
    assert (sport["articles"], sport["url"]) == (24, "https://example.com/tag/sport")
    assert sport["children"][0]["children"][0]["title"] == "Arsenal"

    table = pd.read_csv(exported(portal, tmp_path / "menu.csv"), keep_default_na=False)
    assert table[["level", "parent", "title"]].to_numpy().tolist() == [
        *([1, "", "'=Weekend"], [2, "'=Weekend", ODD]),
        *([1, "", "Sport"], [2, "Sport", "Football"], [3, "Football", "Arsenal"]),
    ]

    channel = ElementTree.parse(exported(portal, tmp_path / "menu.xml")).find("channel")
    slugs = {t.findtext(f"{WP}term_id"): t.findtext(f"{WP}term_slug") for t in channel}
    items = channel.findall("item")
    settings = [{meta[0].text: meta[1].text for meta in i.iter(f"{WP}postmeta")} for i in items]
    assert [one["_menu_item_menu_item_parent"] for one in settings] == ["0", "1", "0", "3", "4"]
    assert settings[0]["_menu_item_type"] == "custom"
    assert slugs[settings[4]["_menu_item_object_id"]] == "arsenal"
    assert items[1].findtext("title") == "&lt;b&gt;Golf&lt;/b&gt; &amp; tees"
    for suffix in ("json", "csv", "xml"):  # a scheduled job replaces its own files
        exported(portal, tmp_path / f"menu.{suffix}")


def test_headings_follow_merges_and_can_be_changed(portal, tmp_path):
    hierarchy = portal.hierarchy
    with pytest.raises(NotFoundError, match="heading"):
        hierarchy.pin("Arsenal", "Clubs")
    hierarchy.add_heading("Teams", "arsenal")
    hierarchy.add_heading("Clubs", "arsenal")
    hierarchy.add_heading("clubs", ODD)
    assert hierarchy.headings().to_numpy().tolist() == [["Clubs", "Arsenal"], ["Clubs", ODD]]
    portal.rename("Arsenal", "Gunners")
    clubs = exported(portal, tmp_path / "menu.json")[0]
    assert {entry["title"] for entry in clubs["children"]} == {"Gunners", ODD}
    with pytest.raises(UsageError):
        hierarchy.add_heading(" ", "Sport")
    with pytest.raises(NotFoundError, match="Did you mean “Clubs”"):
        hierarchy.remove_heading("Club")
    hierarchy.remove_heading("CLUBS")
    assert [top["title"] for top in exported(portal, tmp_path / "menu.json")] == ["Sport"]


@pytest.mark.parametrize("articles", [[], ["Art"]])
def test_a_portal_with_next_to_nothing_has_an_empty_menu(make_portal, articles, tmp_path, caplog):
    assert exported(make_portal(articles), tmp_path / "menu.json") == []
    assert "it is empty" in caplog.text


def test_two_tags_on_the_same_articles_are_one_entry(make_portal, tmp_path, caplog):
    portal = make_portal(["Sport|Soccer|Football", "Sport|Golf", "Sport"] * 8)
    (sport,) = exported(portal, tmp_path / "menu.json")
    assert [entry["children"] for entry in sport["children"]] == [[], []]
    assert "Its headings: “Sport”" in caplog.text
    assert "no addresses for tags" in caplog.text
