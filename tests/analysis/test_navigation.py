import numpy as np
import pandas as pd

from tagneo.analysis.hierarchy.forest import ROOT
from tagneo.analysis.meaning.choices import Kind
from tagneo.analysis.meaning.knowledge import Given
from tagneo.analysis.navigation import MenuSources, build_menu
from tagneo.matrices import Tagging
from tagneo.services.meaning import knowledge_from


def menu_of(uses, links, headings=None, pinned=(), **kinds):
    """The menu as nested titles. `links` gives a child its parent, confidence and reason."""
    articles = [[name] for name, count in uses.items() for _ in range(count)]
    tagging = Tagging.of(articles, title=[""] * len(articles), section=[""] * len(articles))
    number = {name: tag for tag, name in enumerate(tagging.names)} | {None: ROOT}
    rows = [(*links.get(name, (None, np.nan)), "articles")[:3] for name in tagging.names]
    table = pd.DataFrame(rows, columns=["parent", "confidence", "reason"])
    given = {key: Kind(kinds.get(key, "subject")) for key in tagging.keys}
    sources = MenuSources(
        tagging,
        knowledge_from(tagging, Given(given)),
        table.assign(share=0.5, parent=[number[parent] for parent, *_ in rows]),
        pinned=np.isin(tagging.names, pinned),
        headings={title: [number[n] for n in names] for title, names in (headings or {}).items()},
        allowed=np.ones(len(tagging), dtype=bool),
    )

    def nested(entries):
        return {entry.title: nested(entry.children) for entry in entries}

    return nested(build_menu(sources))


def test_it_has_at_most_twenty_headings_and_three_levels_the_most_used_first():
    uses = {f"t{top}x{n}": 2 + top for top in range(25) for n in range(5)}
    parents = {1: 0, 2: 0, 3: 1, 4: 3}
    links = {f"t{t}x{n}": (f"t{t}x{p}", 0.9) for t in range(25) for n, p in parents.items()}
    menu = menu_of(uses, links)
    assert list(menu) == [f"t{top}x0" for top in range(24, 4, -1)]
    assert menu["t9x0"] == {"t9x1": {"t9x3": {}}, "t9x2": {}}


def test_doubtful_links_rare_tags_people_formats_and_spellings_are_left_out():
    uses = {"Sport": 900, "Golf": 9, "golf!": 5, "Zzz": 9, "Polo": 1, "Ann": 9, "Live": 9}
    links = dict.fromkeys(["Golf", "Polo", "Ann", "Live"], ("Sport", 0.9))
    links |= {"Zzz": ("Sport", 0.3), "golf!": ("Golf", 0.95, "spelling")}
    assert menu_of(uses, links, ann="person", live="format") == {"Sport": {"Golf": {}}}


def test_a_standard_topic_heads_subjects_that_have_no_tag_above_them():
    uses = {"Sport": 900, "Divorce": 20, "Homelessness": 10, "Cricket": 9}
    assert menu_of(uses, {}) == {
        "Sport": {"Cricket": {}},
        "Society": {"Divorce": {}, "Homelessness": {}},
    }
    assert "Cricket" in menu_of(uses, {}, pinned=["Cricket"])


def test_an_editors_heading_comes_first_and_takes_its_tags_with_their_branches():
    uses = {"Sport": 90, "Golf": 9, "Masters": 5, "Chess": 1}
    links = {"Golf": ("Sport", 0.9), "Masters": ("Golf", 0.9)}
    menu = menu_of(uses, links, {"Weekend": ["Golf", "Chess"], "Emptied": []})
    assert list(menu.items()) == [
        ("Weekend", {"Golf": {"Masters": {}}, "Chess": {}}),
        ("Sport", {}),
    ]


def test_a_large_tag_that_is_part_of_a_topics_title_takes_the_topics_place():
    uses = {"Law and crime": 900, "Police": 20, "Prison": 10}
    assert menu_of(uses, {}) == {"Law and crime": {"Police": {}, "Prison": {}}}
