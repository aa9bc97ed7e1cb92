"""The Jinja environment, with the filters and functions that the templates use."""

from functools import cache

import jinja2

from tagneo.messages import counted
from tagneo.report import embedding, figures, wording
from tagneo.report.addresses import in_address
from tagneo.report.network_map import MOST_TAGS
from tagneo.report.side_by_side import side_by_side, under_common_tag


@cache
def environment() -> jinja2.Environment:
    """The templates, with escaping on, and the filters and functions that they use."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(embedding.FOLDER / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.do"],
    )
    environment.filters.update(
        cells=figures.cells,
        counted=counted,
        records=lambda table: table.to_dict("records"),
        day=wording.day,
        in_words=wording.in_words,
        json=embedding.json_in_page,
        listed=wording.listed,
        number=wording.number,
        percent=wording.percent,
        plain_reason=wording.plain_reason,
        quoted=wording.quoted,
        rows=figures.rows,
        in_address=in_address,
    )
    environment.globals.update(
        MAPPED_TAGS=MOST_TAGS,
        command=wording.command,
        curves=figures.curves,
        days=wording.days,
        embedding=embedding,
        clearly_above_site=figures.clearly_above_site,
        clearly_apart=figures.clearly_apart,
        leading=figures.leading,
        web_address=wording.web_address,
        most_used=figures.most_used,
        under_common_tag=under_common_tag,
        side_by_side=side_by_side,
        zip=zip,
    )
    return environment
