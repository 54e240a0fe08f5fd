"""Every edit that can be made to a list, as data. `apply` makes one.

An edit's JSON is in the API's proposals and in browsers' queues, so its names must not change.
"""

from fractions import Fraction

import msgspec

from rules.army.model import OwnLine, Pick, Waiver
from rules.numbers import Number


class _Edit(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class _PartEdit(_Edit, frozen=True):
    # The detachment, unit or option that it changes or adds to. Empty for the list itself.
    ref: str


class AddDetachment(_PartEdit, frozen=True, tag="detachment"):
    key: str
    faction: str = msgspec.field(name="to")


class AddUnit(_PartEdit, frozen=True, tag="unit"):
    key: str
    # The unit with its choices made, in place of its defaults.
    kit: Pick | None = None


class SetOption(_PartEdit, frozen=True, tag="option"):
    """To `count`, or else by `step`. So are the next two."""

    key: str
    step: int = 0
    count: int | None = None


class SetSize(_PartEdit, frozen=True, tag="size"):
    step: int = 0
    count: int | None = None


class SetCount(_PartEdit, frozen=True, tag="count"):
    step: int = 0
    count: int | None = None


class Split(_PartEdit, frozen=True, tag="split"):
    pass


class Remove(_PartEdit, frozen=True, tag="remove"):
    pass


class Duplicate(_PartEdit, frozen=True, tag="duplicate"):
    pass


class Reorder(_PartEdit, frozen=True, tag="reorder"):
    # The sibling that it moves past.
    past: str


class Transfer(_PartEdit, frozen=True, tag="transfer"):
    # The detachment that it moves to.
    to: str


class Rename(_PartEdit, frozen=True, tag="rename"):
    name: str


class Annotate(_PartEdit, frozen=True, tag="notes"):
    notes: str


class SetTrait(_PartEdit, frozen=True, tag="trait"):
    key: str = ""


class Pair(_PartEdit, frozen=True, tag="pair"):
    # The kind of relation, and the partner. With no partner, the relation ends.
    key: str
    to: str = ""


class Lock(_PartEdit, frozen=True, tag="lock"):
    on: bool


class Replace(_PartEdit, frozen=True, tag="replace"):
    """Puts something that the data has in the place of what it lacks."""

    key: str


class ReplaceFaction(_PartEdit, frozen=True, tag="faction"):
    key: str
    faction: str = msgspec.field(name="to")


class Confirm(_PartEdit, frozen=True, tag="confirm"):
    """Settles guessed names and differing prices. `code` narrows that to one kind of problem."""

    code: str = ""


class SetLimit(_Edit, frozen=True, tag="limit"):
    cost_type: str
    limit: Number | None
    # Whether a points limit also picks the battle size that suits it.
    picks_size: bool = False


class SetTrigger(_Edit, frozen=True, tag="trigger"):
    name: str
    # Its chance in each turn. The last one holds for the turns after.
    chances: tuple[Fraction, ...]


class AddLine(_Edit, frozen=True, tag="add-line"):
    line: OwnLine


class RemoveLine(_Edit, frozen=True, tag="remove-line"):
    line: OwnLine


class Waive(_Edit, frozen=True, tag="waive"):
    waiver: Waiver


class Withdraw(_Edit, frozen=True, tag="withdraw"):
    waiver: Waiver


Edit = (
    AddDetachment
    | AddUnit
    | SetOption
    | SetSize
    | SetCount
    | Split
    | Remove
    | Duplicate
    | Reorder
    | Transfer
    | Rename
    | Annotate
    | SetTrait
    | Pair
    | Lock
    | Replace
    | ReplaceFaction
    | Confirm
    | SetLimit
    | SetTrigger
    | AddLine
    | RemoveLine
    | Waive
    | Withdraw
)
