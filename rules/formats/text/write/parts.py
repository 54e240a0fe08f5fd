"""What the styles share: a list's units and settings, and what was chosen for each."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.army.model import CARRIED_BY, JOINS
from rules.formats.text.match.switches import is_display_setting
from rules.formats.text.match.totals import models_of
from rules.numbers import plain
from rules.tree import fields
from rules.tree.battle_size import size_rule
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.tree.settings import offers_setting
from rules.tree.sizes import size
from rules.tree.terms import is_among
from rules.validators.allies import chosen_trait

SEPARATOR = " · "
TIE_LABELS = {JOINS: "Joins", CARRIED_BY: "Carried by"}
TIE_ARROW = " → "


def one_line(text: str) -> str:
    return " ".join(text.split())


def name_of(node: Node) -> str:
    return one_line(node.offer.name)


def counted(name: str, number: int) -> str:
    return name if number == 1 else f"{number}x {name}"


def tallied(entries: Iterable[tuple[str, int]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for text, number in entries:
        counts[text] += number
    return counts


def is_given(node: Node) -> bool:
    """Whether its parent cannot be without just this many of it."""
    if not node.known or node.parent is None:
        return False
    fewest, most = node.entry.written_range
    is_fixed = fewest == most > 0 and node.number == fewest * node.parent.number
    is_unseen = node.offer.hidden and fields.is_hidden(node) and node.entry.starts_picked
    return node.offer.innate or is_unseen or (is_fixed and not node.points)


def is_setting(unit: Node) -> bool:
    """An army-wide choice, rather than a free unit such as a piece of terrain."""
    return unit.known and offers_setting(unit.entry) and bool(unit.menu.items)


def units_of(detachment: Node) -> list[Node]:
    return [unit for unit in detachment.children if not is_setting(unit) and not is_given(unit)]


def is_battle_size(setting: Node) -> bool:
    rule = size_rule(setting.tree.book)
    return rule is not None and is_among(setting.offer.name, [rule.setting])


def settings_of(detachment: Node) -> Iterator[tuple[Node, list[str]]]:
    """Each with its values. One that is empty is left out, unless a reader would fill it."""
    for setting in filter(is_setting, detachment.children):
        values = [name_of(value) for value in setting.children if not is_given(value)]
        has_default = any(option.starts_picked for option in setting.menu.plain_leaves)
        is_switches = is_display_setting(setting.entry) and all(c.known for c in setting.children)
        if (values or has_default) and not is_switches:
            yield setting, values


def setting_lines(detachment: Node) -> Iterator[str]:
    for setting, values in settings_of(detachment):
        if not is_battle_size(setting):
            yield f"{name_of(setting)}: {', '.join(values)}"


def models_in(unit: Node) -> list[Node]:
    kinds = set(models_of(unit.offer)) if unit.known else set()
    return [node for node in unit.descendants() if node.offer in kinds]


def size_of(unit: Node) -> int:
    return sum(model.number for model in models_in(unit)) or size(unit)


def is_wrapper(node: Node) -> bool:
    """A free option that only stands for what is in it, as "Axe and shield" may."""
    is_all_fixed = all(child.known and child.entry.written_range[0] for child in node.children)
    if not (node.known and node.children and is_all_fixed) or node.own_points:
        return False
    has_namesake = any(child.name == node.name for child in node.children)
    return node.kind == "upgrade" and (has_namesake or not any(p.info for p in node.entry.chain))


def wargear(holder: Node, models: Iterable[Node] = ()) -> Iterator[Node]:
    """All that it has, as an app lists it, but for what is on `models`."""
    models = set(models)
    for child in holder.children:
        if child not in models:
            holds_models = not models.isdisjoint(child.descendants())
            is_unseen = child.known and child.offer.hidden and is_given(child)
            if not (is_wrapper(child) or holds_models or child.offer.innate or is_unseen):
                yield child
            yield from wargear(child, models)


def choices(unit: Node) -> list[str]:
    """What was chosen for it, in as few words as will do. Its size stands for its plain models."""
    models, is_squad = models_in(unit), size_of(unit) > 1
    plain_model = max(models, key=lambda model: model.number, default=None)
    is_implied = plain_model and (plain_model.number > 1 or not is_squad) and _is_usual(plain_model)

    def chosen(holder: Node) -> Iterator[tuple[str, int, bool]]:
        # The unit's own come first, or a reader would take them for those of the last model.
        for child in sorted(holder.children, key=lambda child: child in models):
            inner = list(chosen(child))
            is_plain = is_implied and plain_model and child.offer is plain_model.offer
            is_leader = is_squad and child in models and child.number == 1 and not is_plain
            is_optional = not (child in models or is_given(child) or _holds(child, models))
            if inner and (is_leader or (is_optional and child.number == 1)):
                listed = _said((name, number, False) for name, number, _ in inner)
                yield f"{name_of(child)} ({', '.join(listed)})", 1, False
            elif is_given(child) or is_plain or _holds(child, models):
                yield from inner
            else:
                # With no count, an option would be taken to be on every model.
                yield name_of(child), child.number, holder in models and is_squad
                yield from inner

    return _said(chosen(unit))


def _holds(node: Node, models: list[Node]) -> bool:
    return any(inner in models for inner in node.descendants())


def _is_usual(model: Node) -> bool:
    """Whether a reader would make up the unit's size with it."""
    offer = model.entry
    is_default = any(group.default in (offer.id, offer.own_key) for group in offer.groups)
    return len(models_of(model.unit.offer)) == 1 or is_default or bool(offer.written_range[0])


def _said(entries: Iterable[tuple[str, int, bool]]) -> list[str]:
    entries = list(entries)
    exact = {name for name, _, needs_count in entries if needs_count}
    counts = tallied((name, number) for name, number, _ in entries)
    return [f"{n}x {name}" if name in exact else counted(name, n) for name, n in counts.items()]


def faction_name(report: Report) -> str:
    """The shortest that tells it from the game's other factions."""
    name = report.tree.book.faction.name
    names = [head.name for head in report.game.factions]
    # A chapter of a faction keeps that faction's name before its own.
    if name.rpartition(" - ")[0] not in names:
        for shorten in (_last_part, _without_brackets):
            if list(map(shorten, names)).count(shorten(name)) == 1:
                return one_line(shorten(name))
    return one_line(name)


def _without_brackets(name: str) -> str:
    return name.partition(" (")[0]


def _last_part(name: str) -> str:
    return _without_brackets(name.rpartition(" - ")[2])


def has_sections(report: Report) -> bool:
    """Whether a reader must be told its detachments."""
    detachments, book = report.detachments, report.tree.book
    shown = (
        o for o in book.detachments if not fields.is_hidden(report.tree.absent(report.tree.root, o))
    )
    usual = next((offer for offer in shown if not offer.squads), None)
    return [detachment.offer for detachment in detachments] != [usual] or bool(
        detachments[0].own_points or chosen_trait(detachments[0])
    )


def section_heading(detachment: Node, label: str = "") -> str:
    book, trait = detachment.offer.book, chosen_trait(detachment)
    outer = (detachment.parent or detachment).faction
    facts = (
        name_of(detachment) + label,
        f"from {book.faction.name}" if detachment.faction != outer else "",
        book.trait_name(trait) if trait else "",
    )
    marker = "=" * (1 + len(list(detachment.ancestors())))
    heading = SEPARATOR.join(map(one_line, filter(None, facts)))
    return f"{marker} {heading} ({plain(detachment.points)} pts)"


def tie_lines(
    report: Report, order: list[Node], kinds: Iterable[str] = TIE_LABELS
) -> Iterator[str]:
    """`order` is that of the text, by which namesakes are numbered."""

    def title(node: Node) -> str:
        namesakes = [other for other in order if name_of(other) == name_of(node)]
        return f"{name_of(node)} #{namesakes.index(node) + 1}" if namesakes[1:] else name_of(node)

    for kind in kinds:
        for source, target in report.related(kind):
            if source in order and target in order:
                yield f"{TIE_LABELS[kind]}: {title(source)}{TIE_ARROW}{title(target)}"
