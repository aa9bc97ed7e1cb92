"""A vocabulary of standard topics, and the IPTC Media Topics (© IPTC, CC BY 4.0) as one."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import scipy

from tagneo.matrices import Floats, Ints, Mask, Matrix, Texts

NO_TOPIC = -1
DATA = Path(__file__).with_name("data")
IPTC_PREFIX, IPTC_URI = "medtop:", "http://cv.iptc.org/newscodes/mediatopic/"

_COLUMNS = {
    **{language: [language] for language in ("ar", "da", "de", "es", "fr", "sv")},
    "en": ["en-GB", "en-US"],
    "nn": ["no-NN"],
    "no": ["no-NB"],
    "pt": ["pt-BR", "pt-PT"],
    **{language: ["zh-Hans"] for language in ("zh", "yue", "wuu")},
}
_MANY_SIBLINGS = 50
_TROUBLES = (
    *("crime", "disaster, accident and emergency incident", "conflict, war and peace"),
    *("disease and condition", "discrimination", "illegal immigration", "social condition"),
    *("social problem", "death and dying", "religious conflict", "cult", "dictatorship"),
    *("sentencing (criminal)", "arrest", "drug use in sport", "pornography", "bankruptcy"),
)
# These only hold other topics together. An editor would file nothing under them.
_CONTAINERS = ("competition discipline", "products and services", "belief systems", "musical genre")


@dataclass(frozen=True, eq=False)
class TopicVocabulary:
    """Topics are numbered from 0, and each array has a row for each.

    `labels` has the columns `topic`, `label` and `example`. It is sorted by topic,
    with a row or more for each. An example is narrower than its topic, as cheese is than food.
    """

    codes: Texts
    names: Texts
    local_names: Texts  # in the portal's language, where the vocabulary has that
    parents: Ints  # or NO_TOPIC
    labels: pd.DataFrame
    troubles: Mask  # what nobody should be filed under for being in the news for it
    containers: Mask

    @cached_property
    def ancestry(self) -> Matrix:
        """Topics by topics, with a one where the column is the row or one of its ancestors."""
        return ancestry_of(self.parents)

    @cached_property
    def lineage(self) -> Floats:
        """`ancestry` as a dense array."""
        return np.asarray(self.ancestry.toarray())

    @cached_property
    def depth(self) -> Ints:
        """Each topic's level, which is 1 at the top."""
        return np.diff(self.ancestry.indptr).astype(np.int64)

    @cached_property
    def tops(self) -> Ints:
        """The top-level topics."""
        return np.flatnonzero(self.parents == NO_TOPIC)

    @cached_property
    def top_of(self) -> Ints:
        """For each topic, the position in `tops` of its top-level topic."""
        return self.ancestry[:, self.tops].indices.astype(np.int64)

    @cached_property
    def crowded(self) -> Mask:
        """Which topics are in a family of very many, such as the sports."""
        siblings = np.bincount(self.parents + 1)[self.parents + 1]
        return np.asarray(self.ancestry @ ((siblings > _MANY_SIBLINGS) & (self.depth > 1)) > 0)

    @cached_property
    def position(self) -> dict[str, int]:
        """The number of the topic with each code."""
        return {code: number for number, code in enumerate(self.codes)}

    def within(self, topic: int) -> Mask:
        """Which topics are this one or below it."""
        return np.asarray(self.ancestry[:, [topic]].toarray().ravel() > 0)

    def lifted(self, topics: Ints, allowed: Mask) -> Ints:
        """Each topic if it is allowed, else its nearest ancestor that is, else NO_TOPIC."""
        while (barred := (topics != NO_TOPIC) & ~allowed[topics]).any():
            topics = np.where(barred, self.parents[topics], topics)
        return topics


def ancestry_of(parents: Ints) -> Matrix:
    """A matrix with a one where the column is the row or one of its ancestors."""
    rows: list[Ints] = [np.arange(len(parents))]
    columns = rows.copy()
    while (goes_on := parents[columns[-1]] != NO_TOPIC).any():
        rows.append(rows[-1][goes_on])
        columns.append(parents[columns[-1][goes_on]])
    cells = np.concatenate(rows), np.concatenate(columns)
    return scipy.sparse.csr_array((np.ones(len(cells[0]), np.float32), cells), (len(parents),) * 2)


@cache
def media_topics(language: str) -> TopicVocabulary:
    """The IPTC Media Topics, labelled in English and, if IPTC has it, in this language.

    The everyday synonyms and examples in topic-synonyms.csv are ours, not IPTC's.
    """
    table = pd.read_csv(DATA / "iptc-media-topics.csv", dtype=str)
    local = _COLUMNS.get(language, ["en-GB"])
    labels = table.melt("id", sorted({"en-GB", *local}), value_name="label")
    # On a news site, Culture is the whole of the arts, not IPTC's narrower topic of that name.
    labels["label"] = labels["label"].replace(["culture", "cultura", "Kultur"], "cultural life")
    ours = pd.read_csv(DATA / "topic-synonyms.csv", dtype=str)
    labels = pd.concat([labels, ours[ours["language"].fillna(language) == language]])
    ids, names = pd.Index(table["id"]), table["en-GB"]
    labels["topic"] = ids.get_indexer(pd.Index(labels["id"]))
    labels["example"] = labels["relation"] == "example"
    labels = labels[["topic", "label", "example"]].dropna().drop_duplicates()
    parents = ids.get_indexer(pd.Index(table["parent"]))
    return TopicVocabulary(
        codes=(IPTC_PREFIX + table["id"]).to_numpy(dtype=object),
        names=names.to_numpy(dtype=object),
        local_names=table[local[0]].fillna(names).to_numpy(dtype=object),
        parents=parents,
        labels=labels.sort_values("topic", kind="stable"),
        troubles=ancestry_of(parents) @ names.isin(_TROUBLES).to_numpy() > 0,
        containers=names.isin(_CONTAINERS).to_numpy(),
    )
