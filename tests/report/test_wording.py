from datetime import date

from tagneo.report.wording import command, days, in_words, listed, percent, plain_reason


def test_a_percentage_says_neither_none_nor_all_untruly():
    shares = [0, 0.0004, 0.034, 0.5, 0.997, 0.99996, 1]
    assert [*map(percent, shares)] == [
        "0%",
        "under 0.1%",
        "3.4%",
        "50%",
        "99.7%",
        "over 99.9%",
        "100%",
    ]


def test_a_period_gives_its_year_once():
    assert days(date(2025, 1, 2), date(2025, 3, 4)) == "2\xa0January to 4\xa0March 2025"
    assert days(date(2024, 1, 2), date(2025, 3, 4)) == "2\xa0January 2024 to 4\xa0March 2025"


def test_a_notes_period_is_written_out():
    assert in_words("a (2025-01-02 to 2025-03-04)") == "a (2\xa0January to 4\xa0March 2025)"


def test_a_reason_loses_its_terms_but_not_its_tags():
    assert plain_reason("frozen clique, always together") == "always together"
    assert (
        plain_reason("same neighbours, “typing slip 2011-12” took over in 2011-12")
        == "used with the same tags, “typing slip 2011-12” took over in December 2011"
    )


def test_names_are_escaped():
    assert listed(["<a>", "B", "C"]) == "&lt;a&gt;, B and C"
    assert command("check", "a <b>") == "<code>tagneo check --portal &#39;a &lt;b&gt;&#39;</code>"
