"""As 40k's team events ask for it: a header, and what each model has."""

from collections import Counter
from collections.abc import Iterator

from rules.formats.text.write import parts
from rules.formats.text.write.parts import name_of, one_line
from rules.numbers import plain
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.tree.terms import is_character, is_commander_mark, is_enhancement

_RULER = "+" * 47


def lines(report: Report) -> Iterator[str]:
    units = [unit for detachment in report.detachments for unit in parts.units_of(detachment)]
    characters = filter(is_character, units)
    tags = {unit: f"Char{number}: " for number, unit in enumerate(characters, 1)}
    has_sections = parts.has_sections(report)
    yield from _header(report, units, tags, with_settings=not has_sections)
    order = []
    for detachment in report.detachments:
        yield ""
        if has_sections:
            yield parts.section_heading(detachment)
            yield from parts.setting_lines(detachment)
        own = parts.units_of(detachment)
        # In a child detachment, the order may decide who leads it.
        own = own if has_sections else sorted(own, key=lambda unit: unit not in tags)
        order += [detachment, *own]
        for unit in own:
            yield from _unit(unit, tags.get(unit, ""))
    if ties := list(parts.tie_lines(report, order)):
        yield from ("", *ties)


def _header(
    report: Report, units: list[Node], tags: dict[Node, str], with_settings: bool
) -> Iterator[str]:
    picks = [(pick, tags.get(u, "") + name_of(u)) for u in units for pick in u.descendants()]
    yield _RULER
    yield f"+ FACTION KEYWORD: {one_line(report.tree.book.faction.name)}"
    for line in parts.setting_lines(report.detachments[0]) if with_settings else ():
        label, _, values = line.partition(": ")
        yield f"+ {label.upper()}: {values}"
    yield f"+ TOTAL ARMY POINTS: {plain(report.points)}pts"
    if report.limit is not None:
        yield f"+ POINTS LIMIT: {plain(report.limit)}pts"
    yield "+"
    for pick, owner in picks:
        if is_commander_mark(pick):
            yield f"+ {name_of(pick).upper()}: {owner}"
    enhancements = [
        f"{name_of(pick)} (on {owner})" for pick, owner in picks if is_enhancement(pick)
    ]
    for position, enhancement in enumerate(enhancements):
        yield f"& {enhancement}" if position else f"+ ENHANCEMENT: {enhancement}"
    yield f"+ NUMBER OF UNITS: {len(units)}"
    yield _RULER


def _gear(holder: Node, models: list[Node]) -> Counter[str]:
    picks = (pick for pick in parts.wargear(holder, models) if not is_enhancement(pick))
    return parts.tallied((name_of(pick), pick.number) for pick in picks)


def _dealt(model: Node) -> list[str]:
    """What each model of a stack has. What does not go round starts where the last such stopped."""
    hands: list[Counter[str]] = [Counter() for _ in range(model.number)]
    start = 0
    for name, total in _gear(model, []).items():
        for turn in range(total):
            hands[(start + turn) % model.number][name] += 1
        start += total % model.number
    return list(map(_listed, hands))


def _listed(gear: Counter[str]) -> str:
    return ", ".join(parts.counted(name, number) for name, number in gear.items())


def _unit(unit: Node, tag: str) -> Iterator[str]:
    models = parts.models_in(unit)
    gear = _gear(unit, models)
    is_alone = parts.size_of(unit) == 1 and all(map(parts.is_given, models))
    for model in models if is_alone else ():
        gear += _gear(model, [])
    head = f"{tag}{parts.size_of(unit)}x {name_of(unit)} ({plain(unit.points)} pts)"
    yield f"{head}: {_listed(gear)}" if gear else head
    alike = Counter((name_of(model), hand) for model in models for hand in _dealt(model))
    is_plain = (
        len(alike) == 1
        and not any(hand for _, hand in alike)
        and not parts.choices(unit)[len(gear) :]
    )
    for (name, hand), number in alike.items() if not (is_alone or is_plain) else ():
        each = f"{number} with " if number > 1 else ""
        yield f"• {number}x {name}: {each}{hand}" if hand else f"• {number}x {name}"
    for pick in filter(is_enhancement, unit.descendants()):
        yield f"Enhancement: {name_of(pick)} (+{plain(pick.points)} pts)"
