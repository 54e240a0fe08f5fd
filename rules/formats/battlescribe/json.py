"""New Recruit's JSON data files, which are the XML tree under the same names."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec

from rules.errors import InputError
from rules.formats.battlescribe.element import Element
from rules.formats.battlescribe.xml import MAX_BYTES, MAX_MARKUP, as_utf8
from rules.formats.encoding import opening

_KINDS = ("gameSystem", "catalogue")
# Under a comment or a Markdown fence, it is data that must be refused rather than passed over.
_FIRST_KEY = re.compile(r'(?:(?://|```).*\s*+|/\*.*?\*/\s*+)*+\{\s*"([^"]*)"\s*:\s*(\{?)')
_NOT_MARKUP = bytes(set(range(256)) - set(b"{[,"))
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
# Children in XML, and so not attributes.
_TEXT_CHILDREN = ("description", "comment", "readme", "alias")
# A number keeps its spelling, as in a revision 2.10 or a stat of 1.50.
_DECODER = msgspec.json.Decoder(dict[str, Any], float_hook=str)
_TOP_LEVEL = msgspec.json.Decoder(dict[str, msgspec.Raw])


class JsonElement(Element):
    __slots__ = ("_fields", "_parent", "_unread")

    def __init__(self, tag: str, fields: object, parent: "JsonElement | None" = None) -> None:
        if not isinstance(fields, dict):
            where = f"{parent.place()}: " if parent else ""
            raise InputError(f"{where}a {tag} must be an object in {{ }}")
        self.tag = tag
        self._parent = parent
        self._fields: dict[str, Any] = fields
        self._unread = dict(fields)

    def optional(self, name: str) -> str | None:
        value = self._unread.pop(name, None)
        if value is None or (value == "" and name != "join"):
            return None
        return value if type(value) is str else self._spelled(name, value)

    def _spelled(self, name: str, value: object) -> str:
        """Whatever looks like a number or a boolean may have been saved as one."""
        if isinstance(value, dict | list):
            raise InputError(f"{self.place()}: the {name} of a {self.tag} must be text or a number")
        return str(value).lower() if isinstance(value, bool) else str(value)

    def items(self, *containers: str) -> Iterator[Element]:
        for name in containers:
            if members := self._unread.pop(name, None):
                tag = _item_tag(name)
                for member in members if isinstance(members, list) else [members]:
                    yield JsonElement(tag, member, self)

    def texts(self, name: str) -> list[str]:
        value = self._unread.pop(name, None)
        values = value if isinstance(value, list) else [value]
        return [self._spelled(name, text) for text in values if text not in (None, "")]

    def own_text(self) -> str:
        return self.text("$text")

    def rest(self) -> dict[str, str]:
        rest = {}
        for name, value in self._unread.items():
            if name in ("comment", "xmlns") or value in (None, "", [], {}):
                continue
            if name in _TEXT_CHILDREN or isinstance(value, dict | list):
                rest[f"<{name}>"] = msgspec.json.encode(value).decode()
            else:
                rest[name] = self._spelled(name, value)
        return rest

    def place(self) -> str:
        name = self._fields.get("name")
        if name or self._parent is None:
            return f"in “{str(name or self.tag)[:60]}”"
        return self._parent.place()

    def link_targets(self) -> Iterator[tuple[str, list[str]]]:
        for members in self._fields.values():
            for record in members if isinstance(members, list) else ():
                if isinstance(record, dict):
                    yield str(record.get("id", "")), _targets(record)


def _targets(record: dict[str, Any]) -> list[str]:
    found, waiting = [], [record]
    while waiting:
        fields = waiting.pop()
        if "targetId" in fields:
            found.append(str(fields["targetId"]))
        for value in fields.values():
            if type(value) is list:
                waiting += [member for member in value if type(member) is dict]
    return found


@lru_cache(128)
def _item_tag(container: str) -> str:
    """An array leaves out the tag of its items: sharedSelectionEntries holds selectionEntry."""
    name = re.sub("ies$", "y", container.removeprefix("shared")).removesuffix("s")
    return name[0].lower() + name[1:]


def data_kind(content: bytes) -> str:
    """Whether this is a "gameSystem" or a "catalogue" in JSON. For anything else, nothing."""
    first = _FIRST_KEY.match(opening(content))
    if not first:
        return ""
    if first[1] in _KINDS and first[2]:
        return first[1]
    try:
        top = _TOP_LEVEL.decode(as_utf8(content))
    except (msgspec.DecodeError, RecursionError):
        return ""
    return next((kind for kind in _KINDS if bytes(top.get(kind, b""))[:1] == b"{"), "")


def markup(content: bytes) -> int:
    return len(content.translate(None, _NOT_MARKUP))


def _decode(content: bytes, decoder: "msgspec.json.Decoder[Any]") -> Any:
    if len(content) > MAX_BYTES:
        raise InputError(f"the JSON is larger than the {MAX_BYTES // 10**6} MB allowed")
    content = as_utf8(content)
    if markup(content) > MAX_MARKUP:
        raise InputError(f"the JSON has more than the {MAX_MARKUP:,} commas and brackets allowed")
    if b"\\u0000" in content and _NUL.search(content):
        raise InputError("the JSON holds a null character, which no text has")
    try:
        return decoder.decode(content)
    except msgspec.DecodeError as error:
        raise InputError(f"the JSON is broken or cut off: {error}") from None


def vet(content: bytes) -> None:
    """Refuses a broken file in less time than `parse`, and next to no memory."""
    _decode(content, _TOP_LEVEL)


def parse(content: bytes) -> Element:
    kind = data_kind(content)
    return JsonElement(kind, _decode(content, _DECODER)[kind])
