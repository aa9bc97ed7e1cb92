"""A newcomer's mistakes get a message that names the mistake."""

import pytest

ARTICLES = "id,title,tags\n1,Derby,Football|Arsenal\n2,Table,Football\n"
VIEWS = "visitor,time,article\na,2026-01-01T10:00,1\n"
LOG = '192.0.2.1 - - [17/May/2015:10:05:46 +0000] "GET /a HTTP/1.1" 200 5 "-" "Mozilla/5.0 (X)"\n'
PAGE = "<!DOCTYPE html>\n<html><style>a { font: A, B; }</style></html>\n"


@pytest.mark.parametrize(
    ("command", "content", "advice"),
    [
        ("import FILE", VIEWS, "page views, which `tagneo visits import` reads"),
        ("import FILE", LOG, "page views, which `tagneo visits import` reads"),
        ("import FILE", "id,stuff\n1,A\n", "given: found no tags column"),
        ("visits import FILE", ARTICLES, "articles, which `tagneo import` reads"),
        ("visits import FILE", PAGE, "a web page or XML, and a table is needed"),
        ("duplicates --apply FILE", PAGE, "a web page or XML, and a table is needed"),
        ("topics use FILE", ARTICLES, "this looks like articles"),
        ("tags -p FILE", ARTICLES, "is a file, not a portal"),
        ("suggest Derby --tag Arsnl", "", "Did you mean “Arsenal”?"),
    ],
    ids=lambda value: value[:20],
)
def test_the_mistake_is_named(cli, make_portal, tmp_path, monkeypatch, command, content, advice):
    monkeypatch.setenv("TAGNEO_PORTAL", make_portal(["Football|Arsenal", "Football"]).name)
    (file := tmp_path / "given").write_text(content)
    assert advice in cli(*(file if word == "FILE" else word for word in command.split())).err


def test_python_takes_lists_and_columns_of_tags_and_ids(make_portal):
    portal = make_portal(["A|B", "A|B|C", "A|D"])
    assert portal.next(["A", "B"]).equals(portal.next("A", "B"))
    portal.merge(["C", "D"], into="E")
    assert portal.remove(portal.articles(["A", "E"])["id"]) == 2
    assert portal.tags()["tag"].tolist() == ["A", "B"]
