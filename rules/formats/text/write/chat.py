"""Our own short style, with one line for each unit."""

from collections.abc import Iterator

from rules.army.model import CARRIED_BY, JOINS
from rules.formats.text.write import parts
from rules.formats.text.write.parts import SEPARATOR, name_of, one_line
from rules.numbers import plain
from rules.tree.nodes import Node
from rules.tree.report import Report

CHAT_TIES = {JOINS: "joins", CARRIED_BY: "in"}


def _label(node: Node) -> str:
    label = one_line(node.part.label if node.part else "")
    return f' "{label}"' if label else ""


def lines(report: Report) -> Iterator[str]:
    army, tree = report.army, report.tree
    limit = "" if report.limit is None else f"/{plain(report.limit)}"
    if army.name.strip():
        yield one_line(army.name)
    facts = (tree.book.faction.name, report.game.info.name, f"{plain(report.points)}{limit} pts")
    yield SEPARATOR.join(map(one_line, facts))
    ties: dict[Node, str] = {}
    for kind, word in CHAT_TIES.items():
        for source, target in report.related(kind):
            tie = f" [{word} {one_line(tree.distinct_title(target))}]"
            ties[source] = ties.get(source, "") + tie
    for detachment in report.detachments:
        yield ""
        yield parts.section_heading(detachment, _label(detachment)) + ties.get(detachment, "")
        yield from (f"• {line}" for line in parts.setting_lines(detachment))
        for unit in parts.units_of(detachment):
            name = parts.counted(name_of(unit), parts.size_of(unit))
            head = f"• {name}{_label(unit)} ({plain(unit.points)} pts){ties.get(unit, '')}"
            options = ", ".join(parts.choices(unit))
            yield f"{head}: {options}" if options else head
