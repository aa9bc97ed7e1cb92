"""XML, read an element at a time, and the HTML that is left in its titles."""

import re
from collections.abc import Iterator
from html.entities import name2codepoint
from typing import IO, cast

from lxml import etree

from tagneo.errors import InputError
from tagneo.readers.article_collector import unescaped
from tagneo.readers.sources import MB, Source

type Element = etree._Element

_DECLARATION = re.compile(r"<\?xml\s[^>\n]*>")
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_UNDEFINED = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)(?:(\w{2,8});)?")
_ROOT = re.compile(r"(?:<!--.*?(?:-->|$)|<[?!][^>]*>|[^<]+)*+<([\w:.-]+)([^>]*)", re.DOTALL)
_PREFIX = re.compile(r"<([a-z]\w*):\w", re.ASCII)
# These may first appear far into a file.
_USUAL_PREFIXES = {"atom", "content", "dc", "excerpt", "geo", "georss", "media", "wfw", "wp"}
_NAMESPACES = {"dc": "http://purl.org/dc/elements/1.1/"}  # the others are found by name alone
_INLINE = re.compile(r"</?(a|b|br|code|em|i|mark|small|span|strong|sub|sup|u)(\s[^<>]*)?/?>")


def root_of(source: Source) -> tuple[str, str]:
    """The root element's name, in lower case and without a prefix, and its attributes as text."""
    root = _ROOT.match(source.opening)
    return (root[1].rpartition(":")[2].lower(), root[2]) if root else ("", "")


def elements(source: Source, *names: str) -> Iterator[Element]:
    """Each element with one of these names, in any namespace. It is freed when the next is read."""
    if "<!ENTITY" in source.opening.partition("]>")[0].partition("<![CDATA[")[0]:
        raise InputError("the XML defines entities, which tagneo refuses to expand.", source.name)
    parser = etree.XMLPullParser(
        tag=[f"{{*}}{name}" for name in names], resolve_entities=False, huge_tree=True
    )
    try:
        with source.text() as text:
            for piece in _repaired(text):
                parser.feed(piece)
                for _, found in parser.read_events():
                    yield (element := cast(Element, found))
                    element.clear()
        parser.close()
    except etree.XMLSyntaxError as error:
        problem = f"the XML is malformed or cut short ({error.msg.partition(', line')[0].strip()})."
        raise InputError(f"{problem} Export it again.", source.name, error.lineno) from None


def _repaired(text: IO[str]) -> Iterator[str]:
    """The text without the faults that real exports have, and that XML forbids.

    Those are blank lines before the declaration, control characters pasted into articles, HTML's
    entities, bare ampersands and prefixes that are never declared. No entity that the file might
    define is left to expand.
    """
    piece = _with_prefixes_declared(_DECLARATION.sub("", text.read(MB), count=1))
    while piece:
        following = text.read(MB)
        if following and (cut := piece.rfind("&", -12)) > 0:
            piece, following = piece[:cut], piece[cut:] + following
        yield _UNDEFINED.sub(_numbered, _FORBIDDEN.sub("", piece))
        piece = following


def _with_prefixes_declared(start: str) -> str:
    """The start of a file, whose root declares every prefix. WordPress.com left out `atom`."""
    root = _ROOT.match(start)
    if not root or root.end() == len(start):
        return start
    declared = {"xml", "xmlns", *re.findall(r"xmlns:(\w+)", root[2])}
    lacking = sorted({*_USUAL_PREFIXES, *_PREFIX.findall(start)} - declared)
    added = "".join(f" xmlns:{name}='{_NAMESPACES.get(name, 'urn:' + name)}'" for name in lacking)
    return start[: root.end(1)] + added + start[root.end(1) :]


def _numbered(entity: re.Match[str]) -> str:
    code = name2codepoint.get(entity[1])
    return f"&#{code};" if code else f"&#38;{entity[0][1:]}"


def line_of(element: Element) -> int:
    """The line of the file on which an element starts."""
    return cast(int, element.sourceline)


def text_in(element: Element) -> str:
    """All the text within an element, that of its children too."""
    return "".join(map(str, element.itertext())).strip()


def first_text(parent: Element, *paths: str) -> str | None:
    """The first text at one of these paths: "" if all are empty, None if there is none."""
    texts = [text_in(child) for path in paths for child in parent.iterfind(path)]
    return next(filter(None, texts), "") if texts else None


def address(parent: Element, *paths: str) -> str | None:
    """An id or URL. Inside CDATA, its ampersands are still as `_repaired` wrote them."""
    text = first_text(parent, *paths)
    return text and unescaped(text)


def without_markup(title: str | None) -> str | None:
    """A title without inline HTML tags, such as those for italics."""
    return title and _INLINE.sub("", title)
