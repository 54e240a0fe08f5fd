"""The grammar that styles share: a name with its count, its price and its options."""

import re

from rules.army.model import MAX_COUNT, MAX_NAME_LENGTH
from rules.errors import InputError
from rules.formats.text.parse.lines import MAX_NESTING, TextLine
from rules.formats.text.parse.parsed_list import Form, WrittenPick
from rules.formats.text.parse.prices import pattern, without_price
from rules.numbers import pretty

TIMES = pattern(r"(\d{1,9}) ?[x×] (.+)")
EACH_WITH = pattern(r"(\d{1,9}) with (.+)")
_TRAILING_TIMES = pattern(r"(.+) [x×] ?(\d{1,9})")
_SIZE = pattern(r"(\d{1,6}) (.+)")
_BRACKETED = re.compile(r"([^(\[]+?) ?[(\[](.*)[)\]]")


def count_of(digits: str, line: int) -> int:
    if int(digits) > MAX_COUNT:
        raise InputError(f"Line {line} has a count of over {pretty(MAX_COUNT)}.")
    return int(digits)


def check_nesting(depth: int, line: int) -> None:
    if depth > MAX_NESTING:
        raise InputError(f"Options can nest at most {MAX_NESTING} deep: see line {line}.")


def split(text: str, mark: str) -> list[str]:
    """At each mark that is outside brackets."""
    if mark not in text:
        return [text.strip()]
    parts, depth, start = [], 0, 0
    for found in re.finditer(rf"[()\[\]{re.escape(mark[0])}]", text):
        index, character = found.start(), found[0]
        depth = max(depth + (character in "([") - (character in ")]"), 0)
        if not depth and index >= start and text.startswith(mark, index):
            parts.append(text[start:index].strip())
            start = index + len(mark)
    return [*parts, text[start:].strip()]


def items(text: str, line: int, each: int | None = None, depth: int = 0) -> list[WrittenPick]:
    """Names between commas. With `each`, so many models have every one of them."""
    check_nesting(depth, line)
    found: list[WrittenPick] = []
    stack: WrittenPick | None = None
    for part in filter(None, split(text, ",")):
        part = re.sub(r"(?i)^and ", "", part)
        if shared := EACH_WITH.fullmatch(part):
            each, part = count_of(shared[1], line), shared[2]
            stack = WrittenPick(name="", line=line, text=f"{each} with", count=each)
            found.append(stack)
        (stack.options if stack else found).append(item(part, line, each, depth))
    return found


def item(text: str, line: int, each: int | None = None, depth: int = 0) -> WrittenPick:
    name, points, rest = without_price(text)
    name = f"{name} {rest.lstrip(' :,-–')}".strip()
    pick = WrittenPick(name="", line=line, text=text, points=points, count=each)
    if times := TIMES.fullmatch(name):
        pick.count, name = count_of(times[1], line) * (each or 1), times[2]
    elif times := _TRAILING_TIMES.fullmatch(name):
        pick.count, name = count_of(times[2], line) * (each or 1), times[1]
    if inside := _BRACKETED.fullmatch(name):
        name, pick.options = inside[1], items(inside[2], line, pick.count, depth + 1)
        for option in pick.options:
            option.form = Form.BRACKETED
    pick.name = name[:MAX_NAME_LENGTH]
    return pick


def options(line: TextLine) -> list[WrittenPick]:
    """Those of one line, which may be a model or a label, a colon, and what it has."""
    head, *rest = split(line.text, ":")
    if not rest or EACH_WITH.match(head) or len(split(head, ",")) > 1:
        return items(line.text, line.number)
    holder, gear = item(head, line.number), ": ".join(rest)
    held, each = items(gear, line.number), holder.count
    # Some builders give what all the models have together, and others what each has.
    are_totals = each and all(one.count and not one.count % each for one in held)
    holder.options += held if are_totals else items(gear, line.number, each)
    return [holder]


def unit(line: TextLine) -> WrittenPick:
    text, number = line.text, line.number
    head, points, rest = without_price(text)
    is_aside = bool(rest) and rest.lstrip()[:1] not in ":,"
    if points is None or (
        "," in head and not text[len(head) :].lstrip(" -").startswith(("(", "["))
    ):
        mark = min((":", ",", " - ", " – "), key=lambda mark: len(split(head + " ", mark)[0]))
        head, *others = split(head + " ", mark)
        rest = (", " if mark == "," else f"{mark.rstrip()} ").join(filter(None, [*others, rest]))
        found = item(head, number)
    else:
        found = WrittenPick(name=head[:MAX_NAME_LENGTH], line=number)
        if times := TIMES.fullmatch(found.name):
            found.count, found.name = count_of(times[1], number), times[2]
    after = items(rest.strip(" :,-–—*"), number)
    for option in after if is_aside else ():
        option.form = Form.ASIDE
    found.options += after
    found.name, found.text, found.points = found.name or text[:MAX_NAME_LENGTH], text, points
    return as_unit(found)


def as_unit(pick: WrittenPick) -> WrittenPick:
    """Reads the number before it as a size. "2x 10" has both a count and a size."""
    pick.times = pick.times or pick.count is not None
    pick.size, pick.count = pick.size if pick.count is None else pick.count, None
    if pick.copies is None and (sized := _SIZE.fullmatch(pick.name)):
        pick.copies, pick.size, pick.name = pick.size, count_of(sized[1], pick.line), sized[2]
    return pick
