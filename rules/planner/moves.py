"""The planner's edits as data, so that a proposal can be shown first and applied later."""

from collections.abc import Iterable
from typing import Literal

import msgspec

from rules.army.model import Army, Pick
from rules.catalogue.game import Game
from rules.editing import arranging, picking
from rules.editing.picking import Added
from rules.upgrade.replacing import replace_faction, replace_part

# As a ref: what the move before made.
MADE = "+"


class Move(msgspec.Struct, frozen=True, omit_defaults=True):
    """One of the builder's own edits.

    | Kind | `ref` | `key` | Also |
    | unit | detachment | unit | `kit` is the unit with its choices made |
    | detachment | parent | detachment | `to` is its faction |
    | option | parent | option | by `step` |
    | size, count | unit, stack | | by `step` |
    | trait | detachment | trait | |
    | pair | source | kind of tie | `to` is the partner |
    | transfer | unit | | `to` is a detachment |
    | replace | what has gone | replacement | |
    | faction | | gone faction | `to` is another |
    """

    kind: Literal[
        "unit",
        "detachment",
        "option",
        "size",
        "count",
        "remove",
        "trait",
        "pair",
        "transfer",
        "replace",
        "faction",
    ]
    ref: str
    key: str = ""
    step: int = 0
    to: str = ""
    kit: Pick | None = None

    @property
    def adds_a_row(self) -> bool:
        return self.kind in ("unit", "detachment")

    @property
    def target(self) -> tuple[str, str, str]:
        """Moves with one target make one edit: two models fewer, and then one more fewer."""
        return self.kind, self.ref, "" if self.kind == "trait" else self.key


Moves = tuple[Move, ...]


def apply_move(army: Army, game: Game, move: Move) -> Added:
    """The ref is that of what it added, if it added anything."""
    match move.kind:
        case "unit" if move.kit:
            return arranging.insert(army, move.ref, move.kit)
        case "unit":
            return picking.add_pick(army, game, move.ref, move.key)
        case "detachment":
            return picking.add_detachment(army, game, move.to, move.key, move.ref)
        case "option":
            army = picking.set_option(army, game, move.ref, move.key, move.step, relative=True)
            made = [
                pick.ref for pick in arranging.find(army, move.ref).picks if pick.key == move.key
            ]
            return Added(army, made[-1] if made else "")
        case "size":
            army = picking.set_size(army, game, move.ref, move.step, relative=True)
        case "count":
            count = getattr(arranging.find(army, move.ref), "count", 0) + move.step
            army = picking.set_count(army, game, move.ref, count)
        case "remove":
            army = arranging.remove(army, move.ref)
        case "trait":
            army = arranging.set_trait(army, move.ref, move.key)
        case "pair":
            army = arranging.relate(army, move.key, move.ref, move.to)
        case "transfer":
            army = arranging.transfer(army, move.ref, move.to)
        case "replace":
            army = replace_part(army, game, move.ref, move.key).army
        case "faction":
            army = replace_faction(army, game, move.key, move.to)
    return Added(army, "")


def apply_moves(army: Army, game: Game, moves: Iterable[Move]) -> Army:
    for move in moves:
        army = apply_move(army, game, move).army
    return army
