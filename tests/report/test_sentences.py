"""Each sentence is said when it is true, and only then."""

from datetime import date
from types import SimpleNamespace as Record

import pandas as pd
import pytest

from tagneo.report.content import HierarchyContent
from tagneo.report.figures import leading
from tagneo.results import Table
from tests.report.pages import part
from tests.report.portals import content

VIEW = Record(id="portal", articles=None, views=None, pages=[0] * 8)


def said(name, tag_lists=(["Art"],), **results):
    portal = content(tag_lists, distributions={}, **results)
    counts = {"article_count": len(tag_lists), "tag_count": len(portal.tagging)}
    return part(f"parts/{name}.html", portal=portal, view=VIEW, **counts)


def test_only_values_above_all_others_lead():
    assert [leading(values, 2) for values in ([3, 2, 1], [3, 2, 2], [2, 2, 2], [])] == [2, 1, 0, 0]


@pytest.mark.parametrize(
    ("tag_lists", "sentence"),
    [
        ([["A", "B"], ["A"]], "“A” is the most used, on 100% of articles. At the other end, 1 tag"),
        ([["A", "B"], ["A", "B"]], "“A” and “B” are the most used, each on 100%"),
        ([list("ABCD"), list("ABCD")], "The 4 most used tags are each on 100%"),
        ([["A"], ["B"]], "No tag is on more than one article."),
    ],
)
def test_a_tag_is_the_most_used_only_if_none_equals_it(tag_lists, sentence):
    assert sentence in said("overview", tag_lists)[1]


def test_most_of_the_tagging_is_not_called_half():
    headline, _ = said("overview", [["A"]] * 16 + [list("BCDE")])
    assert headline == "80% of all tagging is done with 1 of the 5 tags"


@pytest.mark.parametrize(
    ("sizes", "headline"),
    [
        ([2], "“T0” heads the only branch of the tree"),
        ([3, 2], "“T0” heads the largest branch of the tree"),
        ([3, 3, 1], "“T0” and “T1” head the largest branches of the tree"),
        ([2, 2, 2], "The tree has 3 branches"),
    ],
)
def test_equal_branches_have_no_largest(sizes, headline):
    tops = [f"T{number}" for number in range(len(sizes))]
    outline = pd.DataFrame({"tag": tops, "below": sizes, "depth": 0, "parent": ""})
    shape = Record(max_depth=1, fragmentation_level=1, giant_ratio=0, dwarf_ratio=0)
    links = pd.DataFrame({"confidence": [0.9] * sum(sizes)})
    hierarchy = HierarchyContent(links, outline, shape, Record(method="paths"), stale=False)
    found, text = said("hierarchy", [list("ABCDEFGHIJ")], hierarchy=hierarchy)
    assert (found, "confidence is low" in text) == (headline, False)
    assert "Only the 8 tags that have a page are listed" in text


@pytest.mark.parametrize(
    ("basis", "high", "moves", "contrasted"),
    [
        ("tagging", 0.26, 0, False),
        ("tagging", 0.5, 0, True),
        ("visits", 0.4, 30, False),
        ("visits", 0.4, 900, True),
    ],
)
def test_two_tags_are_contrasted_only_if_they_differ(basis, high, moves, contrasted):
    ranking = pd.DataFrame({"tag": ["A", "B"], "endogeneity": [high, 0.25], "expected": 0.1})
    ranking = ranking.assign(end=["keeps", "leads"], basis=basis, moves=moves, one_hop=0.5)
    headline, text = said("readers", endogeneity=ranking)
    assert ("do not clearly differ" in text) != contrasted
    assert bool(headline) == (contrasted and basis == "visits")


@pytest.mark.parametrize(
    ("low", "views", "tag", "named"),
    [
        (1.1, 99, "Art", True),
        (0.9, 99, "Art", False),
        (1.1, 2, "Art", False),
        (1.1, 99, "Op", False),
    ],
)
def test_a_subject_keeps_readers_only_if_clearly_above_the_site(low, views, tag, named):
    row = {"tag": tag, "views": views, "traced_views": views, "share_followed": 0.6}
    table = pd.DataFrame([row]).assign(extra_views=1.5, extra_views_low=low, extra_views_high=2)
    site, day = Record(share_followed=0.5, extra_views=1), date(2025, 1, 1)
    found = Record(table=table, site=site, since=day, until=day)
    visits = Record(recirculation=found, evaluation=None)
    headline, text = said("readers", visits=visits, not_subjects=frozenset({"Op"}))
    assert (bool(headline), "No subject clearly did better" in text) == (named, not named)


@pytest.mark.parametrize(
    ("articles", "headline"),
    [
        ([500, 200], "The largest topic is “sport”, on 50% of articles"),
        ([501, 499], "The largest topics are “sport” and “art”, each on 50% of articles"),
        ([500, 500, 500], "The tags fall under 3 topics"),
        ([500], "The only topic found is “sport”, on 50% of articles"),
        ([], None),
    ],
)
def test_equal_topics_have_no_largest(articles, headline):
    names = ["sport", "art", "health"]
    rows = [(name, n, n / 1000, ["Art"]) for name, n in zip(names, articles, strict=False)]
    topics = Table.of_rows(["topic", "articles", "share", "leading_tags"], rows)
    assert said("topics", topics=topics)[0] == headline


def test_an_article_to_tidy_is_named_by_its_headline():
    summary = pd.DataFrame([{"check": "untagged", "found": 1, "share": 0.5, "example": "a1"}])
    portal = content([["Art"], []], health=Record(summary=summary), duplicates=pd.DataFrame())
    _, text = part("parts/cleanup.html", portal=portal, view=VIEW, questions=None)
    assert "Articles with no tag Such as “Title of a1”" in text


def coverage(more_in, since, share=0.1):
    row = {"topic": "sport", "share": share, "other_share": 0.3, "more_in": more_in, "examples": []}
    row["leading_tags"] = ["Golf", "Darts"]
    found = Record(first="a", second="b", since=since, until=since, topics=pd.DataFrame([row]))
    found.articles, found.other_articles, found.mapped, found.other_mapped = 9, 9, 1, 1
    found.notes = ()
    return part("comparison/coverage.html", coverages=[found], view_of={"b": VIEW})


def test_a_gap_in_coverage_must_be_clear_and_owns_up_to_its_dates():
    gap = "By its tags, b gives 30% of its articles to “sport”, and a 10%"
    assert coverage("b", date(2025, 1, 1))[0] == gap
    assert "sport Golf · Darts" in coverage("b", None)[1]
    assert coverage("b", None)[0] == f"{gap}, though not over the same dates"
    assert coverage("b", None, share=0.29)[0] is None
    headline, text = coverage("", None)
    assert (headline, "Neither clearly gives any topic much more room" in text) == (None, True)


def likeness(*lmis, doubtful=0):
    pairs = [
        Record(first="a", second=other, lmi=lmi, lmi_low=lmi, lmi_high=lmi)
        for other, lmi in zip("bc", lmis, strict=False)
    ]
    for pair in pairs:
        pair.matched_tags, pair.proposed_matches = 60, doubtful
    comparison = Record(pairs=pairs, matrix=lambda _: pd.DataFrame([[1.0]]), notes=())
    return part("comparison/likeness.html", comparison=comparison, names=["a", "b"])


def test_likeness_is_put_as_the_figures_allow():
    assert "hardly more than chance" in likeness(0)[0]
    assert "the two trees are the same" in likeness(1)[1]
    assert "most alike" in likeness(0.6, 0.4)[0]
    assert "60% alike" in likeness(0.6, 0.59)[0]


def test_doubtful_matches_are_owned_up_to():
    assert "leaves out 7 doubtful pairs" in likeness(0.5, doubtful=7)[1]
    assert "leaves out" not in likeness(0.5)[1]


def side_by_side(filed=()):
    names = ["Sport", "Golf", "Film"]
    trees = pd.DataFrame([(p, tag, "", tag) for p in "ab" for tag in names])
    branches = pd.DataFrame([("a", "Sport", "Film", 0.2, 3), ("a", "Film", "Film", 0.1, 3)])
    pair = Record(
        first="a",
        second="b",
        lmi=0,
        matched_tags=3,
        trees=trees.set_axis(["portal", "tag", "parent", "match"], axis=1),
        branches=branches.set_axis(
            ["portal", "branch", "counterpart", "overlap", "matched_tags"], axis=1
        ),
        filed_differently=pd.DataFrame(filed, columns=["tag", "under", "other", "other_under"]),
        lacking=pd.DataFrame(),
    )
    hierarchies = {"a": {"Golf": "Ball games"}, "b": {"Golf": "Film"}}
    views = {
        name: Record(id=name, portal=content([names], hierarchy=Record(parent_of=parents)))
        for name, parents in hierarchies.items()
    }
    return part("comparison/trees.html", comparison=Record(pairs=[pair]), view_of=views)


def test_unlike_trees_are_not_praised():
    headline, text = side_by_side()
    assert headline == "Of the 3 tags that a and b share, none is under a common broader tag"
    assert ("Most alike" in text, "Least alike" in text) == (False, True)
    assert "Film 3 10% Sport 3 20%" in text  # with no counterpart


def test_a_grandparent_is_not_given_as_the_parent():
    headline, text = side_by_side([("Golf", "Sport", "Golf", "Film")])
    assert headline == "Of the 3 tags that a and b share, 1 is filed differently in the two trees"
    assert "Golf Ball games in Sport Film" in text


@pytest.mark.parametrize(
    ("links", "tags", "giants", "headline"),
    [
        (99, 100, 0.5, "a has the better balanced tree"),
        (99, 100, 0.21, None),
        (3, 4, 0.5, None),
        (40, 100, 0.5, None),
    ],
)
def test_a_tree_is_better_balanced_only_by_a_margin(links, tags, giants, headline):
    def view(name, giants):
        shape = Record(links=links, giant_ratio=giants, dwarf_ratio=0, tags=tags)
        shape.max_depth = shape.fragmentation_level = 2
        return Record(portal=Record(name=name, hierarchy=Record(shape=shape, stale=False)))

    assert part("comparison/shapes.html", views=[view("a", 0.2), view("b", giants)])[0] == headline
