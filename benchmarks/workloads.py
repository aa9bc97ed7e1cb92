"""The files that the speed benchmark works on, made from the real archives."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

ARCHIVES = {
    "small": "nyt-rss",
    "guardian": "guardian",
    "nyt": "nyt",
    "other": "nyt-2017-2019",
    "tenfold": "guardian",
}
NIGHT = 200
VIEWS_PER_ARTICLE, MOST_VIEWS = 15, 1_000_000
MARKS = 200
RECENT = 5_000  # articles that the log's visitors read
READS_ON = 0.35  # the chance that a view is followed by another
RARE = 9  # articles; each copy of the archive has rare tags of its own, as later years would
SUFFIXES = ["", "Alder", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Rowan"]


@dataclass(frozen=True)
class Workload:
    archive: Path
    night: Path  # articles that are not in the archive yet
    log: Path
    hub: str
    middling_tags: list[str]  # two for a merge, and two for each mark
    articles: int


def workload(size: str, data: Path, folder: Path) -> Workload:
    archive = data / "portals" / f"{ARCHIVES[size]}.csv.gz"
    articles = pd.read_csv(archive, dtype=str, keep_default_na=False)
    if size == "tenfold":
        articles, archive = tenfold(articles), folder / "tenfold.csv.gz"
        articles.to_csv(archive, index=False, compression={"method": "gzip", "compresslevel": 1})
    night = articles.sample(NIGHT, random_state=0)
    night.assign(id=night["id"] + "-new").to_csv(folder / "night.csv", index=False)
    write_log(articles, folder / "access.log")
    ranked = articles["tags"].str.split("|").explode().loc[lambda tags: tags != ""].value_counts()
    middling = ranked.index[100 : 102 + 2 * MARKS].tolist()
    return Workload(
        archive,
        folder / "night.csv",
        folder / "access.log",
        ranked.index[0],
        middling,
        len(articles),
    )


def write_marks(work: Workload, portal: str, path: Path) -> None:
    """An editor's morning: merges, and as many links of the tree forbidden."""
    tags = work.middling_tags[2:]
    marks = pd.DataFrame({"tag": tags[1::2], "other": tags[::2], "portal": portal})
    marks["question"] = ["duplicate", "link"] * (MARKS // 2)
    marks["mark"] = ["yes", "no"] * (MARKS // 2)
    marks.to_json(path, orient="records")


def tenfold(articles: pd.DataFrame) -> pd.DataFrame:
    tag_lists = articles["tags"].str.split("|")
    rare = set(tag_lists.explode().value_counts().loc[lambda uses: uses < RARE].index) - {""}
    days = pd.to_datetime(articles["published"].str[:10])
    copies = []
    for number, suffix in enumerate(SUFFIXES):
        renamed = {tag: f"{suffix} {tag}".strip() for tag in rare}
        copies.append(
            articles.assign(
                id=articles["id"] + f"-{number}",
                published=days - number * (days.max() - days.min()),
                tags=["|".join(renamed.get(tag, tag) for tag in tags) for tags in tag_lists],
            )
        )
    return pd.concat(copies, ignore_index=True)


def write_log(articles: pd.DataFrame, path: Path) -> None:
    """An Apache log with nothing to skip: each line is a person's view of an article.

    As on a news site, a few recent articles get most of the views, and most visitors read one.
    """
    random, size = np.random.default_rng(0), min(len(articles) * VIEWS_PER_ARTICLE, MOST_VIEWS)
    recent = articles.sort_values("published")["id"].tail(RECENT).str.replace(" ", "%20")
    appeal = random.permutation(1 / np.arange(1, len(recent) + 1))
    pages = random.choice(recent.to_numpy(), size, p=appeal / appeal.sum())
    visitors = np.cumsum(random.random(size) > READS_ON).tolist()
    browser = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0"
    with path.open("w", encoding="utf-8") as log:
        for line, (visitor, page) in enumerate(zip(visitors, pages, strict=True)):
            address = f"10.{visitor >> 16}.{visitor >> 8 & 255}.{visitor & 255}"
            clock = f"{line // 3600 % 24:02}:{line // 60 % 60:02}:{line % 60:02}"
            request = f'[{1 + line * 28 // size:02}/Feb/2026:{clock} +0000] "GET /{page} HTTP/1.1"'
            log.write(f'{address} - - {request} 200 512 "-" "{browser}"\n')
