"""Errors and notes whose remedy is worded by the front end.

The code that finds a problem says which option or command would help, as data:

    Message("Nothing was imported. To import it anyway, add ", Option("force", True), ".")

The terminal shows that as `--force`, and Python as `force=True`.
"""

import shlex

# Flags and calls whose names do not follow from each other.
_FLAGS = {
    "figures": "--with",
    "limits": "--max",
    "parameters": "--param",
    "path": "--output",
    "patterns": "--pattern",
    "portals": "--portal",
}
_DATABASE_COMMANDS = {
    *("backup", "compare", "coverage", "cypher", "demo", "match", "portals", "report", "restore")
}


class Option:
    """An option, by its name in Python, and perhaps the value to give it."""

    def __init__(self, name: str, value: object = None) -> None:
        self.name, self.value = name, value

    def shell_words(self) -> list[str]:
        """The flag, and its value if it has one, as the arguments of a command."""
        flag = _FLAGS.get(self.name) or f"--{self.name.replace('_', '-')}"
        if self.value is None or self.value is True:
            return [flag]
        if self.value is False:
            return [f"--no-{flag[2:]}"]
        value = str(self.value)
        return [f"{flag}={value}"] if value.startswith("-") else [flag, value]

    def for_terminal(self) -> str:
        """The option as it is typed in a shell."""
        return shlex.join(self.shell_words())

    def for_python(self) -> str:
        """The option as a keyword argument."""
        return self.name if self.value is None else f"{self.name}={self.value!r}"


class Command:
    """Something to run, such as `Command("merge", "A", into="B", portal="news")`."""

    def __init__(self, name: str, /, *arguments: str, **options: object) -> None:
        self.name, self.arguments = name, arguments
        self.options = [Option(*option) for option in options.items() if option[1] is not None]

    def for_terminal(self) -> str:
        """A line that can be pasted into a shell."""
        flags = [word for option in self.options for word in option.shell_words()]
        if any(argument.startswith("-") for argument in self.arguments):
            words = [*flags, "--", *self.arguments]
        else:
            words = [*self.arguments, *flags]
        return shlex.join(["tagneo", *self.name.split(), *words])

    def for_python(self) -> str:
        """The Python call that does what the command does, if there is one."""
        group = self.name.split()[0]
        if group == "db":
            return self.for_terminal()
        if group == "import":
            call = "database.import_articles"
        else:
            owner = "database" if group in _DATABASE_COMMANDS else "portal"
            call = f"{owner}.{self.name.replace(' import', ' import_').replace(' ', '.')}"
        options = (o for o in self.options if o.name != "portal" or call.startswith("database"))
        return (
            f"{call}({', '.join([*map(repr, self.arguments), *(o.for_python() for o in options)])})"
        )


type Part = str | Option | Command | Message


class Message:
    """Text with options and commands in it. `str()` gives the wording for Python."""

    def __init__(self, *parts: Part) -> None:
        self.parts = parts

    def for_terminal(self) -> str:
        """The message, with its commands and options as they are typed in a shell."""
        return "".join(_for_terminal(part) for part in self.parts)

    def __str__(self) -> str:
        return "".join(
            f"`{part.for_python()}`" if isinstance(part, Option | Command) else str(part)
            for part in self.parts
        )

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


def _for_terminal(part: Part) -> str:
    if isinstance(part, str):
        return part
    return f"`{part.for_terminal()}`" if isinstance(part, Command) else part.for_terminal()


type Note = str | Message
"""Something that the user should know about a result."""


def counted(number: int, noun: str) -> str:
    """A number with its noun, such as "1 tag" or "2,000 tags"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
