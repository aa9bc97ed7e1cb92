"""The commands that the README and the tutorial show, run in order on the demo."""

import re
import shlex
from functools import partial
from pathlib import Path

from tagneo.demo.audience import browse
from tagneo.demo.newsroom import COURIER, write_articles
from tagneo.services import demo

ROOT = Path(__file__).parents[1]
# These would act on the machine or a site, or wait for a person.
ONLY_PARSED = {"db", "push", "apply"}


def commands(page):
    blocks = re.findall(r"^```(?:sh|console)\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)
    lines = re.findall(r"^(?:\$ )?tagneo (.*)", "".join(blocks).replace("\\\n", ""), re.M)
    return [shlex.split(line, comments=True) for line in lines]


def test_the_demo_and_every_command_shown_work(cli, new_name, tmp_path, monkeypatch):
    prefix = new_name()
    monkeypatch.setattr(demo, "load_demo", partial(demo.load_demo, prefix=prefix))
    monkeypatch.setenv("TAGNEO_PORTAL", f"{prefix}-courier")
    monkeypatch.setenv("COLUMNS", "120")  # the tour cuts lines to the terminal's width
    monkeypatch.chdir(tmp_path)
    articles = write_articles(COURIER).tail(500)
    articles.to_csv("articles.csv", index=False)
    articles.head(300).to_csv("rival.csv", index=False)
    browse(articles).to_csv("visits.csv", index=False)

    tour = cli("demo")
    assert tour.code == 0, tour.err
    assert f"$ tagneo recirculation -p {prefix}-courier" in tour.out
    assert re.search(r"^Sport .* to [\d.]+\*$", tour.out, re.M)  # clearly above the site
    for planted in ("Premier Leauge", "Heatwave: ", "─ Football"):
        assert planted in tour.out
    assert (tmp_path / "tagneo-demo.html").exists()

    shown = [words for page in ("README.md", "docs/tutorial.md") for words in commands(page)]
    assert ["demo"] in shown
    for words in filter(["demo"].__ne__, shown):
        ours = [
            re.sub(r"^(?:demo-(?=\w+$)|(?=(?:news|rival)$))", f"{prefix}-", word) for word in words
        ]
        result = cli(*ours, *(["--help"] if words[0] in ONLY_PARSED else []))
        assert result.code == 0, f"tagneo {shlex.join(words)}: {result.err}"
