"""Reading XML that anyone may have written."""

from collections.abc import Iterator

from lxml import etree

from rules.errors import InputError
from rules.numbers import Number, parse_number


class Element:
    """An XML element that remembers which of its parts nobody has asked for."""

    __slots__ = ("_attributes", "_children", "node", "tag")

    def __init__(self, node: etree._Element) -> None:
        self.node = node
        self.tag = _local(node)
        self._attributes: dict[str, str] = dict(node.items())  # type: ignore[arg-type]
        self._children: dict[str, list[etree._Element]] = {}
        for child in node:
            self._children.setdefault(_local(child), []).append(child)

    def text(self, name: str, default: str = "") -> str:
        return self._attributes.pop(name, default)

    def optional(self, name: str) -> str | None:
        return self._attributes.pop(name, None)

    def flag(self, name: str, default: bool = False) -> bool:
        value = self._attributes.pop(name, "")
        return value.strip().lower() in ("true", "1") if value else default

    def optional_number(self, name: str) -> Number | None:
        text = self._attributes.pop(name, "")
        number = parse_number(text)
        if number is None and text.strip():
            raise InputError(
                f"line {self.node.sourceline}: the {name} of a {self.tag} must be a number, "
                f"not “{text[:40]}”"
            )
        return number

    def number(self, name: str, default: Number = 0) -> Number:
        number = self.optional_number(name)
        return default if number is None else number

    def items(self, *containers: str) -> Iterator["Element"]:
        """The elements inside each of these children, as in <rules><rule/></rules>."""
        for name in containers:
            for container in self._children.pop(name, ()):
                yield from map(Element, container)

    def texts(self, name: str) -> list[str]:
        """The text of each child with this name."""
        return [child.text or "" for child in self._children.pop(name, ())]

    def rest(self) -> dict[str, str]:
        """All that has not been read."""
        rest = dict(self._attributes)
        for name, nodes in self._children.items():
            if name == "comment" or all(not (len(n) or n.text or n.attrib) for n in nodes):
                continue
            parts = (etree.tostring(node, encoding="unicode", with_tail=False) for node in nodes)
            rest[f"<{name}>"] = "".join(parts)
        return rest


def _local(node: etree._Element) -> str:
    return str(node.tag).rpartition("}")[2]


def parse(content: bytes) -> Element:
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"the XML is broken or cut off: {error.msg}") from None
    if root.getroottree().docinfo.doctype:  # type: ignore[union-attr]
        raise InputError("the XML declares a DTD or entities, which game files never need")
    return Element(root)
