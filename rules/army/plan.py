"""The player's settings for the battle plan. They change odds, and never points or legality.

A ref here may name something that has since left the list. Whoever reads it passes over that.
"""

from typing import Annotated

import msgspec

from rules.catalogue.army_rules import Roll


class Setting(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """Base of all settings. Their bounds are in their types, which list files are checked by."""


class Posting(Setting, frozen=True, kw_only=True):
    """Where a unit or detachment starts, in place of what the game's rules say."""

    # The roll needed in each turn from `first_turn`, the last holding on. Empty means deployed.
    rolls: Annotated[tuple[Roll, ...], msgspec.Meta(max_length=20)] = ()
    first_turn: Annotated[int, msgspec.Meta(ge=1, le=20)] = 1


class Plan(Setting, frozen=True, kw_only=True):
    postings: dict[str, Posting] = {}
    # The refs of the hosts that roll first, in order. The rest follow, cheapest first.
    host_order: tuple[str, ...] = ()
