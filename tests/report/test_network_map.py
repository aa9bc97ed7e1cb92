import random

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist

from tagneo.report import network_map as maps
from tagneo.report.layout import ASPECT
from tests.report.portals import content


def themed_articles():
    chance = random.Random(1)
    return [
        [f"{theme}{min(chance.randrange(25), chance.randrange(25))}" for _ in range(3)]
        for theme in chance.choices("abcd", k=500)
    ]


def test_circles_keep_apart_inside_the_frame_and_near_their_own_theme():
    tags = maps.network_map(content(themed_articles()))["tags"]
    places, radii = np.array([tag[3:5] for tag in tags]), np.array([tag[5] for tag in tags])
    one, other = np.triu_indices(len(tags), k=1)
    distances = pdist(places)
    assert (distances >= radii[one] + radii[other]).all()
    assert ((places > 0) & (places < [ASPECT, 1])).all()
    themes = np.array([tag[0][0] for tag in tags])
    alike = themes[one] == themes[other]
    assert distances[alike].mean() < distances[~alike].mean() / 2


def test_row_order_does_not_move_anything():
    articles = themed_articles()
    assert maps.network_map(content(articles)) == maps.network_map(content(articles[::-1]))


def test_it_holds_the_most_used_linked_tags_without_section_tags(monkeypatch):
    monkeypatch.setattr(maps, "MOST_TAGS", 2)
    articles = [["News", "Art", "Paris"]] * 2 + [["Art", "Rome"]] + [["News", "Golf"]] * 5
    found = maps.network_map(content(articles, section_keys={"news"}))
    assert [tag[:2] for tag in found["tags"]] == [["Art", 3], ["Paris", 2]]
    assert found["links"] == [(0, 1)]


def test_a_theme_is_neither_tiny_nor_named_after_a_workflow_tag_a_format_or_a_duplicate():
    members = [["Homepage", "Opinion", "Art", "Arts", "Paris"], ["Golf", "Open"]]
    portal = content(
        members,
        workflow_keys={"homepage"},
        not_subjects={"Opinion"},
        duplicates=pd.DataFrame({"tags": [["Art", "Arts"]]}),
        communities=pd.DataFrame(
            {"community": [1, 2], "members": members, "share": [0.999, 0.001]}
        ),
        community_of={"homepage": 1, "art": 1, "paris": 1, "golf": 2, "open": 2},
    )
    assert [theme["leading"] for theme in maps.network_map(portal)["themes"]] == [["Art", "Paris"]]


def test_without_pairs_there_is_no_map():
    assert maps.network_map(content([["Art"], ["Golf"]])) is None
