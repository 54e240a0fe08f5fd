"""The circumstances of an attack, and the general switches that stand in for abilities."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rules.errors import InputError
from rules.odds.combat.rolls import Reroll
from rules.words import suggestion

_MAX_SWITCHES = 40


@dataclass(frozen=True, slots=True)
class Situation:
    half_range: bool = False
    stationary: bool = False
    charged: bool = False
    cover: bool = False
    target_charged: bool = False
    reroll_hits: Reroll = ""
    reroll_wounds: Reroll = ""
    reroll_saves: Reroll = ""
    critical_hits: int = 6
    critical_wounds: int = 6
    # What is added to three rolls, and to six stats.
    hit: int = 0
    wound: int = 0
    save: int = 0
    skill: int = 0
    attacks: int = 0
    strength: int = 0
    piercing: int = 0
    damage: int = 0
    toughness: int = 0
    half_damage: bool = False
    invulnerable: int | None = None
    ignores: int | None = None
    keywords: tuple[str, ...] = ()

    def without_bonuses(self) -> "Situation":
        """For a weapon that nothing of its own side helps."""
        own = ("hit", "wound", "skill", "attacks", "strength", "piercing", "damage")
        changes: dict[str, Any] = {name: min(getattr(self, name), 0) for name in own}
        changes |= {"critical_hits": 6, "critical_wounds": 6, "keywords": ()}
        return replace(self, reroll_hits="", reroll_wounds="", **changes)


FLAGS: dict[str, dict[str, Any]] = {
    **{
        name: {name.replace("-", "_"): True}
        for name in (
            "half-range",
            "stationary",
            "charged",
            "cover",
            "target-charged",
            "half-damage",
        )
    },
    **{f"reroll-{roll}s": {f"reroll_{roll}s": "failures"} for roll in ("hit", "wound", "save")},
    **{f"reroll-{roll}-ones": {f"reroll_{roll}s": "ones"} for roll in ("hit", "wound", "save")},
}
CHANGES = (
    "hit",
    "wound",
    "save",
    "skill",
    "attacks",
    "strength",
    "piercing",
    "damage",
    "toughness",
)
ROLLS = ("critical-hits", "critical-wounds", "invulnerable", "ignores")
_CHANGE = re.compile(rf"({'|'.join(CHANGES)})([+-]\d{{1,2}})")
_ROLL = re.compile(rf"({'|'.join(ROLLS)})=([2-6])\+?")


def situation(switches: Iterable[str]) -> Situation:
    """From words such as cover, reroll-hit-ones, hit+1, critical-hits=5 and keyword=Lethal Hits."""
    found: Any = Situation()
    for number, switch in enumerate(filter(None, map(str.strip, switches))):
        name = switch.casefold().replace("re-roll", "reroll")
        changes: dict[str, Any]
        if number >= _MAX_SWITCHES:
            raise InputError(f"There can be at most {_MAX_SWITCHES} circumstances.")
        if name in FLAGS:
            changes = {k: v for k, v in FLAGS[name].items() if getattr(found, k) != "failures"}
        elif change := _CHANGE.fullmatch(name):
            changes = {change[1]: getattr(found, change[1]) + int(change[2])}
        elif needed := _ROLL.fullmatch(name):
            changes = {needed[1].replace("-", "_"): int(needed[2])}
        elif name.startswith("keyword="):
            changes = {"keywords": (*found.keywords, switch.partition("=")[2][:100])}
        else:
            known = [
                *FLAGS,
                *(f"{c}+1" for c in CHANGES),
                *(f"{r}=5" for r in ROLLS),
                "keyword=NAME",
            ]
            raise InputError(
                f"There is no circumstance “{switch[:60]}”.{suggestion(switch, known)}"
            )
        found = replace(found, **changes)
    return found  # type: ignore[no-any-return]
