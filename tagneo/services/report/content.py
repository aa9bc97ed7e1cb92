"""Computes everything that the report shows of one portal."""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pandas as pd

from tagneo.analysis.check.limits import Check
from tagneo.analysis.periods import Period, span_of
from tagneo.analysis.transitions.choices import Model
from tagneo.messages import Note
from tagneo.model import DecisionKind
from tagneo.names import key_of
from tagneo.progress import working
from tagneo.report.content import HierarchyContent, PortalContent, VisitsContent
from tagneo.report.figures import ENOUGH_VIEWS
from tagneo.report.tag_pages import MOST_PAGES
from tagneo.results import Table
from tagneo.services import hierarchy, network, visits
from tagneo.services.check import check
from tagneo.services.duplicates import find_duplicates
from tagneo.services.endogeneity import endogeneity
from tagneo.services.hierarchy.building import ensure_built
from tagneo.services.marks.questions import portal_questions
from tagneo.services.missing import missing
from tagneo.services.optional import if_possible
from tagneo.services.recirculation import recirculation
from tagneo.services.report.subjects import not_subjects
from tagneo.services.topics import archive_by_topic
from tagneo.services.transitions import next_for_all
from tagneo.services.trends import trends
from tagneo.store.graph import read_tagging
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import current_decisions, read_rules, section_keys
from tagneo.store.reuse import sharing_reads

NEXT_TAGS = 8
THREADS = 3  # while one part waits for the server, others compute

type Fields = dict[str, Any]  # some of the fields of PortalContent


def portal_content(store: PortalStore) -> tuple[PortalContent, tuple[Note, ...]]:
    """The report's results, all of one revision even if an import runs meanwhile, and notes."""
    store = sharing_reads(store)
    notes = ensure_built(store)
    with working(f"Analysing {store.name}"):
        return store.read(lambda: _all_parts(store)), notes


def _all_parts(store: PortalStore) -> PortalContent:
    threads = ThreadPoolExecutor(THREADS)
    try:
        results = threads.map(lambda part: part(store), PARTS)
        # A merge since the start makes this one write, which would wait for this very reader if
        # it ran in another thread.
        fields = _hierarchy(store)
        lacking = if_possible(lambda: missing(store))
        for result in results:
            fields |= result
        fields["questions"] = portal_questions(
            store,
            fields["tagging"],
            duplicates=Table.of_frame(fields["duplicates"]),
            links=fields["hierarchy"] and Table.of_frame(fields["hierarchy"].links),
            missing=lacking,
        )
        return PortalContent(**fields)
    finally:
        threads.shutdown(cancel_futures=True)


def _articles(store: PortalStore) -> Fields:
    tagging, state = read_tagging(store, "id", "published", "section", "title", "url"), store.state
    return {
        "name": store.name,
        "slice_of": state.parent and f"{state.parent}: {state.selection}",
        "tagging": tagging,
        "span": _span(tagging.details["published"]),
        "section_keys": section_keys(store),
        "merged": _merged(store),
    }


def _merged(store: PortalStore) -> dict[str, str]:
    rules, merges = read_rules(store), current_decisions(store, DecisionKind.MERGE)
    return {merge.tag: rules.target(merge.key) for merge in merges}


def _cleanup(store: PortalStore) -> Fields:
    duplicates = find_duplicates(store)  # first, so that the check finds them cached
    health = check(store, dry_run=True)
    workflow = health.findings.loc[health.findings["check"] == Check.WORKFLOW.value, "item"]
    return {
        "duplicates": duplicates.to_frame(),
        "health": health,
        "workflow_keys": frozenset(map(key_of, workflow)),
    }


def _network(store: PortalStore) -> Fields:
    return {
        "stats": if_possible(lambda: network.stats(store)),
        "community_of": if_possible(lambda: network.community_of(store)),
        "communities": _frame_if_possible(lambda: network.communities(store)),
    }


def _distributions(store: PortalStore) -> Fields:
    """Betweenness is always estimated, so that no report waits for the exact figure."""
    variants = (False, True) if section_keys(store) else (False,)

    def curves(figure: Any) -> list[pd.DataFrame] | None:
        return if_possible(
            lambda: [
                network.distribution(store, figure, without_sections=v, exact=False).to_frame()
                for v in variants
            ]
        )

    found = {figure: curves(figure) for figure in ("degree", "betweenness", "clustering")}
    return {"distributions": {figure: tables for figure, tables in found.items() if tables}}


def _hierarchy(store: PortalStore) -> Fields:
    def content() -> HierarchyContent:
        return HierarchyContent(
            hierarchy.links(store).to_frame(),
            hierarchy.show(store).to_frame(),
            hierarchy.describe(store),
            hierarchy.last_settings(store),
            hierarchy.is_stale(store),
        )

    return {"hierarchy": if_possible(content)}


def _readers(store: PortalStore) -> Fields:
    return {
        "next_tags": _next_tags(store, Model.ENDOGENOUS),
        "endogeneity": _frame_if_possible(lambda: endogeneity(store)),
    }


def _visits(store: PortalStore) -> Fields:
    if not visits.has_visits(store):
        return {"visits": None}
    views, audience = visits.views(store).to_frame(), visits.audience(store).to_frame()
    audience = audience.set_index("key")
    often_followed = audience["views"] * audience["share_followed"].astype(float) >= ENOUGH_VIEWS
    content = VisitsContent(
        _span(views["day"]),
        views,
        audience,
        _next_tags(store, Model.BLENDED, skipped=set(audience.index[~often_followed])),
        if_possible(lambda: visits.evaluate(store)),
        if_possible(lambda: recirculation(store)),
    )
    return {"visits": content}


def _next_tags(
    store: PortalStore, model: Model, skipped: Collection[str] = ()
) -> pd.DataFrame | None:
    return _frame_if_possible(
        lambda: next_for_all(store, model, NEXT_TAGS, sources=MOST_PAGES, skipped=skipped)
    )


def _topics(store: PortalStore) -> Fields:
    return {
        "not_subjects": not_subjects(store),
        "topics": if_possible(lambda: archive_by_topic(store)),
    }


def _trends(store: PortalStore) -> Fields:
    return {"trends": if_possible(lambda: trends(store))}


# They run side by side, so the slowest come first.
PARTS = (_visits, _network, _cleanup, _topics, _readers, _distributions, _trends, _articles)


def _frame_if_possible(compute: Callable[[], Table]) -> pd.DataFrame | None:
    return if_possible(lambda: compute().to_frame())


def _span(days: pd.Series[Any]) -> Period | None:
    return span_of(days.to_numpy().astype("datetime64[D]"))
