def archive(**children):
    return [[head, tag] for head, tags in children.items() for tag in tags.split()] * 12


def test_compare_in_each_format(cli, make_portal):
    first = make_portal(archive(Sport="Golf Tennis Chess", Games="Poker Bridge", Farms="Hens Pigs"))
    second = make_portal(archive(Sport="Golf Tennis", Games="Poker Bridge Chess"))
    figures = cli("compare", first.name, second.name, "--format", "json").json
    assert figures["matched_tags"] == 7
    assert 0 < figures["nmi"] < figures["lmi"] < 1
    assert [row["tag"] for row in figures["filed_differently"]] == ["Chess"]

    text = cli("compare", first.name, second.name, first.name).out
    assert all(part in text for part in ("LMI", "Most alike", "Farms", "different branches"))
    text = cli("compare", first.name, second.name).out
    assert (text.count("75.0%"), "similarity" in text) == (2, False)  # Sport and Games, once each
    header, _ = cli("compare", first.name, second.name, "--format", "csv").out.splitlines()
    assert header.startswith("first,second,matched_tags,")


def test_too_little_to_compare(cli, make_portal):
    first, empty = make_portal(archive(Sport="Golf Tennis")), make_portal()
    outcome = cli("compare", first.name, empty.name)
    assert (outcome.code, outcome.out) == (1, "")
    assert cli("compare", first.name).code == 2
    assert cli("match", first.name, empty.name, "--format", "json").json == []


def test_a_table_of_matches_may_come_back_with_the_portals_swapped(cli, make_portal, tmp_path):
    first, second = make_portal(["Joe Biden"]), make_portal(["Biden, Joseph R Jr"])
    path = tmp_path / "matches.csv"
    assert "0 pairs accepted, 1 proposed" in cli("match", first.name, second.name, "-o", path).err
    path.write_text(path.read_text(encoding="utf-8").replace("\n,", "\nyes,"), encoding="utf-8")
    (row,) = cli("match", second.name, first.name, "--apply", path, "--format", "json").json
    assert (row["other"], row["status"], row["reason"]) == ("Joe Biden", "accepted", "ruling")
