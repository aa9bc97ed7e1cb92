"""Writes docs/commands.md from the commands' own help: `python scripts/command_reference.py`."""

import inspect
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

import typer

from tagneo.cli.main import build_app

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
# Options that are explained once, in the opening. The same flag with other help is not shared.
SHARED = {
    "--portal": "The portal to use",
    "--format": "",
    "--all": "",
    "--dry-run": "Show what would change",
    "--encoding": "The file's encoding",
    "--since": "Only articles",
    "--until": "Only articles",
    "--section": "Only articles",
}
OPENING = """\
# Commands

<!-- Written by scripts/command_reference.py. Change the commands' help, and run that. -->

Results go to standard output; notes and progress go to standard error. Tags are found in any
letter case.

| Shared option | Meaning |
|---|---|
| `--portal NAME`, `-p` | Which portal. Needless if there is one, or if `TAGNEO_PORTAL` is set. |
| `--format table\\|json\\|csv` | JSON is unrounded. In CSV, a formula gets a leading `'`. |
| `--all` | Every row. Without it, a list shows its top rows in any format. |
| `--dry-run` | Show what would change, and stop. |
| `--encoding NAME` | The file's encoding, if not UTF-8, such as cp1252. |
| `--since DAY`, `--until DAY` | Only articles of these days (2026-01-31), both included. |
| `--section NAME` | Only articles in this section. |

| Exit code | Meaning |
|---|---|
| 0 | Success |
| 1 | Failure |
| 2 | Wrong usage |
| 3 | Finished, with rejected rows or failed checks |
"""


def reference() -> str:
    commands = _commands(typer.main.get_command(build_app()), "tagneo")
    return "\n".join([OPENING, *(_section(name, command) for name, command in commands)])


def _commands(command: Any, name: str) -> Iterator[tuple[str, Any]]:
    if not hasattr(command, "commands") or (name != "tagneo" and command.invoke_without_command):
        yield name, command
    for word, child in getattr(command, "commands", {}).items():
        yield from _commands(child, f"{name} {word}")


def _section(name: str, command: Any) -> str:
    types = get_type_hints(inspect.unwrap(command.callback))
    usage, rows = [name], []
    for parameter in command.params:
        value = parameter.metavar or _placeholder(types[parameter.name])
        if parameter.param_type_name == "argument":
            signature = value.replace("TEXT", parameter.name.upper())
            usage.append(signature)
        elif _is_shared(parameter):
            usage.append(f"[{parameter.opts[0]}]")
            continue
        else:
            names = ", ".join([*parameter.opts, *parameter.secondary_opts])
            signature = names if parameter.is_flag else f"{names} {value}"
        if (meaning := _meaning(parameter)) not in ("", "In any letter case."):
            rows.append(f"- `{signature}`: {meaning}")
    heading, purpose = name.removeprefix("tagneo "), inspect.cleandoc(command.help)
    lines = [f"## {heading}", f"`{' '.join(usage)}`", "", purpose, *rows, ""]
    return "\n".join(lines)


def _is_shared(parameter: Any) -> bool:
    opening = SHARED.get(parameter.opts[0])
    return opening is not None and (parameter.help or "").startswith(opening)


def _placeholder(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return "|".join(get_args(kind))
    if get_args(kind):  # a list, or optional
        return _placeholder(get_args(kind)[0])
    if issubclass(kind, Enum):
        return "|".join(member.value for member in kind)
    return {int: "N", float: "X", Path: "FILE"}.get(kind, "TEXT")


def _meaning(parameter: Any) -> str:
    default = parameter.default
    shown = default is not None and not isinstance(default, bool | list | tuple)
    text = f"{parameter.help or ''} Default: `{default}`." if shown else parameter.help or ""
    return " ".join(text.split())


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
