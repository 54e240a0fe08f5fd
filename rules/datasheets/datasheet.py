"""What the builder, the reference, print and play all show of a unit."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from rules.catalogue.data import Stat
from rules.datasheets.lines import MAX_CELL_LENGTH, Sort, shown, sort_of
from rules.datasheets.models import companions, models_of, parts_of
from rules.datasheets.notes import restrictions, weapons_in_combat
from rules.datasheets.saves import saves_of
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.profiles import Reading, readings
from rules.tree.settings import is_army_setting, is_army_wide
from rules.tree.sizes import own_models, size
from rules.words import fold, unmarked

# A column with a longer value would not fit a phone, and goes under the line's name.
_MAX_FIGURE_LENGTH = 12
_BLANKS = ("", "-", "–")


@dataclass(frozen=True, slots=True)
class StatLine:
    name: str
    # How many the unit has. 0 where that is not known, or it is only on offer.
    count: int
    values: tuple[str, ...]
    # What is too long for a column, such as a weapon's keywords.
    remarks: tuple[Stat, ...] = ()


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    columns: tuple[str, ...]
    lines: tuple[StatLine, ...]


@dataclass(frozen=True, slots=True)
class Ability:
    name: str
    # Its type in the data, and its parts. Only one of several has its column's name.
    kind: str
    parts: tuple[Stat, ...]

    @property
    def text(self) -> str:
        return "\n".join(f"{s.name}: {s.value}" if s.name else s.value for s in self.parts)


@dataclass(frozen=True, slots=True)
class Datasheet:
    name: str
    models: int = 0
    stats: list[Table] = field(default_factory=list)
    weapons: list[Table] = field(default_factory=list)
    # What the game's army rules add, which must stay in view: each as (heading, text).
    notes: list[tuple[str, str]] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)
    # Those that many units share, each as (name, text).
    rules: list[tuple[str, str]] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    faction_keywords: list[str] = field(default_factory=list)
    unverified: list[str] = field(default_factory=list)
    companions: list["Datasheet"] = field(default_factory=list)

    @property
    def tables(self) -> list[Table]:
        return self.stats + self.weapons

    @property
    def has_rules(self) -> bool:
        """Whether it has anything to play from."""
        return bool(self.tables or self.abilities or self.rules or self.notes)

    def __bool__(self) -> bool:
        return bool(self.has_rules or self.keywords or self.unverified or self.companions)


def datasheet(owner: Node, offered: Sequence[Node] = ()) -> Datasheet:
    """Of a unit, an option or a detachment. `offered` adds options that are not picked."""
    is_detachment = owner.role is DETACHMENT
    parts = [owner] if is_detachment else parts_of(owner)
    nodes = list(dict.fromkeys([*parts, *offered]))
    found = list(_all_readings(nodes))
    terms = owner.tree.game.terms
    by_sort: dict[Sort, list[tuple[Node, Reading]]] = {sort: [] for sort in Sort}
    for node, reading in found:
        by_sort[sort_of(reading, terms)].append((node, reading))
    is_unit = not is_detachment and not is_army_setting(owner)
    has_models = is_unit and (owner.unit is owner or owner.kind in ("unit", "model"))
    keywords, faction_keywords = _keywords(owner) if has_models else ([], [])
    marks = (f"{node.name}: {node.offer.unverified}" for node in nodes if node.offer.unverified)
    weapons = ((r, 0 if offered else _count(n, r, owner)) for n, r in by_sort[Sort.WEAPON])
    lines = _model_lines(owner, by_sort[Sort.MODEL]) if has_models else []
    lines = lines or [(reading, 0) for _, reading in by_sort[Sort.MODEL]]
    lines += [(reading, 0) for _, reading in by_sort[Sort.FIGURES]]
    return Datasheet(
        name=owner.name,
        models=size(owner) if has_models and not is_army_wide(owner) else 0,
        stats=_tables((line, 0 if offered else count) for line, count in lines),
        weapons=sorted(_tables(weapons), key=lambda table: _declared_place(table, owner)),
        notes=list(_notes(owner)) if has_models else [],
        abilities=list(dict.fromkeys(_ability(reading) for _, reading in by_sort[Sort.ABILITY])),
        rules=list(dict.fromkeys(_rules(nodes, by_sort[Sort.RULE]))),
        keywords=keywords,
        faction_keywords=faction_keywords,
        unverified=list(dict.fromkeys(marks)),
        companions=[] if is_detachment else list(filter(None, map(datasheet, companions(owner)))),
    )


def _all_readings(nodes: list[Node]) -> Iterator[tuple[Node, Reading]]:
    for node in nodes:
        is_army = node.role is DETACHMENT and node.parent is node.tree.root
        army_rules = [i for file in node.offer.book.unit_files for i in file.info if is_army]
        distinct = dict.fromkeys(readings(node, army_rules))
        yield from ((node, reading) for reading in distinct if not reading.hidden)


def _count(node: Node, weapon: Reading, owner: Node) -> int:
    if any(weapon in shown(inner, Sort.WEAPON) for inner in node.children if inner.kind != "model"):
        return 0  # the option that it is under names it too
    return size(node) if node is owner and node.kind == "unit" else node.number


def _model_lines(unit: Node, found: list[tuple[Node, Reading]]) -> list[tuple[Reading, int]]:
    """Each with its models' saves. A line that is nobody's own, such as a mount's, comes last."""
    models = [model for model in models_of(unit) if model.lines]
    saves = saves_of(unit, models)
    lines, plain = [], dict[Reading, object]()
    for model in sorted(models, key=lambda model: len(saves[model.node])):
        main, *others = model.lines
        given = {kind: " / ".join(map(str, each)) for kind, each in saves[model.node].items()}
        stats = [Stat(name=s.name, value=given.pop(s.name, s.value)) for s in main.stats]
        stats += [Stat(name=kind, value=value) for kind, value in given.items()]
        # Of the models that share a line, one with another save goes by its own name.
        name = main.name if plain.setdefault(main, stats) == stats else model.node.name
        lines.append((main._replace(name=name, stats=tuple(stats)), model.node.number))
        lines += [(other, 0) for other in others]
    used = {line for model in models for line in model.lines}
    order = {reading.name: place for place, (_, reading) in enumerate(found)}
    lines.sort(key=lambda pair: order.get(pair[0].name, len(order)))
    return lines + [(reading, 0) for _, reading in found if reading not in used]


def _tables(counted: Iterable[tuple[Reading, int]]) -> list[Table]:
    by_type: dict[str, dict[tuple[str, tuple[tuple[str, str], ...]], int]] = {}
    for reading, count in counted:
        lines = by_type.setdefault(reading.type_name, {})
        key = reading.name.lstrip("➤ "), tuple((s.name, s.value.strip()) for s in reading.stats)
        lines[key] = lines.get(key, 0) + count
    return [_table(title, lines) for title, lines in by_type.items()]


def _table(title: str, lines: dict[tuple[str, tuple[tuple[str, str], ...]], int]) -> Table:
    longest: dict[str, int] = {}
    for _, stats in lines:
        for column, value in stats:
            longest[column] = max(longest.get(column, 0), len(unmarked(value)))
    # The last of many columns is for keywords, however few of those this unit has.
    is_words = any(v[:3].isalpha() for _, stats in lines for _, v in stats[-1:] if stats[4:])
    last = next(iter(lines))[1][-1][0] if is_words else None
    wordy = [c for c, length in longest.items() if length > _MAX_FIGURE_LENGTH or c == last]
    filled = {
        c for _, stats in lines for c, v in stats if v not in _BLANKS or (v and (c, v) != stats[-1])
    }
    columns = tuple(c for c in longest if c in filled and c not in wordy)

    def line(name: str, values: dict[str, str], count: int) -> StatLine:
        said = [Stat(name=c, value=values[c]) for c in wordy if values.get(c, "") not in _BLANKS]
        is_plain = len(wordy) == 1 and columns[2:]
        remarks = (Stat(name="", value=each.value) if is_plain else each for each in said)
        return StatLine(name, count, tuple(values.get(c) or "–" for c in columns), tuple(remarks))

    return Table(title, columns, tuple(line(n, dict(s), count) for (n, s), count in lines.items()))


def _declared_place(table: Table, owner: Node) -> int:
    declared = [kind.name for kind in owner.tree.game.system.profile_types]
    return declared.index(table.title) if table.title in declared else len(declared)


def _ability(reading: Reading) -> Ability:
    stats = [stat for stat in reading.stats if stat.value.strip() not in _BLANKS]
    is_one_text = len(stats) == 1 and (
        stats[0] is reading.stats[-1] or len(stats[0].value) > MAX_CELL_LENGTH
    )
    parts = (Stat(name="" if is_one_text else s.name, value=s.value.strip()) for s in stats)
    return Ability(reading.name, reading.type_name, tuple(parts))


def _trait_names(node: Node) -> Iterator[tuple[str, str]]:
    for trait_id, value in node.traits.items():
        trait = node.offer.book.traits.get(trait_id)
        if trait and not trait.hidden:
            yield (f"{trait.name} ({value})" if value else trait.name), trait.text


def _rules(nodes: list[Node], found: list[tuple[Node, Reading]]) -> Iterator[tuple[str, str]]:
    yield from ((reading.name, reading.text) for _, reading in found)
    yield from ((name, text) for node in nodes for name, text in _trait_names(node) if text)


def _keywords(unit: Node) -> tuple[list[str], list[str]]:
    """Its own, and its factions'. One that only some of its models have says which."""
    terms, models = unit.tree.game.terms, own_models(unit)
    names = {name: "" for name, _ in _trait_names(unit)}
    of_models = [(model, dict(_trait_names(model))) for model in models]
    for model, own in of_models:
        for name in (name for name in own if name not in names):
            is_common = all(name in others for _, others in of_models)
            names[name] = "" if is_common or fold(name) in fold(model.name) else model.name
    ours, factions = [], []
    for name, holder in names.items():
        prefix = next((p for p in terms.faction_prefixes if name.startswith(p)), "")
        if prefix:
            factions.append(name.removeprefix(prefix).strip())
        elif fold(name) not in map(fold, terms.not_keywords):
            ours.append(f"{name} ({holder})" if holder else name)
    return ours, factions


def _notes(unit: Node) -> Iterator[tuple[str, str]]:
    yield from ((f"{part} fights with", weapon) for part, weapon in weapons_in_combat(unit))
    yield from ((f"Limits of {rule}", text) for rule, text in restrictions(unit))


def with_companions(sheet: Datasheet) -> Iterator[Datasheet]:
    """It alone, and then each of its companions."""
    yield replace(sheet, companions=[])
    for companion in sheet.companions:
        yield from with_companions(companion)
