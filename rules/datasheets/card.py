"""A unit's stat lines and rules, each once."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.catalogue.data import Stat
from rules.datasheets.card_notes import restrictions, weapons_in_combat
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.profiles import readings

# A longer value is prose, and reads better as a paragraph than in a cell.
_MAX_CELL_LENGTH = 28


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    cells: tuple[Stat, ...]
    prose: tuple[Stat, ...]


@dataclass(frozen=True, slots=True)
class Card:
    # Stat lines by the name of their type, and rules' texts by their names.
    profiles: list[tuple[str, list[Profile]]] = field(default_factory=list)
    rules: list[tuple[str, str]] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    unverified: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.profiles or self.rules or self.keywords or self.unverified)


def card(owner: Node, offered: Sequence[Node] = ()) -> Card:
    """`offered` adds the stat lines and rules of options that are not picked."""
    nodes = [owner] if owner.role is DETACHMENT else [owner, *owner.descendants(), *offered]
    profiles: dict[str, dict[tuple[object, ...], Profile]] = {}
    rules: dict[str, str] = {}
    keywords: dict[str, None] = {}
    for node in nodes:
        is_army = node.role is DETACHMENT and node.detachment.parent is node.tree.root
        army_rules = (
            [i for file in node.offer.book.unit_files for i in file.info] if is_army else []
        )
        for reading in readings(node, army_rules):
            if reading.hidden:
                continue
            if reading.kind == "rule":
                rules.setdefault(reading.name, reading.text)
                continue
            stats = [stat for stat in reading.stats if stat.value]
            cells = tuple(stat for stat in stats if len(stat.value) <= _MAX_CELL_LENGTH)
            profile = Profile(reading.name, cells, tuple(s for s in stats if s not in cells))
            identity = (reading.name, *(stat.value for stat in stats))
            profiles.setdefault(reading.type_name, {}).setdefault(identity, profile)
        for trait_id, value in node.traits.items():
            trait = node.offer.book.traits.get(trait_id)
            if trait and not trait.hidden:
                name = f"{trait.name} ({value})" if value else trait.name
                if trait.text:
                    rules.setdefault(name, trait.text)
                elif node is owner and trait_id != node.primary:
                    keywords[name] = None
    marks = {
        f"{node.name}: {node.offer.unverified}": None for node in nodes if node.offer.unverified
    }
    # Figures before prose, since they are looked up more. Then as the game lists its types.
    declared = [kind.name for kind in owner.tree.game.system.profile_types]
    kinds = sorted(
        profiles.items(),
        key=lambda kind: (
            any(profile.prose and not profile.cells[2:] for profile in kind[1].values()),
            declared.index(kind[0]) if kind[0] in declared else len(declared),
        ),
    )
    return Card(
        [(kind, list(found.values())) for kind, found in kinds] + _notes(owner),
        list(rules.items()),
        list(keywords),
        list(marks),
    )


def _notes(owner: Node) -> list[tuple[str, list[Profile]]]:
    """They differ from unit to unit, so they go with its stat lines and not with its rules."""
    if owner.role is DETACHMENT:
        return []
    weapons = [
        Profile(part, (Stat(name="Weapon", value=weapon),), ())
        for part, weapon in weapons_in_combat(owner)
    ]
    limits = [
        Profile(f"Limits of {rule}", (), (Stat(name=rule, value=text),))
        for rule, text in restrictions(owner)
    ]
    return [note for note in (("Fights with", weapons), ("Forbidden", limits)) if note[1]]
