from datetime import date

import pandas as pd
import pytest

from tagneo import Article
from tagneo.errors import TooLittleDataError, UsageError

ARTICLES = [
    Article("1", ("Football", "Arsenal"), "2026-01-01", "Derby", "Sport"),
    Article("2", ("Football",), "2026-01-01", "Table", "Sport"),
    Article("3", ("Opera",), "2026-01-01", "Tosca", "Culture"),
    Article("4", ("Lucky",), "2026-01-01", "Quiz", "Culture"),
]
# The day, the articles read in one visit, and the number of such visits.
VISITS = [(1, "12", 300), (1, "13", 100), (1, "1", 100), (2, "3", 400), (2, "23", 50), (2, "43", 1)]


@pytest.fixture
def portal(make_portal):
    portal = make_portal(ARTICLES)
    views = [
        (f"{path}-{visit}", f"2026-02-0{day}T10:0{step}", article)
        for day, path, visits in VISITS
        for visit in range(visits)
        for step, article in enumerate(path)
    ]
    portal.visits.import_(pd.DataFrame(views, columns=["visitor", "time", "article"]))
    return portal


def test_every_grouping(cli, portal):
    def rows(by):
        listed = cli("recirculation", "--by", by, "-p", portal.name, "--format", "json").json
        return {row.get(by) or row["id"]: row for row in listed}

    tags = rows("tag")
    assert (next(iter(tags)), list(tags)[-1]) == ("Arsenal", "Lucky")
    assert [tags["Football"][name] for name in ("views", "raw_share_followed")] == [850, 450 / 850]
    assert tags["Football"]["raw_share_stayed"] == 300 / 850
    assert tags["Football"]["site_share_followed"] == 451 / 1402
    assert rows("section")["Culture"]["raw_share_stayed"] == 1 / 552
    assert rows("article")["1"]["raw_share_stayed"] == 300 / 500
    portal.hierarchy.pin("Arsenal", "Football")
    assert rows("branch")["Football"]["views"] == 850

    table = cli("recirculation", "-p", portal.name).out.splitlines()
    assert table[1].split()[:4] == ["(whole", "site)", "1,402", "32.2%"]
    assert max(map(len, table)) <= 80
    assert not any(line.endswith("*") for line in table)  # four articles prove nothing


def test_tags_are_sorted_by_the_estimate_and_keep_the_raw_share(portal):
    tags = portal.tags("share_followed").set_index("tag")
    assert tags.index[0] == "Arsenal"
    assert tags["share_followed"][["Arsenal", "Lucky"]].tolist() == [0.8, 1]
    assert portal.tags("share_same_tag")["tag"][0] == "Football"


def test_a_period_counts_its_own_views_and_moves(portal):
    found = portal.recirculation(days=1)
    assert (found.since, found.until, found.views) == (date(2026, 2, 2), date(2026, 2, 2), 502)
    assert found.site.share_followed == 51 / 502
    assert portal.recirculation(until="2026-02-01").site.share_followed == 400 / 900
    with pytest.raises(TooLittleDataError, match="from 2026-02-01 to 2026-02-02"):
        portal.recirculation(since="2026-03-01")
    with pytest.raises(UsageError, match="Choose from tag, section"):
        portal.recirculation("author")


def test_a_slices_readers_may_go_on_to_the_whole_site(database, portal):
    sport = database.portals.slice(f"{portal.name}-sport", of=portal.name, section="Sport")
    found, whole = sport.recirculation(), portal.recirculation()
    assert found.table.set_index("tag")["raw_share_followed"].to_dict() == {
        "Arsenal": 0.8,
        "Football": 450 / 850,
    }
    assert found.site == whole.site


def test_what_is_lacking_is_named(cli, make_portal):
    portal = make_portal(["a", "b"])
    assert "visits import" in cli("recirculation", "-p", portal.name).err
    totals = pd.DataFrame({"article": ["1", "2"], "date": "2026-02-01", "views": [5, 7]})
    portal.visits.import_(totals)
    listed = cli("recirculation", "-p", portal.name, "--format", "json")
    assert [(row["tag"], row["views"], row["share_followed"]) for row in listed.json] == [
        ("b", 7, None),
        ("a", 5, None),
    ]
    assert "only the views are known" in listed.err
    assert cli("recirculation", "-p", portal.name).out.split() == ["tag", "views", *"b7a5"]
    assert "has a section" in cli("recirculation", "--by", "section", "-p", portal.name).err
    assert "no branches" in cli("recirculation", "--by", "branch", "-p", portal.name).err
