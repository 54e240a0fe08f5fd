"""The edits that the planner makes, and how it compares them."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.editing import edits

# As a ref: what the move before made.
MADE = "+"

Addition = edits.AddUnit | edits.AddDetachment
Step = edits.SetOption | edits.SetSize | edits.SetCount
Move = (
    Addition
    | Step
    | edits.Remove
    | edits.SetTrait
    | edits.Pair
    | edits.Transfer
    | edits.Replace
    | edits.ReplaceFaction
)
Moves = tuple[Move, ...]


def amount_of(move: Move) -> int:
    return move.step if isinstance(move, Step) else 0


def target_of(move: Move) -> tuple[type, str, str]:
    """Moves with one target make one edit: two models fewer, and then one more fewer."""
    key = "" if isinstance(move, edits.SetTrait) else getattr(move, "key", "")
    return type(move), move.ref, key


def without_amount(move: Move) -> Move:
    if isinstance(move, Step):
        return replace(move, step=0)
    return replace(move, kit=None) if isinstance(move, edits.AddUnit) else move


def refs_of(move: Move) -> tuple[str, ...]:
    return (move.ref, move.to) if isinstance(move, edits.Pair | edits.Transfer) else (move.ref,)


def with_refs(move: Move, new_ref: Callable[[str], str]) -> Move:
    return replace(move, **dict(zip(("ref", "to"), map(new_ref, refs_of(move)), strict=False)))
