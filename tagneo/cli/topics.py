"""`topics`, and `topics tags|set|unset|corrections|use|vocabulary`."""

from typing import Annotated

import typer

from tagneo.analysis.meaning.choices import Kind
from tagneo.cli.options import (
    AllOption,
    EncodingOption,
    Format,
    FormatOption,
    Panel,
    PortalOption,
    SectionOption,
    SinceOption,
    UntilOption,
    open_store,
)
from tagneo.cli.output import print_record, print_rows
from tagneo.errors import UsageError

app = typer.Typer()
group = typer.Typer()
app.add_typer(group, name="topics", rich_help_panel=Panel.TOPICS)

TagsArgument = Annotated[list[str], typer.Argument(metavar="TAG...", help="In any letter case.")]
KindOption = Annotated[str | None, typer.Option(metavar="NAME", help=f"{', '.join(Kind)}.")]


@group.callback(invoke_without_command=True)
def topics(
    context: typer.Context,
    portal: PortalOption = None,
    topic: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show this topic and its subtopics.")
    ] = None,
    depth: Annotated[int, typer.Option(min=1, help="How many levels of topics to show.")] = 1,
    since: SinceOption = None,
    until: UntilOption = None,
    section: SectionOption = None,
    everything: AllOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """The archive by standard topic: the IPTC Media Topics, or a vocabulary of your own."""
    if command := context.invoked_subcommand:
        if topic or since or until or section or depth != 1:
            raise UsageError(f"Put the options after `topics {command}`.")
        context.default_map = {
            command: {"portal": portal, "everything": everything, "output": output.value}
        }
        return
    from tagneo.services.topics import archive_by_topic

    table = archive_by_topic(
        open_store(portal), topic, depth=depth, since=since, until=until, section=section
    )
    if output is Format.TABLE:
        top = min(table["level"], default=1)
        rows = zip(table["level"], table["topic"], strict=True)
        table = table.with_columns(topic=["  " * (level - top) + name for level, name in rows])
    empty = "No article has a tag with a topic."
    print_rows(table, output, everything, percent={"share"}, hide={"code", "level"}, empty=empty)


@group.command()
def tags(
    portal: PortalOption = None,
    topic: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only the tags in or below this topic.")
    ] = None,
    kind: KindOption = None,
    everything: AllOption = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Each tag's kind and topic, the most used tags first."""
    from tagneo.services.topics import tags_by_topic

    table = tags_by_topic(open_store(portal), topic, kind=kind)
    hide = {"code", "top_code", *(() if any(table["corrected"]) else ["corrected"])}
    print_rows(
        table, output, everything, percent=["confidence"], hide=hide, empty="No tag matches."
    )


@group.command("set")
def set_tags(
    names: TagsArgument,
    portal: PortalOption = None,
    topic: Annotated[
        str | None, typer.Option(metavar="NAME", help="The topic's name or code, or none.")
    ] = None,
    kind: KindOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Correct the topic or the kind of some tags. It lasts through imports and merges."""
    from tagneo.services import topics

    topics.set_tags(open_store(portal), *names, topic=topic, kind=kind)
    corrections(portal, output=output)


@group.command()
def unset(
    names: TagsArgument, portal: PortalOption = None, output: FormatOption = Format.TABLE
) -> None:
    """Forget the corrections of some tags."""
    from tagneo.services.topics import unset_tags

    unset_tags(open_store(portal), *names)
    corrections(portal, output=output)


@group.command()
def corrections(
    portal: PortalOption = None, _: AllOption = True, output: FormatOption = Format.TABLE
) -> None:
    """All the corrections of topics and kinds."""
    from tagneo.services.topics import list_corrections

    empty = "No corrections. `tagneo topics set` makes one."
    print_rows(list_corrections(open_store(portal)), output, empty=empty)


@group.command()
def use(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            help="SKOS, or a table of topic, parent, code and synonyms. iptc goes back to IPTC's.",
        ),
    ],
    portal: PortalOption = None,
    encoding: EncodingOption = "utf-8",
    output: FormatOption = Format.TABLE,
) -> None:
    """Map the tags to a vocabulary of your own from now on."""
    from tagneo.services.topics import use_vocabulary

    own = None if file.lower() == "iptc" else file
    count = use_vocabulary(open_store(portal), own, encoding)
    print_record({"vocabulary": own or "IPTC Media Topics", "topics": count}, output)


@group.command()
def vocabulary(
    portal: PortalOption = None, everything: AllOption = False, output: FormatOption = Format.TABLE
) -> None:
    """The topics that tags can have, with their codes."""
    from tagneo.services.topics import list_vocabulary

    print_rows(list_vocabulary(open_store(portal)), output, everything)
