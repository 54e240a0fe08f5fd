"""What all kinds of rule have."""

from typing import Annotated

import msgspec

Small = Annotated[int, msgspec.Meta(ge=0, le=20)]


class Strict(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    pass


class Rule(Strict, frozen=True, kw_only=True, tag_field="kind"):
    id: str
    name: str
    text: str = ""
    # The factions whose lists it applies to. Empty means all.
    factions: tuple[str, ...] = ()
    # Our choices where the rules are unclear. Pages show them beside the result.
    readings: tuple[str, ...] = ()
    unverified: str = ""
