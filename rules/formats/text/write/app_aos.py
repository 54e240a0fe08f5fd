"""As the publisher's Age of Sigmar app writes it: units by regiment, with what was chosen."""

from collections import Counter
from collections.abc import Iterator

from rules.choices.homes import needs_a_leader
from rules.datasheets.totals import drops
from rules.formats.text.match.totals import models_of
from rules.formats.text.write import parts
from rules.formats.text.write.parts import name_of, one_line
from rules.numbers import plain
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.tree.sizes import size_range
from rules.tree.terms import is_among, is_commander_mark


def lines(report: Report) -> Iterator[str]:
    title, total = one_line(report.army.name) or "Army list", plain(report.points)
    yield (
        f"{title} ({total} pts)"
        if report.limit is None
        else f"{title} {total}/{plain(report.limit)} pts"
    )
    yield ""
    yield parts.faction_name(report)
    order: list[Node] = []
    for heading, detachment, units in (
        _regiments(report) if _is_usual(report) else _sections(report)
    ):
        yield from heading
        order += [detachment, *units] if detachment not in order else units
        for unit in units:
            yield from _unit(unit)
    if ties := list(parts.tie_lines(report, order)):
        yield from ("", *ties)


_Part = tuple[list[str], Node, list[Node]]


def _is_usual(report: Report) -> bool:
    """Whether it is one army, whose detachments hold no others and are all of its faction."""
    tops = report.tree.root.detachments
    is_alike = all(f.known and f.faction == report.army.faction for f in report.detachments)
    is_flat = len(tops) == 1 and not any(child.detachments for child in tops[0].detachments)
    return (
        is_flat
        and is_alike
        and not any(getattr(f.part, "trait", "") for f in report.detachments)
        and not tops[0].own_points
    )


def _sections(report: Report) -> Iterator[_Part]:
    for detachment in report.detachments:
        yield (
            ["", parts.section_heading(detachment), *parts.setting_lines(detachment)],
            detachment,
            parts.units_of(detachment),
        )


def _regiments(report: Report) -> Iterator[_Part]:
    army, terms = report.detachments[0], report.game.text_terms
    head, rest = [], []
    for setting, values in parts.settings_of(army):
        is_main = is_among(setting.offer.name, report.game.terms.army_settings)
        if is_main and len(values) == 1 and setting.children[0].known:
            head.append(values[0] + _priced(setting))
        elif not parts.is_battle_size(setting):
            mark = ": " if values[1:] else " - "
            rest.append(f"{name_of(setting)}{mark}{', '.join(values)}{_priced(setting)}")
    number = drops(army)
    head += [name_of(army).lstrip("✦ "), *([f"Drops: {number}"] if number else []), *rest]
    yield head, army, []
    numbers: Counter[str] = Counter()
    for detachment in sorted(
        army.detachments,
        key=lambda f: (bool(f.own_points), not needs_a_leader(f.offer), not _commander(f)),
    ):
        name = next(
            (o.name for o in terms.other_names if o.means == detachment.offer.name),
            name_of(detachment),
        )
        if detachment.own_points:
            heading = [
                *terms.hired_headings[: not numbers[""]],
                f"{name} ({plain(detachment.points)})",
            ]
            numbers[""] += 1
        elif commander := _commander(detachment) if needs_a_leader(detachment.offer) else None:
            heading = [f"{name_of(commander)}'s {name}"]
        else:
            numbers[name] += 1
            heading = [f"{name} {numbers[name]}" if needs_a_leader(detachment.offer) else name]
        yield (
            ["", *heading, *parts.setting_lines(detachment)],
            detachment,
            parts.units_of(detachment),
        )
    slots: dict[str, list[Node]] = {}
    for unit in parts.units_of(army):
        slots.setdefault(
            unit.primary if unit.primary in unit.offer.book.slot_traits else "", []
        ).append(unit)
    for slot, units in slots.items():
        yield ["", army.offer.book.trait_name(slot).title()], army, units


def _commander(detachment: Node) -> Node | None:
    return next(filter(is_commander_mark, detachment.descendants()), None)


def _priced(node: Node) -> str:
    return f" ({plain(node.points)} Points)" if node.points else ""


def _unit(unit: Node) -> Iterator[str]:
    size = parts.size_of(unit)
    is_usual = unit.known and size_range(unit) == (size, size) and len(models_of(unit.offer)) < 2
    name = parts.counted(name_of(unit), 1 if is_usual else size)
    yield f"{name} ({plain(unit.points)})" if unit.points or not unit.known else name
    yield from (f" • {choice}" for choice in parts.choices(unit))
