"""A user's own vocabulary of topics, from a table or a SKOS file."""

import re
from collections.abc import Sequence

from tagneo.errors import InputError
from tagneo.model import OwnTopic
from tagneo.names import key_of, suggestion, tidy
from tagneo.readers.sources import Origin, Source
from tagneo.readers.tables import Column, Row, open_table, read_table
from tagneo.readers.taxonomy import table_or_rdf

MOST_TOPICS, MOST_TOP_TOPICS, MOST_LEVELS = 20_000, 1_000, 20

_COLUMNS = {
    "name": Column(
        *("topic", "name", "label", "prefLabel", "term", "category", "child", "narrower", "title")
    ),
    "code": Column("code", "id", "uri", "qcode", "slug", required=False),
    "parent": Column(
        "parent", "broader", "parent code", "parent id", "parent topic", required=False
    ),
    "synonyms": Column("synonyms", "altLabel", "aliases", "examples", required=False),
    "tags": Column("tags", "keywords", required=False),  # only to tell a table of articles
}


def read_vocabulary(origin: Origin, language: str, encoding: str = "utf-8") -> list[OwnTopic]:
    """The topics. SKOS concepts are named in `language` where the file has that."""
    source, syntax = table_or_rdf(origin, encoding)
    name = source.name if isinstance(source, Source) else "the DataFrame"
    if syntax:
        from tagneo.readers.skos import read_concepts

        assert isinstance(source, Source)
        topics = read_concepts(source, syntax, language)
    else:
        found = open_table(source, _COLUMNS).found
        if "tags" in found and key_of(found["name"]) == "title":
            problem = "this looks like articles. Give SKOS, or a table with a column topic."
            raise InputError(problem, name)
        topics = _of_table(read_table(source, _COLUMNS))
    _check(topics, name)
    return topics


def _of_table(rows: Sequence[Row]) -> list[OwnTopic]:
    """A parent is given by its code or its name. Without codes, it needs no row of its own."""
    by_code: dict[str, tuple[OwnTopic, Row]] = {}
    for row in rows:
        if not (name := tidy(row["name"]) or ("" if row["code"] else tidy(row["parent"]))):
            raise row.error("the topic has no name. Give it one, or delete the line.")
        labels = tuple(filter(None, map(tidy, re.split("[|;,]", row["synonyms"]))))
        parent = tidy(row["parent"]) if tidy(row["name"]) else ""
        topic = OwnTopic(tidy(row["code"]) or name, name, parent, labels)
        earlier, first = by_code.setdefault(key_of(topic.code), (topic, row))
        if earlier != topic:
            raise row.error(
                f"“{topic.code}” is on line {first.line} too. Keep one of the two, or give each"
                " its own code in a column called code."
            )
    topics = [topic for topic, _ in by_code.values()]
    codes = {key_of(t.name): t.code for t in topics} | {key_of(t.code): t.code for t in topics}
    with_codes = any(row["code"] for row in rows)
    for topic, row in by_code.values():
        if topic.parent not in ("", "0") and key_of(topic.parent) not in codes:  # 0 is WordPress's
            if with_codes:
                hint = suggestion(topic.parent, {topic.name: 0 for topic in topics})
                raise row.error(f"the parent “{topic.parent}” has no line of its own.{hint}")
            codes[key_of(topic.parent)] = topic.parent
            topics.append(OwnTopic(topic.parent, topic.parent))
    return [topic._replace(parent=codes.get(key_of(topic.parent), "")) for topic in topics]


def _check(topics: Sequence[OwnTopic], source: str) -> None:
    if not topics:
        raise InputError("it has no topics. Give SKOS, or a table with a column topic.", source)
    if len(topics) > MOST_TOPICS or sum(not topic.parent for topic in topics) > MOST_TOP_TOPICS:
        raise InputError(
            f"a vocabulary may have {MOST_TOPICS:,} topics, of which {MOST_TOP_TOPICS:,} have no"
            " parent. Give a part of this one.",
            source,
        )
    parents = {topic.code: topic.parent for topic in topics}
    for topic in topics:
        above = topic.code
        for _ in range(MOST_LEVELS):
            above = parents.get(above, "")
        if above:
            raise InputError(
                f"the parents of “{topic.name}” go round in a circle, or on for more than"
                f" {MOST_LEVELS} levels. Leave one of them without a parent.",
                source,
            )
