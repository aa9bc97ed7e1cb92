import numpy as np
import pytest
import scipy

from tagneo.analysis.article_index.index import IndexedArticle
from tagneo.analysis.related.copies import Fingerprint
from tagneo.analysis.related.onward import OnwardRanker, ReaderMoves
from tagneo.analysis.related.same import same_story
from tests.stories import archive, article, index_of


def lists(index, id_, **ranking):
    source, allowed = index.article(index.rows_of([id_])[0]), np.ones(len(index), dtype=bool)
    same = same_story(index, source, allowed, 5)
    onward = OnwardRanker(index, **ranking).rank(source, allowed, same, 5)
    return [{index.article(row).id: reason for row, reason in links} for links in (same, onward)]


def test_the_story_without_copies_and_with_one_live_blog():
    same, _ = lists(index_of(archive()), "recall")
    assert len(same) == 5
    assert same["ban"] == "also tagged “Voltra”; “door handle” in both headlines; 40 days earlier"
    assert not {"recall", "copy"} & set(same)
    assert sum(id_.startswith("live") for id_ in same) == 1


def test_onward_is_varied_and_two_hops_away():
    _, onward = lists(index_of(archive()), "recall")
    assert len(onward) == 5
    assert set(list(onward)[:3]) == {"vans19", "trucks19", "buses19"}
    assert onward["vans19"] == "on “Vans”, reached from “Voltra” via “Car industry”"


def test_section_tags_lead_nowhere():
    _, onward = lists(index_of(archive()), "vans3", section_keys={"car industry"})
    assert onward == {}


def test_observed_moves_come_first_unless_everyone_goes_there():
    index = index_of(archive())
    moves = [("recall", "jazz2", 6), ("recall", "golf0", 9), ("recall", "opera1", 1)]
    moves += [(f"vans{n}", target, 3) for n in range(9) for target in ("golf0", f"buses{n}")]
    firsts, seconds, counts = zip(*moves, strict=True)
    cells = counts, (index.rows_of(firsts), index.rows_of(seconds))
    counts = scipy.sparse.csr_array(cells, shape=(len(index), len(index)))
    _, onward = lists(index, "recall", moves=ReaderMoves(counts, np.ones(4)))
    assert next(iter(onward.items())) == (
        "jazz2",
        "read next, 6 of the 16 times that a reader went on",
    )
    assert "golf0" not in onward


def test_headlines_alone_are_enough_even_without_spaces():
    titles = ["西九故宮諮詢引起爭議", "立法會討論西九故宮", "颱風襲港學校停課", "樓價連跌三個月"]
    bare = [article(str(n), 0, title, "") for n, title in enumerate(titles)]
    index = index_of([one._replace(published=None, section=None, url=None) for one in bare])
    assert lists(index, "0") == [{"1": "“西九故宮” in both headlines"}, {}]


@pytest.mark.parametrize(
    ("first", "second", "copy", "edition"),
    [
        ("Oil rises on supply fears", "UPDATE 2-Oil rises on supply fears", True, True),
        ("Oil rises!", "OIL RISES", True, True),
        ("War at a glance: day 12", "War at a glance: day 13", False, True),
        ("Flood live: river peaks", "Town evacuated – as it happened", False, True),
        ("Where the rich live", "How to live: a guide for all", False, False),
        ("Toy Story", "Toy Story 2", False, False),
        ("", "", False, False),
    ],
)
def test_copies_and_editions(first, second, copy, edition):
    one, other = (Fingerprint.of(IndexedArticle(title=title)) for title in (first, second))
    assert (one.is_copy_of(other), one.is_edition_of(other)) == (copy, edition)
