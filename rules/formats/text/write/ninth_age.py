"""As The 9th Age's events ask for it: the price, the size, the unit and its options."""

from collections.abc import Iterator

from rules.formats.text.write import parts
from rules.numbers import plain
from rules.tree.report import Report


def lines(report: Report) -> Iterator[str]:
    yield parts.faction_name(report)
    order = []
    for force in report.forces:
        if parts.has_sections(report):
            yield parts.section_heading(force)
        yield from parts.setting_lines(force)
        order += [force, *parts.units_of(force)]
        for unit in parts.units_of(force):
            size = parts.size_of(unit)
            head = f"{plain(unit.points)} - {f'{size} ' if size > 1 else ''}{parts.name_of(unit)}"
            yield ", ".join([head, *parts.choices(unit)])
    yield from parts.tie_lines(report, order)
    if report.limit is not None:
        yield f"Points limit: {plain(report.limit)}"
    yield plain(report.points)
