"""Text with a line or a few for each unit. What a unit cannot be without is left unsaid."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.army.model import CARRIED_BY, JOINS
from rules.catalogue.offers import Offer
from rules.evaluation import fields
from rules.evaluation.nodes import Node
from rules.evaluation.report import Report
from rules.evaluation.settings import is_setting
from rules.evaluation.sizes import size, size_holder
from rules.evaluation.terms import is_character, is_commander_mark, is_enhancement
from rules.formats.text.write.full import one_line
from rules.numbers import plain
from rules.validators.allies import chosen_trait
from rules.words import fold

CHAT_SEPARATOR = " · "
CHAT_TIES = {JOINS: "joins", CARRIED_BY: "in"}
_WTC_RULE = "+" * 47


def _name(node: Node) -> str:
    return one_line(node.offer.name)


def _is_given(node: Node) -> bool:
    fewest, most = node.entry.written_range if node.known else (0, -1)
    unseen = node.offer.hidden and fields.is_hidden(node)
    return node.offer.innate or unseen or (fewest == most > 0 and not node.points)


def _tallied(entries: Iterable[tuple[str, int]]) -> list[str]:
    counts: Counter[str] = Counter()
    for text, number in entries:
        counts[text] += number
    return [text if number == 1 else f"{number}x {text}" for text, number in counts.items()]


def _choices(node: Node, plain_model: Node | None, brackets: str) -> Iterator[tuple[str, int]]:
    for child in node.children:
        inner = _choices(child, plain_model, brackets)
        if _is_given(child) or (plain_model and child.offer is plain_model.offer):
            yield from inner
        elif held := ", ".join(_tallied(inner)):
            yield f"{_name(child)} {brackets[0]}{held}{brackets[1]}", child.number
        else:
            yield _name(child), child.number


def _options(unit: Node, brackets: str = "()") -> list[str]:
    """What was chosen for it. Its size stands for the plain models of a squad."""
    plain_model = max(_models(unit), key=lambda model: model.number, default=None)
    return _tallied(_choices(unit, plain_model, brackets))


def _models(unit: Node) -> list[Node]:
    holder = size_holder(unit)
    return [c for c in holder.children if c.offer in holder.menu.models] if holder else []


def _said_units(force: Node) -> list[Node]:
    """All but the settings that are compulsory or unanswered, and so say nothing."""
    return [
        unit
        for unit in force.children
        if not (is_setting(unit) and (_is_given(unit) or unit.menu.items)) or _options(unit)
    ]


def chat_lines(report: Report) -> Iterator[str]:
    army, tree = report.army, report.tree
    limit = "" if report.limit is None else f"/{plain(report.limit)}"
    if army.name.strip():
        yield one_line(army.name)
    facts = (tree.book.faction.name, report.game.info.name, f"{plain(report.points)}{limit} pts")
    yield CHAT_SEPARATOR.join(map(one_line, facts))
    ties: dict[Node, str] = {}
    for kind, word in CHAT_TIES.items():
        for source, target in report.related(kind):
            tie = f" [{word} {one_line(tree.distinct_title(target))}]"
            ties[source] = ties.get(source, "") + tie
    for force in report.forces:
        book, trait = force.offer.book, chosen_trait(force)
        outer = (force.parent or force).faction
        facts = (
            _name(force) + _label(force),
            f"from {book.faction.name}" if force.faction != outer else "",
            book.trait_name(trait) if trait else "",
        )
        marker = "=" * (1 + len(list(force.ancestors())))
        heading = CHAT_SEPARATOR.join(map(one_line, filter(None, facts)))
        yield ""
        yield f"{marker} {heading} ({plain(force.points)} pts){ties.get(force, '')}"
        for unit in _said_units(force):
            number = f"{size(unit)}x " if size(unit) > 1 else ""
            points = "" if is_setting(unit) else f" ({plain(unit.points)} pts)"
            options = ", ".join(_options(unit, "[]"))
            head = f"• {number}{_name(unit)}{_label(unit)}{points}{ties.get(unit, '')}"
            yield f"{head}: {options}" if options else head


def _label(node: Node) -> str:
    label = one_line(node.part.label if node.part else "")
    return f' "{label}"' if label else ""


def _bought_whole(force: Node) -> bool:
    return bool(force.own_points or getattr(force.offer, "squads", ()))


def _army_name(report: Report) -> str:
    """Without the version that data adds in brackets, unless that tells two factions apart."""
    name = report.tree.book.faction.name
    short = name.partition(" (")[0]
    namesakes = [head for head in report.game.factions if head.name.partition(" (")[0] == short]
    return one_line(name if namesakes[1:] else short)


def ninth_age_lines(report: Report) -> Iterator[str]:
    yield _army_name(report)
    for force in report.forces:
        if _bought_whole(force):
            yield f"{plain(force.own_points)} - {_name(force)}"
        for unit in _said_units(force):
            number = f"{size(unit)} " if size(unit) > 1 else ""
            yield ", ".join([f"{plain(unit.points)} - {number}{_name(unit)}", *_options(unit)])
    yield plain(report.points)


def wtc_lines(report: Report) -> Iterator[str]:
    settings = [unit for unit in report.units if is_setting(unit) and unit.children]
    units = [unit for unit in report.units if not is_setting(unit)]
    characters = [unit for unit in units if is_character(unit)]
    tags = {unit: f"Char{number}: " for number, unit in enumerate(characters, 1)}
    picks = [(pick, tags.get(u, "") + _name(u)) for u in units for pick in u.descendants()]
    enhancements = [f"{_name(pick)} (on {owner})" for pick, owner in picks if is_enhancement(pick)]
    called = tuple(map(fold, report.game.terms.army_settings))
    detachments = [unit for unit in settings if fold(_name(unit)).startswith(called)]

    yield _WTC_RULE
    yield f"+ FACTION KEYWORD: {one_line(report.tree.book.faction.name)}"
    for setting in detachments or settings:
        field = "DETACHMENT" if detachments else _name(setting).upper()
        yield f"+ {field}: {', '.join(map(_name, setting.children))}"
    yield f"+ TOTAL ARMY POINTS: {plain(report.points)}pts"
    yield "+"
    yield from (f"+ WARLORD: {owner}" for pick, owner in picks if is_commander_mark(pick))
    for position, enhancement in enumerate(enhancements):
        yield f"& {enhancement}" if position else f"+ ENHANCEMENT: {enhancement}"
    yield f"+ NUMBER OF UNITS: {len(units)}"
    yield _WTC_RULE
    yield ""
    for force in report.forces:
        if _bought_whole(force):
            yield f"1x {_name(force)} ({plain(force.own_points)} pts)"
        own = (unit for unit in force.children if not is_setting(unit))
        for unit in sorted(own, key=lambda unit: unit not in tags):
            yield from _wtc_unit(unit, tags.get(unit, ""))


def _loadouts(nodes: Iterable[Node], models: int = 1) -> list[str]:
    """What each of so many models has, when `nodes` and all that they hold are dealt out."""
    totals: dict[Offer, Counter[str]] = {}
    numbers: Counter[Offer] = Counter()
    for node in nodes:
        numbers[node.offer] += node.number
        for pick in (node, *node.descendants()):
            if not (pick.offer.innate or is_enhancement(pick)):
                totals.setdefault(node.offer, Counter())[_name(pick)] += pick.number
    hands: list[Counter[str]] = [Counter() for _ in range(models)]
    # What does not go round starts where the last such option stopped, and keeps its contents.
    start = 0
    for offer, tally in totals.items():
        takers = min(numbers[offer], models)
        for name, total in tally.items():
            for turn in range(min(total, takers)):
                hands[(start + turn) % models][name] += total // takers + (turn < total % takers)
        start += numbers[offer] % models
    return [", ".join(_tallied(hand.items())) for hand in hands]


def _wtc_unit(unit: Node, tag: str) -> Iterator[str]:
    holder, models = size_holder(unit), _models(unit)
    rest = [*unit.children, *(holder.children if holder and holder is not unit else ())]
    rest = [node for node in rest if node is not holder and node not in models]
    if models and size(unit) == 1:
        rest, models = [*models[0].children, *rest], []
    (gear,) = _loadouts(rest)
    head = f"{tag}{size(unit)}x {_name(unit)} ({plain(unit.points)} pts)"
    yield f"{head}: {gear}" if gear else head
    alike: Counter[tuple[str, str]] = Counter()
    for model in models:
        alike.update((_name(model), gear) for gear in _loadouts(model.children, model.number))
    if len(alike) == 1 and not any(gear for _, gear in alike):
        alike.clear()
    for (name, gear), number in alike.items():
        each = f"{number} with " if number > 1 else ""
        yield f"• {number}x {name}: {each}{gear}" if gear else f"• {number}x {name}"
    for pick in filter(is_enhancement, unit.descendants()):
        yield f"Enhancement: {_name(pick)} (+{plain(pick.points)} pts)"
