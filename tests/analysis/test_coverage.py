from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from tagneo.analysis.coverage import MappedPortal, coverage_of
from tagneo.analysis.meaning.vocabulary import NO_TOPIC, media_topics
from tagneo.errors import TooLittleDataError
from tagneo.matrices import Tagging

TOPICS = media_topics("en")


def portal(name, start="2024-01-01", titles=None, **counts):
    """A portal with so many articles on each tag, over ten days. A tag is its topic's name."""
    tags = [tag for tag, count in counts.items() for _ in range(count)]
    days = pd.to_datetime([start] * len(tags)) + pd.to_timedelta(np.arange(len(tags)) % 10, "D")
    headlines = [(titles or {}).get(tag, f"News of {tag}") for tag in tags]
    tagging = Tagging.of([[tag] for tag in tags], published=days, title=headlines)
    numbers = {topic: number for number, topic in enumerate(TOPICS.names)}
    topic = np.array([numbers.get(tag, NO_TOPIC) for tag in tagging.names])
    return MappedPortal(name, tagging, topic, np.ones(len(topic)), TOPICS)


def gaps(result):
    return [(row.topic, row.more_in) for row in result.topics.itertuples() if row.more_in]


def test_shares_with_the_clearest_gap_first():
    result = coverage_of(
        portal("a", sport=100, health=90, weather=10), portal("b", health=45, weather=55)
    )
    assert gaps(result) == [("sport", "a"), ("weather", "b")]
    assert result.topics["share"].tolist() == [0.5, 0.05, 0.45]
    assert result.topics["other_share"].tolist() == [0, 0.55, 0.45]
    assert result.topics["examples"][0] == ["News of sport"]
    assert result.topics["leading_tags"][0] == ["sport"]
    assert result.notes == ()


def test_only_the_shared_dates_count():
    result = coverage_of(portal("a", sport=100), portal("b", "2024-01-06", sport=200))
    assert (str(result.since), str(result.until)) == ("2024-01-06", "2024-01-10")
    assert (result.articles, result.other_articles) == (50, 100)


@pytest.mark.parametrize(
    ("start", "problem"),
    [("2020-01-01", "do not overlap"), ("2024-01-10", "hardly overlap"), (None, "no dates")],
)
def test_without_shared_dates_whole_portals_are_compared(start, problem):
    result = coverage_of(portal("a", sport=100), portal("b", start, sport=100))
    assert (result.since, result.articles) == (None, 100)
    assert problem in result.notes[0]


def test_fewer_mapped_articles_are_no_gap():
    result = coverage_of(
        portal("a", sport=200, health=200), portal("b", sport=50, health=50, unknown=300)
    )
    assert gaps(result) == []
    assert "25% of those of b" in result.notes[0]
    assert "sport" in result.notes[1]


def test_broader_tags_are_no_gap():
    result = coverage_of(portal("a", golf=100, health=100), portal("b", sport=100, health=100))
    assert "golf" in set(result.topics["topic"])
    assert gaps(result) == []


def test_the_same_stories_under_another_tag_are_no_gap():
    floods = dict.fromkeys(["weather", "environment"], "Floods close roads")
    first = portal("a", titles=floods, weather=100, sport=100)
    assert gaps(coverage_of(first, portal("b", titles=floods, environment=100, sport=100))) == []


def test_a_like_tag_without_the_topic_is_no_gap():
    first = portal("a", weather=100, sport=900)
    assert gaps(coverage_of(first, portal("b", sport=900, other=100))) == [("weather", "a")]
    second = portal("b", titles={"bad_weather": "Rain"}, sport=900, bad_weather=100)
    assert gaps(coverage_of(first, second)) == []


def test_doubtful_tags_make_no_gap():
    first = portal("a", weather=100, sport=900)
    doubtful = replace(first, confidence=np.where(first.tagging.names == "weather", 0.6, 1))
    assert gaps(coverage_of(doubtful, portal("b", sport=1000))) == []


def test_a_portal_without_topics_is_an_error():
    with pytest.raises(TooLittleDataError, match="No article of b"):
        coverage_of(portal("a", sport=10), portal("b", unknown=10))
