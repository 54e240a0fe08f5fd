"""A YAML file as text, lists and mappings that remember where they were written.

No scalar is given a type here. The field that it lands in decides, so `No`, `010` and `1:30`
mean what they say, and decimals never pass through a float.
"""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple, NoReturn

import yaml

from rules.errors import InputError
from rules.formats.encoding import decode_text

MAX_BYTES = 32_000_000
# Lines and commas, which is what the time and memory of reading grow with.
MAX_VALUES = 200_000
MAX_DEPTH = 100
# How much a file's aliases may repeat, in characters.
MAX_REPEATED = 2_000_000

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_MERGE = "<<"
# Text copied from a web page has these where YAML needs a space.
_FALSE_SPACE = re.compile(r"^[ -]*\xa0|:\xa0")


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"

    def fail(self, cause: str) -> NoReturn:
        raise InputError(f"{self}: {cause}")


class Text(str):
    place: Place
    quoted = False


class Items(list[Any]):
    place: Place


class Pairs(dict[str, Any]):
    place: Place


def place_of(value: object, otherwise: Place) -> Place:
    """Where a value was written. What a shorthand made stands where its owner does."""
    return value.place if isinstance(value, Text | Items | Pairs) else otherwise


def count_values(content: bytes) -> int:
    return content.count(b"\n") + content.count(b",")


def read_document(name: str, content: bytes) -> Pairs:
    if len(content) > MAX_BYTES:
        raise InputError(f"{name} is larger than {MAX_BYTES // 1_000_000} MB.")
    if count_values(content) > MAX_VALUES:
        raise InputError(f"{name} has more than the {MAX_VALUES:,} lines and commas allowed.")
    text = _decode(name, content)
    tree = _Tree(name)
    try:
        for event in yaml.parse(text, _LOADER):
            tree.take(event)
    except yaml.MarkedYAMLError as error:
        _explain(name, text, error)
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        Place(name, line).fail(f"YAML does not allow the character U+{error.character:04X}.")
    if not tree.documents:
        raise InputError(f"{name} is empty.")
    first, *others = tree.documents
    if others:
        others[0].place.fail("A second YAML document starts here. Give it a file of its own.")
    if not isinstance(first, Pairs):
        raise InputError(f"{first.place}: The file must be made of “key: value” lines.")
    return first


def _decode(name: str, content: bytes) -> str:
    try:
        return decode_text(content)
    except InputError:
        raise InputError(f"{name} is not a text file, or is cut off. Save it as UTF-8.") from None


def _explain(name: str, text: str, error: yaml.MarkedYAMLError) -> NoReturn:
    line = error.problem_mark.line if error.problem_mark else 0
    lines = text.splitlines()[: line + 1]
    for number, written in enumerate(lines, 1):
        if _FALSE_SPACE.search(written):
            Place(name, number).fail("There is a no-break space here. Type an ordinary one.")
    start = "".join(lines[line:]).lstrip(" ")
    cause = f"This is not valid YAML: {error.problem}"
    if error.context_mark and error.context_mark.line != line:
        cause += f", {error.context} from line {error.context_mark.line + 1}"
    if start.startswith("\t"):
        cause += ". Indent with spaces, not tabs"
    elif start.startswith("```"):
        cause += ". Remove the lines of backticks"
    elif "mapping values" in str(error.problem):
        cause += ". Check the indentation, and put text that has a colon in quotes"
    Place(name, line + 1).fail(f"{cause}.")


def _merges(pairs: Pairs) -> bool:
    """In quotes, << is a key like any other."""
    return _MERGE in pairs and not any(
        isinstance(k, Text) and k.quoted for k in pairs if k == _MERGE
    )


@dataclass
class _Part:
    value: Text | Items | Pairs
    anchor: str | None
    # What it would measure with its aliases written out.
    size: int = 1
    depth: int = 0
    # In a mapping: the key that waits for its value.
    key: Text | None = None


class _Tree:
    """Builds values from the parser's events without recursion, so that limits come first."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.documents: list[Text | Items | Pairs] = []
        self._open: list[_Part] = []
        self._anchors: dict[str | None, _Part] = {}
        self._repeated = 0

    def take(self, event: Any) -> None:
        place = Place(self.name, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            self._add(self._alias(event.anchor, place))
        elif isinstance(event, yaml.CollectionEndEvent):
            self._close(self._open.pop())
        elif isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent):
            if event.tag not in (None, "tag:yaml.org,2002:str"):
                place.fail("YAML tags are not used here. Put text that starts with ! in quotes.")
            self._start(event, place)

    def _start(self, event: Any, place: Place) -> None:
        if isinstance(event, yaml.ScalarEvent):
            if "\0" in event.value:
                place.fail("Text cannot have a NUL character in it.")
            blank = event.implicit[0] and event.value in ("null", "~")
            text = Text("" if blank else event.value)
            text.place = place
            if event.style:
                text.quoted = True
            self._close(_Part(text, event.anchor, size=len(text) + 1))
            return
        self._check_depth(1, place)
        value = Pairs() if isinstance(event, yaml.MappingStartEvent) else Items()
        value.place = place
        self._open.append(_Part(value, event.anchor, depth=1))

    def _check_depth(self, more: int, place: Place) -> None:
        if len(self._open) + more > MAX_DEPTH:
            place.fail(f"This is nested more than {MAX_DEPTH} levels deep.")

    def _alias(self, anchor: str | None, place: Place) -> _Part:
        part = self._anchors.get(anchor)
        if part is None:
            place.fail(f"The alias *{anchor} has no finished &{anchor} before it.")
        self._repeated += part.size
        if self._repeated > MAX_REPEATED:
            place.fail(f"Aliases repeat more than {MAX_REPEATED:,} characters.")
        self._check_depth(part.depth, place)
        return part

    def _close(self, part: _Part) -> None:
        value = part.value
        if isinstance(value, Pairs) and _merges(value):
            merged = value.pop(_MERGE)
            for other in merged if isinstance(merged, Items) else [merged]:
                if not isinstance(other, Pairs):
                    value.place.fail("“<<” must be followed by the alias of a mapping.")
                value.update({key: item for key, item in other.items() if key not in value})
        if part.anchor:
            self._anchors[part.anchor] = part
        self._add(part)

    def _add(self, part: _Part) -> None:
        value = part.value
        if not self._open:
            self.documents += [value] if value != "" else []
            return
        parent = self._open[-1]
        parent.size += part.size
        parent.depth = max(parent.depth, part.depth + 1)
        if isinstance(parent.value, Items):
            parent.value.append(value)
        elif isinstance(parent.value, Pairs) and parent.key is not None:
            parent.value[parent.key], parent.key = value, None
        elif not isinstance(value, Text):
            value.place.fail("A key must be plain text.")
        elif value in parent.value:
            value.place.fail(f"The key “{value}” is given twice.")
        else:
            parent.key = value
