"""The questions of a report, and applying the marks that it saves."""

import json

import pandas as pd
import pytest

from tagneo.errors import InputError
from tagneo.results import Table
from tagneo.services.marks.planning import REVERSES
from tagneo.services.marks.questions import portal_questions
from tagneo.store.graph import read_tagging

ARTICLES = ["Art|Paris|NA", "Art|Paris", "Arts|Rome", "ART!|Rome", "Golf|=Open", "Golf|Tennis"]


def mark(portal, question, answer, tag, other="", **more):
    given = {"question": question, "mark": answer, "portal": portal.name, "tag": tag}
    return given | {"other": other, "other_portal": "", "id": ""} | more


@pytest.fixture
def save(tmp_path):
    def save(*marks):
        (file := tmp_path / "tagneo-marks.json").write_text(json.dumps(marks))
        return file

    return save


def test_a_preview_changes_nothing_and_yes_applies_every_kind_once(
    cli, database, make_portal, save
):
    portal, rival = make_portal(ARTICLES), make_portal(["Kunst|Rom"])
    file = save(
        mark(portal, "match", "yes", "Arts", "Kunst", other_portal=rival.name),
        mark(portal, "link", "yes", "NA", "Arts"),
        mark(portal, "link", "no", "=Open", "Golf"),
        mark(portal, "missing", "yes", "Arts", id="5"),
        mark(portal, "duplicate", "no", "Golf", "Tennis"),
        mark(portal, "duplicate", "yes", "Arts", "Art"),
    )
    preview = cli("apply", file, "--format", "json")
    assert [row["change"] for row in preview.json] == [
        "merge “Arts” into “Art”",
        "keep “Golf” apart from “Tennis”",
        "pin “NA” under “Art”",
        "never put “=Open” under “Golf”",
        "add “Art” to the article 5",
        f"match “Art” with “Kunst” in {rival.name}",
    ]
    assert "--yes" in preview.err
    assert set(database.apply(file)["status"]) == {"to apply"}

    assert {row["status"] for row in cli("apply", file, "--yes", "--format", "json").json} == {
        "applied"
    }
    assert portal.tag("Arts").tag == "Art"
    pins = portal.hierarchy.pins()[["child", "parent", "ruling"]].to_numpy().tolist()
    assert sorted(pins) == [["=Open", "Golf", "forbid"], ["NA", "Art", "pin"]]
    assert portal.edits.list()[["tag", "id", "status"]].to_numpy().tolist() == [
        ["Art", "5", "accepted"]
    ]
    assert ["Art", "Kunst"] in database.match(portal, rival)[["tag", "other"]].to_numpy().tolist()
    assert set(database.apply(file, yes=True)["status"]) == {"applied before"}


def test_marks_that_are_outdated_or_conflict_are_skipped_and_the_rest_apply(
    database, make_portal, save
):
    portal, rival = make_portal(ARTICLES), make_portal(["Kunst|Rom"])
    portal.hierarchy.pin("Golf", "Tennis")
    expected = [
        (mark(portal, "duplicate", "yes", "Art", "Arts"), None),
        (mark(portal, "duplicate", "yes", "Art", "ART!"), None),  # both were chosen to stay
        (mark(portal, "duplicate", "yes", "Gone", "Art"), "has no tag “Gone”"),
        (mark(portal, "duplicate", "no", "Art", "Arts"), "merged into one tag"),
        (mark(portal, "link", "yes", "Art", "Paris"), "has its own place"),
        (mark(portal, "link", "yes", "Tennis", "Golf"), "is pinned below it"),
        (mark(portal, "link", "yes", "Paris", "Rome"), None),
        (mark(portal, "link", "no", "Paris", "Rome"), "says the opposite"),
        (mark(portal, "link", "yes", "Paris", "Golf"), "gives it a parent"),
        (mark(portal, "missing", "yes", "Golf", id="99"), "does not have the article"),
        (mark(portal, "match", "yes", "Rome", "Rom", other_portal=rival.name), None),
        (mark(portal, "match", "yes", "Paris", "Rom", other_portal=rival.name), "one of the two"),
    ]
    done = database.apply(save(*(given for given, _ in expected)), yes=True)
    for (_, problem), row in zip(expected, done.itertuples(), strict=True):
        assert row.status == ("skipped" if problem else "applied")
        assert not problem or problem in row.problem
    assert {portal.tag(name).tag for name in ("Art", "Arts")} == {"ART!"}


def test_a_mark_that_reverses_a_stored_decision_says_so(cli, database, make_portal, save):
    portal = make_portal(ARTICLES)
    portal.hierarchy.pin("Tennis", "Golf")
    portal.hierarchy.pin("Rome", "Golf")
    portal.edits.reject("add", "Golf", "1")
    database.apply(save(mark(portal, "duplicate", "no", "Art", "Arts")), yes=True)
    file = save(
        mark(portal, "duplicate", "yes", "Arts", "Art"),
        mark(portal, "link", "no", "Tennis", "Golf"),
        mark(portal, "link", "yes", "Rome", "Paris"),
        mark(portal, "missing", "yes", "Golf", id="1"),
        mark(portal, "missing", "yes", "Golf", id="2"),
    )
    result = cli("apply", file, "--yes", "--format", "json")
    assert [row["problem"] for row in result.json] == [REVERSES] * 4 + [None]
    assert "reversed by 4 marks" in result.err
    assert set(database.apply(file)["status"]) == {"applied before"}


def test_an_interrupted_run_is_finished_by_the_next(cli, database, make_portal, save, monkeypatch):
    portal = make_portal(ARTICLES)
    file = save(
        mark(portal, "duplicate", "yes", "Arts", "Art"), mark(portal, "link", "yes", "NA", "Arts")
    )

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("tagneo.services.marks.applying.pin_table", interrupt)
        assert "apply the same file again" in cli("apply", file, "--yes").err
    assert list(database.apply(file, yes=True)["status"]) == ["applied before", "applied"]
    assert portal.hierarchy.pins()[["child", "parent"]].to_numpy().tolist() == [["NA", "Art"]]


def test_a_faulty_mark_is_named_and_nothing_is_applied(database, make_portal, save):
    portal = make_portal(ARTICLES)
    good = mark(portal, "duplicate", "yes", "Arts", "Art")
    for fault, says in [
        ({"question": "colour"}, "is not a question"),
        ({"mark": "perhaps"}, "is not a mark"),
        ({"other": ""}, "“other” is empty"),
        ({"portal": "no such portal"}, "There is no portal"),
    ]:
        with pytest.raises(InputError, match=says):
            database.apply(save(good, good | fault), yes=True)
    assert portal.tag("Arts").tag == "Arts"


def test_only_doubtful_and_unanswered_proposals_become_questions(make_portal):
    portal = make_portal(ARTICLES)
    portal.edits.reject("add", "Art", "5")
    links = {
        "parent": ["Art", "Golf", "Golf"],
        "child": ["Paris", "Tennis", "=Open"],
        "confidence": [0.4, 0.9, None],
        "reason": "articles",
    }
    missing = {"tag": "Art", "id": ["5", "6"], "confidence": 0.8, "evidence": "often"}
    found = portal_questions(
        portal.store,
        read_tagging(portal.store, "id", "published", "title", "url"),
        duplicates=Table.of_rows(
            ["tags", "confidence", "reason"], [(["Art", "Arts", "ART!"], 0.9, "plural")]
        ),
        links=Table.of_frame(pd.DataFrame(links)),
        missing=Table.of_frame(pd.DataFrame(missing)),
    )
    assert [(each.kind, each.tag, each.other or each.id) for each in found.questions] == [
        ("duplicate", "Arts", "Art"),
        ("duplicate", "ART!", "Art"),
        ("link", "Paris", "Art"),
        ("missing", "Art", "6"),
    ]
    assert found.questions[2].reason == "“Art” is on 2 of 2 articles with “Paris”"
