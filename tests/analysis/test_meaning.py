"""Kinds and topics of small invented newsrooms, by words and with the English model."""

import numpy as np
import pytest

from tagneo.analysis.meaning.article_topics import topic_totals
from tagneo.analysis.meaning.choices import Kind
from tagneo.analysis.meaning.formats import unproven_formats
from tagneo.analysis.meaning.knowledge import Given
from tagneo.analysis.meaning.language import language_of
from tagneo.analysis.meaning.own_vocabulary import map_to_own, own_vocabulary
from tagneo.analysis.meaning.peoples import without_countries
from tagneo.analysis.meaning.vocabulary import NO_TOPIC, media_topics
from tagneo.matrices import Tagging
from tagneo.model import OwnTopic
from tagneo.services.meaning import encode_by_words, encoder_for, knowledge_from

NEWS = [
    "Fulham|Football|Premier League",
    "Fulham|Football",
    "Tennis|Australia sport",
    "Labour|Politics|Elections|Keir Starmer",
    "Labour|Parliament|Politics",
    "Kurds|War|Terrorism|Syria",
    "Ukrainians|War|Ukraine",
    "Rohingya people|Genocide|War",
    "Maria Lopez|Murder|Crime",
    "Recipes|Cheese|Featured",
]


def tagging_of(lines, titles=("",)):
    count = len(lines) * len(titles)
    tags = [line.split("|") for line in lines] * len(titles)
    return Tagging.of(tags, title=[*titles] * len(lines), section=[""] * count)


def names_of(known, topics, vocabulary=None):
    names = (vocabulary or known.vocabulary).names
    return {k: None if t == NO_TOPIC else names[t] for k, t in zip(known.keys, topics, strict=True)}


@pytest.fixture(params=["by words", "with the model"])
def known(request):
    if request.param == "with the model":
        request.getfixturevalue("english_model")
    found = knowledge_from(tagging_of(NEWS, [""] * 5), Given({"maria lopez": Kind.PERSON}))
    assert found.with_model == (request.param == "with the model") == (not found.notes)
    return found


def test_names_and_company_give_the_topic(known):
    topic = names_of(known, known.topics.topic)
    assert topic["fulham"] == topic["premier league"] == topic["football"] == "football"
    assert topic["australia sport"] == "sport"
    top = names_of(known, known.vocabulary.tops[known.topics.tops.argmax(axis=1)])
    if known.with_model:
        assert top["labour"] == top["keir starmer"] == "politics and government"
    assert top["cheese"] == "lifestyle and leisure"


def test_nobody_is_filed_under_their_troubles(known):
    kind = dict(zip(known.keys, known.kind, strict=True))
    topic = names_of(known, known.topics.topic)
    for people in ("kurds", "ukrainians", "rohingya people"):
        assert (kind[people], topic[people]) == ("group", "demographic group")
    for country in ("syria", "ukraine"):
        assert (kind[country], topic[country]) == ("place", None)
    assert (topic["murder"], topic["maria lopez"]) == ("homicide", None)


def test_a_lone_country_is_a_place():
    assert [*knowledge_from(tagging_of(["Haiti|Earthquakes"] * 5)).kind] == ["subject", "place"]


def test_what_is_given_is_not_overruled_and_moves_the_company():
    topics = [("football", "medtop:20000823"), ("tennis", ""), ("cheese", "of another vocabulary")]
    known = knowledge_from(tagging_of(NEWS, [""] * 5), Given({"syria": Kind.WORK}, topics))
    topic = names_of(known, known.topics.topic)
    assert known.kind[[*known.keys].index("syria")] == "work"
    assert (topic["football"], topic["tennis"]) == ("American football", None)
    assert topic["fulham"] in ("sport", "American football")
    assert topic["cheese"] == "food and drink enthusiasm"


@pytest.mark.parametrize("lines", [[], ["Art"], ["?|--|0"]])
def test_next_to_no_tags(lines):
    tagging = tagging_of(lines)
    assert len(knowledge_from(tagging).topics.topic) == len(tagging)


def test_an_own_vocabulary_takes_what_belongs_in_it_and_no_more(known):
    topics = [("s", "Sport and elections"), ("f", "Football", "s"), ("w", "War"), ("sy", "Syria")]
    own = own_vocabulary([OwnTopic(*topic) for topic in topics])
    encode = encoder_for("en").encode_names if known.with_model else encode_by_words
    found, _, _ = map_to_own(
        tagging_of(NEWS, [""] * 5), known.kinds, own, known.vocabulary, encode, ()
    )
    topic = names_of(known, found, own)
    assert topic["tennis"] == topic["elections"] == "Sport and elections"
    assert (topic["fulham"], topic["syria"]) == ("Football", "Syria")
    assert topic["recipes"] is topic["kurds"] is topic["ukraine"] is None


def test_an_article_counts_once_under_each_topic_of_its_sure_tags():
    vocabulary = media_topics("en")
    tagging = Tagging.of([["a", "b"], ["b"], ["c"], ["d"]])
    topic = np.array([[*vocabulary.names].index(n) for n in ("tennis", "golf", "health", "golf")])
    totals = topic_totals(tagging, topic, np.array([1, 1, 0.9, 0.3]), vocabulary)
    assert [*vocabulary.names[totals.index]] == ["sport", "golf", "tennis", "health"]
    assert totals.iloc[0].tolist() == [1, 2, 0.5, 2, ["b", "a"]]
    assert totals["level"].tolist() == [1, 2, 2, 1]


def test_the_shipped_vocabulary_is_whole():
    vocabulary = media_topics("pt")
    assert (len(vocabulary.codes), len(vocabulary.tops)) == (1084, 17)
    assert set(vocabulary.labels["topic"]) == set(range(1084))
    assert vocabulary.local_names[vocabulary.position["medtop:07000000"]] == "saúde"


def test_countries_and_years_are_left_out_of_a_subject():
    names = ["US-Israel war on Iran", "Australian politics", "Law (US)", "Chile", "Usage 2026"]
    assert without_countries(names) == ["war on", "politics", "Law", "Chile", "Usage"]


def test_language():
    title = "Famílias ocupam a fazenda e exigem educação no campo"
    assert language_of(tagging_of(["saúde|reforma agrária"], [title])) == "pt"
    assert language_of(tagging_of([f"t{number}" for number in range(300)])) == "en"


@pytest.mark.usefixtures("english_model")
@pytest.mark.parametrize(
    ("company", "sport"), [("NFL", "American football"), ("Premier League", "football")]
)
def test_company_tells_which_sport_a_name_means(company, sport):
    lines = [f"Football|{company}", "Football (College)", "Basketball (College)"]
    known = knowledge_from(tagging_of(lines, [""] * 5))
    topic = names_of(known, known.topics.topic)
    assert topic["football"] == topic["football (college)"] == sport
    assert names_of(known, known.exact_topic)["football"] == sport
    assert topic["basketball (college)"] == "basketball"


@pytest.mark.usefixtures("english_model")
def test_company_alone_gives_a_subject_no_doubtful_subtopic():
    lines = [*["Tennis|Wimbledon"] * 9, "Tennis|Calculators"]
    known = knowledge_from(tagging_of(lines), Given({"calculators": Kind.SUBJECT}))
    assert names_of(known, known.topics.topic)["calculators"] == "sport"


@pytest.mark.usefixtures("english_model")
def test_a_section_alone_does_not_overrule_a_plain_name():
    tags = [["Weddings and Engagements"]] * 30 + [["Fashion"]] * 30
    known = knowledge_from(Tagging.of(tags, title=[""] * 60, section=["Fashion & Style"] * 60))
    assert names_of(known, known.topics.topic)["weddings and engagements"] == "wedding"


@pytest.mark.parametrize(
    ("title", "chance", "unproven"),
    [
        ("Night Owl: a walk by the river", 0.4, False),
        ("Schools ban Night Owl", 0.8, True),
        ("Schools ban Night Owl", 0.95, False),
        ("A walk by the river", 0.8, False),
        ("A walk by the river", 0.5, True),
    ],
)
def test_a_format_needs_evidence(title, chance, unproven):
    tagging = tagging_of(["Night Owl"], [title])
    assert unproven_formats(tagging, np.array([0]), np.array([chance])).tolist() == [unproven]
