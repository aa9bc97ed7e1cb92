"""The content of a portal that has articles and nothing else."""

from dataclasses import fields

import pandas as pd

from tagneo.analysis.periods import span_of
from tagneo.matrices import Tagging
from tagneo.report.content import PortalContent


def content(tag_lists, published=None, section="", url="", **results):
    ids = [f"a{number}" for number in range(len(tag_lists))]
    days = pd.to_datetime(pd.Series(published, index=range(len(ids))))
    titles = [f"Title of {id}" for id in ids]
    tagging = Tagging.of(tag_lists, id=ids, published=days, section=section, title=titles, url=url)
    given = {
        "tagging": tagging,
        "span": span_of(days.to_numpy("datetime64[D]")),
        "section_keys": frozenset(),
        "merged": {},
        "workflow_keys": frozenset(),
        "not_subjects": frozenset(),
        "duplicates": pd.DataFrame({"tags": []}),
    }
    return PortalContent(**{field.name: None for field in fields(PortalContent)} | given | results)
