"""As the publisher's 40k app writes it: totals of models, and of their wargear."""

from collections.abc import Iterator

from rules.army.model import CARRIED_BY, JOINS
from rules.formats.text.match.names import without_asides
from rules.formats.text.write import parts
from rules.formats.text.write.parts import name_of, one_line
from rules.numbers import plain, pretty
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.tree.terms import is_among, is_commander_mark, is_enhancement


def lines(report: Report) -> Iterator[str]:
    yield f"{one_line(report.army.name) or 'Army list'} ({plain(report.points)} Points)"
    yield ""
    yield parts.faction_name(report)
    has_sections, order = parts.has_sections(report), []
    yield from () if has_sections else _settings(report.detachments[0])
    yield from _limit(report)
    attached = {} if has_sections else _attached(report)
    for detachment in report.detachments:
        order.append(detachment)
        units = parts.units_of(detachment)
        if has_sections:
            yield from ("", parts.section_heading(detachment), *parts.setting_lines(detachment))
        for heading, members in [("", units)] if has_sections else _groups(report, units, attached):
            yield from ("", heading) if heading else ()
            order += members
            for unit in members:
                yield from ("", *_unit(unit, attached.get(unit, "")))
    kinds = [CARRIED_BY] if attached else [JOINS, CARRIED_BY]
    if ties := list(parts.tie_lines(report, order, kinds)):
        yield from ("", *ties)


def _settings(detachment: Node) -> Iterator[str]:
    main = detachment.tree.game.terms.army_settings
    for setting, values in parts.settings_of(detachment):
        is_known = all(value.known for value in setting.children)
        if values and is_known and is_among(setting.offer.name, main):
            yield " and ".join(values)
        elif not parts.is_battle_size(setting):
            yield f"{name_of(setting)}: {', '.join(values)}"


def _limit(report: Report) -> Iterator[str]:
    band, limit = report.tree.band, report.limit
    if band and limit == band.points:
        for setting, values in parts.settings_of(report.detachments[0]):
            if parts.is_battle_size(setting) and not values[1:]:
                yield f"{without_asides(values[0]).lstrip('0123456789. ')} ({pretty(limit)} Points)"
                return
    if limit is not None:
        yield f"Points limit: {plain(limit)}"


def _attached(report: Report) -> dict[Node, str]:
    """The line that gives each unit's role, in a game whose app has attached units."""
    terms, joins = report.game.text_terms, report.related(JOINS)
    hosts = {host for _, host in joins}
    if not (terms.attached_headings and terms.role_labels and terms.host_roles):
        return {}
    if any(joiner in hosts for joiner, _ in joins):
        return {}
    roles = [role for rule in report.rules for role in getattr(rule, "abilities", ())] or ["Leader"]
    found = dict.fromkeys(hosts, terms.host_roles[0])
    for joiner, _ in joins:
        keywords = list(map(joiner.offer.book.trait_name, joiner.traits))
        found[joiner] = next(
            (role for role in reversed(roles) if is_among(role, keywords)), roles[0]
        )
    return {unit: f"{terms.role_labels[0]}: {role}" for unit, role in found.items()}


def _groups(
    report: Report, units: list[Node], attached: dict[Node, str]
) -> Iterator[tuple[str, list[Node]]]:
    terms, joins = report.game.text_terms, report.related(JOINS)
    hosts = [unit for unit in units if unit in attached and any(unit is host for _, host in joins)]
    for number, host in enumerate(hosts, 1):
        joiners = [joiner for joiner, other in joins if other is host]
        yield f"{terms.attached_headings[0]} {number}", [*joiners, host]
    groups: dict[str, list[Node]] = {heading.name: [] for heading in terms.unit_headings}
    for unit in (unit for unit in units if unit not in attached):
        book = unit.offer.book
        keywords = list(map(book.trait_name, unit.traits))
        fitting = (
            h.name for h in terms.unit_headings if not h.means or is_among(h.means, keywords)
        )
        slot = book.trait_name(unit.primary) if unit.primary in book.slot_traits else ""
        groups.setdefault(next(fitting, slot), []).append(unit)
    yield from ((heading.upper(), members) for heading, members in groups.items() if members)


def _unit(unit: Node, role: str) -> Iterator[str]:
    models = parts.models_in(unit)
    # The app has no line for the model of a character.
    models = [] if parts.size_of(unit) == 1 and all(map(parts.is_given, models)) else models
    title = parts.counted(name_of(unit), 1 if models else unit.number)
    yield f"{title} ({plain(unit.points)} Points)"
    yield from [f"  • {role}"] if role else []
    yield from (f"  • {name_of(pick)}" for pick in unit.descendants() if is_commander_mark(pick))
    yield from _gear([unit], parts.models_in(unit) if models else [], "  • ")
    kinds: dict[str, list[Node]] = {}
    for model in models:
        kinds.setdefault(_kind(model, models), []).append(model)
    for name, alike in kinds.items():
        yield f"  • {sum(model.number for model in alike)}x {name}"
        yield from _gear(alike, [], "     ◦ ")
    for pick in filter(is_enhancement, unit.descendants()):
        yield f"  • Enhancement: {name_of(pick)}"


def _kind(model: Node, models: list[Node]) -> str:
    """Models that differ only in their wargear share a line."""
    kind, _, gear = name_of(model).partition(" w/")
    is_told = gear and model.children and len({m.own_points / m.number for m in models}) == 1
    return kind if is_told else name_of(model)


def _gear(holders: list[Node], models: list[Node], bullet: str) -> Iterator[str]:
    picks = (pick for holder in holders for pick in parts.wargear(holder, models))
    listed = (p for p in picks if not (is_commander_mark(p) or is_enhancement(p)))
    alone = (p for p in listed if not (p.kind == "model" and parts.is_given(p) and p.number == 1))
    counts = parts.tallied((name_of(pick), pick.number) for pick in alone)
    # With a count, a name that the data lacks could be taken for a model.
    unknown = {
        name_of(pick) for holder in holders for pick in holder.descendants() if not pick.known
    }
    for name, number in sorted(counts.items()):
        yield bullet + (parts.counted(name, number) if name in unknown else f"{number}x {name}")
