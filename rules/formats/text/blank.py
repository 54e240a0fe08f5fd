"""The list that a sketch starts from: its name, notes, limits and plan."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.army import editing
from rules.army.model import LONGEST_NAME, Army
from rules.army.picking import new_army
from rules.catalogue.game import Game
from rules.formats.list_file.reader import next_serial
from rules.formats.text.parse.outline import walk_picks
from rules.formats.text.parse.parsed_list import Said, Sketch, SketchForce
from rules.words import fold


def _walk(forces: list[SketchForce]) -> Iterator[Said]:
    for force in forces:
        yield force
        yield from walk_picks(force.units)
        yield from _walk(force.forces)


def blank_army(sketch: Sketch, game: Game, faction: str) -> Army:
    book = game.book(faction)
    army = replace(
        new_army(game, faction, sketch.title[:LONGEST_NAME]),
        forces=(),
        notes=sketch.notes,
        triggers=sketch.triggers,
        plan=sketch.plan,
        serial=max(sketch.serial, next_serial(said.ref for said in _walk(sketch.forces))),
    )
    army = replace(army, limits={}) if sketch.complete else army
    for name, limit in sketch.limits.items():
        for cost_type in book.cost_types.values():
            if name == cost_type.id or fold(name) == fold(cost_type.name):
                army = editing.set_limit(army, cost_type.id, limit)
                break
    return editing.set_limit(army, book.points_type.id, sketch.limit) if sketch.limit else army
