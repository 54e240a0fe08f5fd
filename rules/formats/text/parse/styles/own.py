"""Reads the two styles of text that are our own: full, and chat."""

import re
from collections import Counter
from collections.abc import Iterator

import msgspec

from rules.army.model import CARRIED_BY, JOINS, MAX_DEPTH, MAX_NAME_LENGTH, MAX_NOTES_LENGTH
from rules.errors import InputError
from rules.formats.text.parse.items import items
from rules.formats.text.parse.parsed_list import ParsedList, Written, WrittenDetachment, WrittenPick
from rules.formats.text.write.chat import CHAT_TIES
from rules.formats.text.write.full import FULL_TITLE
from rules.formats.text.write.parts import TIE_LABELS
from rules.numbers import Number, parse_number, pretty

_NUMBER = r"-?\d{1,18}(?:\.\d{1,18})?"
_TITLE = re.compile(rf"{FULL_TITLE}(?:: ?(.*))?", re.IGNORECASE)
_FIELD = re.compile(r"([A-Za-z ]{4,11}):(?: (.*))?")
_COUNT = re.compile(r"(\d{1,9}) ?[x×] (.+)", re.IGNORECASE)
_MARK = re.compile(r" #(\d{1,9})$")
_PIN = re.compile(r" \{([^{}]+)\}$")
_POINTS = re.compile(rf" \(({_NUMBER}) pts\)$", re.IGNORECASE)
_TOTAL = re.compile(rf"({_NUMBER})(?:(?: of |/)({_NUMBER}))?(?: pts)?", re.IGNORECASE)
_CHAT_HEAD = re.compile(rf"([^·]+) · (.+) · ({_NUMBER}(?:/{_NUMBER})? pts)", re.IGNORECASE)
_CHAT_UNIT = re.compile(
    rf"(.+? \({_NUMBER} pts\)(?: \[[^\[\]]*\]){{0,2}})(?:: (.*))?", re.IGNORECASE
)
_CHAT_TIE = re.compile(rf" \[({'|'.join(CHAT_TIES.values())}) ([^\[\]]*)\]$", re.IGNORECASE)
_CHAT_LABEL = re.compile(r'(.+?) ["“](.*)["”]')
_TIE_KINDS = {word.lower(): kind for kind, word in TIE_LABELS.items()} | {"assigned to": ""}
_TOO_DEEP = f"The text nests deeper than the {MAX_DEPTH} levels allowed."


class _TextRow:
    """A line that is not blank."""

    def __init__(self, number: int, raw: str) -> None:
        self.number = number
        self.raw = raw.lstrip()
        self.indent = len(raw[: len(raw) - len(self.raw)].expandtabs(2))
        self.text = " ".join(raw.split())

    def remark(self) -> Written:
        return Written(name=self.text, line=self.number, text=self.text)


def parse(text: str) -> ParsedList | None:
    """None if the text is in neither style."""
    lines = enumerate(text.removeprefix("\ufeff").splitlines(), 1)
    rows = [_TextRow(number, raw) for number, raw in lines if raw.strip()]
    for position, row in enumerate(rows[:10]):
        following = rows[position + 1].text.lower() if rows[position + 1 :] else ""
        if _TITLE.fullmatch(row.text) and following.startswith("game:"):
            return _FullReader(rows[:position]).read(rows[position:])
        if len(row.text) < 1000 and _CHAT_HEAD.fullmatch(row.text):
            return _ChatReader(rows[:position]).read(rows[position:])
    return None


def _cut(pattern: re.Pattern[str], text: str) -> tuple[str, str]:
    """The text without the ending that `pattern` finds, and what that ending says."""
    found = pattern.search(text)
    return (text[: found.start()], found[1]) if found else (text, "")


def _counted(text: str) -> tuple[int | None, str]:
    found = _COUNT.fullmatch(text)
    return (int(found[1]), found[2]) if found else (None, text)


def _number(text: str | None) -> Number | None:
    return parse_number(text) if text else None


def _unquoted(line: str) -> str:
    """A whole note, from a line that has it as a JSON string. Empty for any other line."""
    try:
        return msgspec.json.decode(line.partition(":")[2], type=str).replace("\0", "")
    except (msgspec.DecodeError, UnicodeError):
        return ""


def _within(most: int, text: str, what: str, line: int) -> str:
    if len(text) > most:
        raise InputError(f"The {what} at line {line} is over {pretty(most)} characters long.")
    return text


def _tie(source: Written, kind: str, target: str) -> None:
    if kind == JOINS:
        source.joins = target
    elif kind == CARRIED_BY:
        source.carried_by = target
    else:
        source.ties.append((kind, target))


class _Reader:
    def __init__(self, above: list[_TextRow]) -> None:
        self.parsed = ParsedList(remarks=[row.remark() for row in above])
        self.parsed.title = next((r.text for r in above[::-1] if r.text.strip("`")), "")
        # The detachments that are open, outermost first.
        self._detachments: list[WrittenDetachment] = []

    def _state_total(self, text: str) -> bool:
        if total := _TOTAL.fullmatch(text):
            self.parsed.points, self.parsed.limit = _number(total[1]), _number(total[2])
        return bool(total)

    def _open_detachment(self, row: _TextRow) -> WrittenDetachment:
        marker, _, name = row.text.partition(" ")
        del self._detachments[len(marker) - 2 :]
        if len(self._detachments) >= MAX_DEPTH:
            raise InputError(_TOO_DEEP)
        detachment = WrittenDetachment(name=name, line=row.number, text=name)
        (
            self._detachments[-1].detachments if self._detachments else self.parsed.detachments
        ).append(detachment)
        self._detachments.append(detachment)
        return detachment

    def _units(self) -> list[WrittenPick]:
        if not self._detachments:
            self._detachments.append(WrittenDetachment(name=""))
            self.parsed.detachments += self._detachments
        return self._detachments[-1].units


def _is_detachment(row: _TextRow) -> bool:
    return bool(re.match(r"={2,} ", row.text))


class _FullReader(_Reader):
    def read(self, rows: list[_TextRow]) -> ParsedList:
        parsed = self.parsed
        parsed.complete = True
        parsed.title = rows[0].text[len(FULL_TITLE) + 1 :].strip() or parsed.title
        parsed.remarks.append(rows[0].remark())
        # The part that a line of details is about, and the picks that are open, by indent.
        subject: Written | None = None
        picks: list[tuple[int, WrittenPick]] = []
        for row in rows[1:]:
            if _is_detachment(row):
                subject, picks = self._open_detachment(row), []
                self._read_heading(subject)
            elif re.fullmatch(r"\[.*\]|```", row.text) or self._read_field(row, subject):
                parsed.remarks.append(row.remark())
            else:
                while picks and picks[-1][0] >= row.indent:
                    picks.pop()
                if len(picks) >= MAX_DEPTH:
                    raise InputError(_TOO_DEEP)
                text = re.sub(r"^[-–•*] ", "", row.text)
                subject = pick = WrittenPick(name=text, line=row.number, text=text)
                self._read_heading(pick)
                count, pick.name = _counted(pick.name)
                pick.count = 1 if count is None else count
                (picks[-1][1].options if picks else self._units()).append(pick)
                picks.append((row.indent, pick))
        return parsed

    def _read_heading(self, part: Written) -> None:
        text, mark = _cut(_MARK, part.name)
        part.text, part.key = _cut(_PIN, text)
        part.name, points = _cut(_POINTS, part.text)
        part.points, part.ref = _number(points), mark and f"t{mark}"

    def _read_field(self, row: _TextRow, subject: Written | None) -> bool:
        """Takes in a line such as "Name: Khârn". False if it is no such line."""
        found = _FIELD.fullmatch(row.text)
        if not found:
            return False
        field, value, parsed = found[1].lower(), found[2] or "", self.parsed
        name, pin = _cut(_PIN, value)
        if field == "note" or (field == "notes" and _unquoted(row.raw)):
            owner = subject or parsed
            line = row.raw[len("Note: ") :].rstrip() if field == "note" else _unquoted(row.raw)
            notes = f"{owner.notes}\n{line}" if owner.notes else line
            owner.notes = _within(MAX_NOTES_LENGTH, notes, "note", row.number)
        elif field == "faction" and not isinstance(subject, WrittenPick):
            (subject if isinstance(subject, WrittenDetachment) else parsed).faction = pin or name
        elif subject is None:
            return self._read_list_field(field, value)
        elif field == "name":
            subject.label = _within(MAX_NAME_LENGTH, value, "name", row.number)
        elif field == "trait" and isinstance(subject, WrittenDetachment):
            subject.trait = value
        elif field in _TIE_KINDS and _MARK.search(value):
            title, mark = _cut(_MARK, value)
            _tie(subject, _TIE_KINDS[field] or _cut(_PIN, title)[1], f"t{mark}")
        else:
            return False
        return True

    def _read_list_field(self, field: str, value: str) -> bool:
        most, _, cost_type = value.partition(" ")
        if field == "game":
            name, slug = _cut(_PIN, value)
            self.parsed.game = slug or name
        elif field == "limit" and cost_type and (limit := _number(most)) is not None:
            self.parsed.limits[cost_type] = limit
        else:
            return field == "points" and self._state_total(value)
        return True


class _ChatReader(_Reader):
    def read(self, rows: list[_TextRow]) -> ParsedList:
        parsed, head = self.parsed, _CHAT_HEAD.fullmatch(rows[0].text)
        assert head is not None
        parsed.faction, parsed.game = head[1], head[2]
        self._state_total(head[3])
        parsed.remarks.append(rows[0].remark())
        self._ties: list[tuple[Written, str, str]] = []
        parts: list[Written] = []
        for row in rows[1:]:
            if row.text == "```":
                parsed.remarks.append(row.remark())
            else:
                parts.append(self._detachment(row) if _is_detachment(row) else self._unit(row))
        titles = dict(_distinct_titles(parts))
        for source, kind, title in self._ties:
            if target := titles.get((type(source), title)) or titles.get(
                (WrittenDetachment, title)
            ):
                target.ref = f"t{target.line}"
                _tie(source, kind, target.ref)
        return parsed

    def _read_heading(self, part: Written) -> None:
        kinds = {word: kind for kind, word in CHAT_TIES.items()}
        for _ in kinds:
            if tie := _CHAT_TIE.search(part.name):
                self._ties.append((part, kinds[tie[1].lower()], tie[2].casefold()))
                part.name = part.name[: tie.start()]
        part.text = part.name
        part.name, points = _cut(_POINTS, part.name)
        part.points = _number(points)

    def _detachment(self, row: _TextRow) -> WrittenDetachment:
        detachment = self._open_detachment(row)
        self._read_heading(detachment)
        detachment.name, *facts = detachment.name.split(" · ")
        _read_label(detachment)
        for fact in facts:
            if fact.lower().startswith("from "):
                detachment.faction = fact[len("from ") :]
            else:
                detachment.trait = fact
        return detachment

    def _unit(self, row: _TextRow) -> WrittenPick:
        text = re.sub(r"^[-–•*] ", "", row.text)
        priced = _CHAT_UNIT.fullmatch(text)
        head, options = (
            (priced[1], priced[2] or "") if priced else text.removesuffix(":").partition(": ")[::2]
        )
        unit = WrittenPick(name=head, line=row.number, options=items(options, row.number))
        self._read_heading(unit)
        unit.size, unit.name = _counted(unit.name)
        _read_label(unit)
        self._units().append(unit)
        return unit


def _read_label(part: Written) -> None:
    if part.name.endswith(('"', "”")) and (found := _CHAT_LABEL.fullmatch(part.name)):
        part.name, part.label = found[1], _within(MAX_NAME_LENGTH, found[2], "name", part.line)


def _distinct_titles(parts: list[Written]) -> Iterator[tuple[tuple[type, str], Written]]:
    """Each part under its title, and under that title with its number among its namesakes."""
    seen: Counter[tuple[type, str]] = Counter()
    for part in parts:
        kind, title = key = type(part), (part.label or part.name).casefold()
        seen[key] += 1
        yield key, part
        yield (kind, f"{title} {seen[key]}"), part
