"""Turns the proposals that nobody has decided on into questions for a report."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import combinations
from typing import Any

from tagneo.analysis.hierarchy.choices import LinkReason
from tagneo.matrices import Tagging
from tagneo.messages import counted
from tagneo.names import key_of
from tagneo.report.questions import Question, Questions
from tagneo.report.wording import plain_reason
from tagneo.results import Table
from tagneo.services.optional import if_possible
from tagneo.store.connection import Connection
from tagneo.store.edits import read_edits
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import read_rules

DOUBTFUL = 0.6  # a link of the hierarchy is asked about if its confidence is below this


def portal_questions(
    store: PortalStore,
    tagging: Tagging,
    *,
    duplicates: Table | None = None,
    links: Table | None = None,
    missing: Table | None = None,
) -> Questions:
    """Questions on these rows of `find_duplicates`, `hierarchy.links` and `missing`.

    `tagging` is the whole portal's, with each article's id, day, title and address. A slice gets
    no questions, because it holds no decisions of its own.
    """
    questions: list[Question] = []
    if not store.state.parent:
        questions += _duplicates(store.name, duplicates) if duplicates else ()
        questions += _links(store.name, links, tagging) if links else ()
        questions += _missing(store, missing) if missing else ()
    return _about(questions, {store.name: tagging})


def match_questions(connection: Connection, taggings: Mapping[str, Tagging]) -> Questions:
    """Questions on the doubtful matches between every two of these portals, slices aside."""
    from tagneo.services.comparing import match

    # Sorted, so that a question and its mark are the same whatever the order of the portals.
    whole = sorted(name for name in taggings if not PortalStore(connection, name).state.parent)
    questions = [
        Question("match", first, tag, other, second, confidence=confidence, reason=reason)
        for first, second in combinations(whole, 2)
        if (pairs := if_possible(partial(match, connection, first, second)))
        for tag, other, status, confidence, reason in _rows(
            pairs, "tag", "other", "status", "confidence", "reason"
        )
        if status == "proposed"
    ]
    return _about(questions, taggings)


def unanswered(store: PortalStore, missing: Table) -> Table:
    """The rows of `missing` that nobody has accepted or rejected."""
    rules = read_rules(store)
    answered = {(rules.target(edit.key), edit.article) for edit in read_edits(store)}
    return missing.where(
        answered.isdisjoint([(key_of(tag), id), (key_of(tag), "")])
        for tag, id in _rows(missing, "tag", "id")
    )


def _about(questions: list[Question], taggings: Mapping[str, Tagging]) -> Questions:
    """The questions whose tags and articles `taggings` has. An import may have come between."""
    tags = {portal: {"", *tagging.names} for portal, tagging in taggings.items()}
    ids = {portal: {"", *tagging.details["id"].tolist()} for portal, tagging in taggings.items()}
    known = [
        each
        for each in questions
        if each.tag in tags[each.portal]
        and each.other in tags[each.other_portal or each.portal]
        and each.id in ids[each.portal]
    ]
    return Questions(known, taggings)


def _duplicates(portal: str, groups: Table) -> Iterator[Question]:
    for (kept, *others), confidence, reason in _rows(groups, "tags", "confidence", "reason"):
        for tag in others:
            yield Question(
                "duplicate", portal, tag, kept, confidence=confidence, reason=plain_reason(reason)
            )


def _links(portal: str, links: Table, tagging: Tagging) -> Iterator[Question]:
    doubtful = [
        (child, parent, confidence)
        for child, parent, confidence, reason in _rows(
            links, "child", "parent", "confidence", "reason"
        )
        if reason != LinkReason.PIN and confidence < DOUBTFUL
    ]
    if not doubtful:
        return
    children, parents = ([tagging.position[key_of(row[end])] for row in doubtful] for end in (0, 1))
    together = tagging.network.weights[children, parents].tolist()
    for (child, parent, confidence), shared, articles in zip(
        doubtful, together, tagging.articles[children].tolist(), strict=True
    ):
        reason = f"“{parent}” is on {shared:,} of {counted(articles, 'article')} with “{child}”"
        yield Question("link", portal, child, parent, confidence=confidence, reason=reason)


def _missing(store: PortalStore, missing: Table) -> Iterator[Question]:
    rows = _rows(unanswered(store, missing), "tag", "id", "confidence", "evidence")
    for tag, id, confidence, evidence in rows:
        yield Question("missing", store.name, tag, "", "", id, confidence, evidence)


def _rows(table: Table, *headings: str) -> Iterator[tuple[Any, ...]]:
    return zip(*(table[heading] for heading in headings), strict=True)
