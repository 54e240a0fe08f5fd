"""Reading XML that anyone may have written."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from rules.errors import InputError
from rules.formats.battlescribe.element import Element
from rules.formats.encoding import decode_text, opening

MAX_BYTES = 20_000_000
# The parser's own limit.
MAX_DEPTH = 256
# Tags and attributes together, which is what a parsed tree's memory grows with.
MAX_MARKUP = 1_000_000
MAX_ATTRIBUTES = 100

_PROLOG = r"(?:\s|<\?.*?\?>|<!--.*?-->)*+"
_ROOT = re.compile(_PROLOG + r"<(?:!DOCTYPE\s+)?(?:\w+:)?(\w+)", re.DOTALL)
_DOCTYPE = re.compile(_PROLOG.encode() + rb"<!DOCTYPE", re.DOTALL)
_TARGETS: Any = etree.XPath("descendant-or-self::*/@targetId", smart_strings=False)
_NOT_MARKUP = bytes(set(range(256)) - set(b"<="))
_CROWDED = re.compile(
    rb"""<[^\s<>]++(?:\s++[^\s<>=]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+')){%d}""" % (MAX_ATTRIBUTES + 1)
)


class XmlElement(Element):
    __slots__ = ("_attributes", "_children", "_node")

    def __init__(self, node: etree._Element) -> None:
        self._node = node
        self.tag = _local(node)
        self._attributes: dict[str, str] = dict(node.items())  # type: ignore[arg-type]
        self._children: dict[str, list[etree._Element]] = {}
        for child in node:
            self._children.setdefault(_local(child), []).append(child)

    def optional(self, name: str) -> str | None:
        return self._attributes.pop(name, None)

    def items(self, *containers: str) -> Iterator[Element]:
        for name in containers:
            for container in self._children.pop(name, ()):
                yield from map(XmlElement, container)

    def texts(self, name: str) -> list[str]:
        return [child.text or "" for child in self._children.pop(name, ())]

    def own_text(self) -> str:
        return (self._node.text or "") + "".join(child.tail or "" for child in self._node)

    def rest(self) -> dict[str, str]:
        rest = dict(self._attributes)
        for name, nodes in self._children.items():
            if name == "comment" or all(not (len(n) or n.text or n.attrib) for n in nodes):
                continue
            parts = (etree.tostring(node, encoding="unicode", with_tail=False) for node in nodes)
            rest[f"<{name}>"] = "".join(parts)
        return rest

    def place(self) -> str:
        return f"line {self._node.sourceline}"

    def link_targets(self) -> Iterator[tuple[str, list[str]]]:
        return ((owner.get("id", ""), _TARGETS(owner)) for owner in self._node.iterfind("*/*"))


def _local(node: etree._Element) -> str:
    return str(node.tag).rpartition("}")[2]


def root_tag(content: bytes) -> str:
    """The name of the first element when this is XML, and otherwise nothing."""
    found = _ROOT.match(opening(content))
    return found[1] if found else ""


def as_utf8(content: bytes) -> bytes:
    return decode_text(content).lstrip().encode()


class _Nothing:
    """A parser with this target checks the syntax and builds no tree."""

    def close(self) -> None:
        pass


def _read(content: bytes, target: Any = None) -> etree._Element:
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        target=target,
    )
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise InputError(f"the XML nests deeper than the {MAX_DEPTH} levels allowed") from None
        cause = error.msg[:200].replace("\n", "")
        raise InputError(f"the XML is broken or cut off: {cause}") from None


def _screened(content: bytes, max_markup: int) -> bytes:
    """The content as UTF-8, unless it would cost too much to parse."""
    if len(content) > MAX_BYTES:
        raise InputError(f"the XML is larger than the {MAX_BYTES // 10**6} MB allowed")
    content = as_utf8(content)
    if _DOCTYPE.match(content):
        raise InputError("the XML declares a DTD or entities, which such files never need")
    marks = content.translate(None, _NOT_MARKUP)
    if len(marks) > max_markup:
        raise InputError(f"the XML has more than the {max_markup:,} tags and attributes allowed")
    # Reading an element's attributes takes time in the square of their number.
    if b"=" * (MAX_ATTRIBUTES + 1) in marks and _CROWDED.search(content):
        raise InputError(f"an XML element has more than the {MAX_ATTRIBUTES} attributes allowed")
    return content


def markup(content: bytes) -> int:
    return len(content.translate(None, _NOT_MARKUP))


def vet(content: bytes) -> None:
    """Refuses what `parse` would, in less time and next to no memory."""
    _read(_screened(content, MAX_MARKUP), _Nothing())


def parse(content: bytes, max_markup: int = MAX_MARKUP) -> Element:
    return XmlElement(_read(_screened(content, max_markup)))
