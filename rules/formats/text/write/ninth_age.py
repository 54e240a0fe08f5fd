"""As The 9th Age's events ask for it: the price, the size, the unit and its options."""

from collections.abc import Iterator

from rules.formats.text.write import parts
from rules.numbers import plain
from rules.tree.report import Report


def lines(report: Report) -> Iterator[str]:
    yield parts.faction_name(report)
    order = []
    for detachment in report.detachments:
        if parts.has_sections(report):
            yield parts.section_heading(detachment)
        yield from parts.setting_lines(detachment)
        order += [detachment, *parts.units_of(detachment)]
        for unit in parts.units_of(detachment):
            size = parts.size_of(unit)
            head = f"{plain(unit.points)} - {f'{size} ' if size > 1 else ''}{parts.name_of(unit)}"
            yield ", ".join([head, *parts.choices(unit)])
    yield from parts.tie_lines(report, order)
    if report.limit is not None:
        yield f"Points limit: {plain(report.limit)}"
    yield plain(report.points)
