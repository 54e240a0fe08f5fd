"""What an ability says about joining. The data has it only as sentences."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rules.validators.phrases import Phrases, plain, read_phrases


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source.replace(" ", r"\s+"), re.IGNORECASE)


# A list runs to a full stop, or to a line that starts a sentence.
_LIST = r"(?P<hosts>(?:(?!\b(?:you|this|if|at the)\s)[^.])+)"
_RELEVANT = _pattern(r"attach|\bjoin|can lead|led by")
_LISTED = _pattern(rf"(?:attached to|lead|join|support) the following(?: units?)?\s*:?{_LIST}")
_CHANGED = _pattern(
    rf"(?P<verb>replace|change|add)\b[^.,]{{0,40}}list of units[^.:]{{0,40}}:{_LIST}"
)
_GRANTED = _pattern(
    r"(?:bearer|step,|your (?!army)[\w\s]{1,30}?) can be attached to (?P<hosts>an? [^.]+)"
)
_RETINUE = _pattern(
    r"(?:can|must) join one (?P<hosts>[^.(]+?) from your army"
    r"(?: that is being led by (?P<leader>[^.(]+))?"
)
_RETINUE_LIST = _pattern(rf"(?:can|must) join one of the following units\.[^■•:-]*{_LIST}")
_STAND_IN = _pattern(
    r"if an? (?P<who>[^.]*?)\s*from your army(?: with the \w+ ability)?\s*(?P<but>\([^()]*\))?"
    r" can be attached to (?P<hosts>[^.]+?), it can"
)
_WELCOMED = _pattern(
    r"(?:^|\.\s)(?P<who>[^.,]+?) can be attached to this unit\.|can be led by (?P<by>[^.]+)"
)
_COMPANY = _pattern(
    r"(?:(?:attach this \w+|be attached) to (?P<hosts>an? [^.]+?),? )?"
    r"even if (?P<many>one or more )?(?P<who>[^.]+?) (?:has|have)\s*(?:already )?been attached"
)
_SOLE_COMPANY = _pattern(r"only (?P<who>[^.,]+?) can join a unit this \w+ has joined")
_ONLY_ONE = _pattern(r"never include more than one")
_ROOM = _pattern(
    r"(?:strength of (?P<size>\d{1,4})[^.]*)?up to two \w+ units[^.]*?"
    r"(?:only if one of those is (?P<needs>[^.)]+)|than one of those units is (?P<once>[^.]+)|\.)"
)
_ARMED = _pattern(
    r"cannot be attached to (?P<hosts>[^.]+?) unless it is equipped with an? ([^.,]+)"
)


class Hosts(NamedTuple):
    # No items means any unit.
    units: Phrases
    # A retinue may need its host to have one of these as a leader.
    led_by: Phrases = Phrases()


class StandIn(NamedTuple):
    """Whoever of `leaders` may join one of `units` may join this unit. No items means any."""

    leaders: Phrases
    units: Phrases


class Company(NamedTuple):
    """It may join one of `hosts` beside one of `leaders`, or beside several."""

    hosts: Phrases
    leaders: Phrases
    several: bool
    # Even beside its own kind.
    twins: bool


class Room(NamedTuple):
    """From `size` models it takes two leaders: one of `needs`, and no two of `once`."""

    size: int
    needs: Phrases
    once: Phrases
    # No two alike.
    distinct: bool


@dataclass
class JoiningText:
    hosts: list[Hosts] = field(default_factory=list)
    # True where `hosts` take the place of those on the unit's own datasheet.
    replaces: bool = False
    # It joins as part of the unit, and so takes no leader's place.
    is_retinue: bool = False
    stand_ins: list[StandIn] = field(default_factory=list)
    company: list[Company] = field(default_factory=list)
    # Nobody else may join a unit that it has joined. No items means anyone may.
    sole_company: Phrases = field(default_factory=Phrases)
    rooms: list[Room] = field(default_factory=list)
    # Hosts that it may join only with the option of this name.
    needs: list[tuple[Phrases, str]] = field(default_factory=list)


def _phrases(text: str | None) -> Phrases:
    """Those of a sentence, in which a line break parts nothing."""
    return read_phrases(" ".join((text or "").split()))


@lru_cache(4096)
def read_ability(text: str) -> JoiningText:
    says = JoiningText()
    if not _RELEVANT.search(text):
        return says
    text = plain(text)
    for found in (*_LISTED.finditer(text), *_CHANGED.finditer(text)):
        says.hosts.append(Hosts(read_phrases(found["hosts"])))
        says.replaces |= found.groupdict().get("verb", "add").lower() != "add"
    says.hosts += (Hosts(_phrases(found["hosts"])) for found in _GRANTED.finditer(text))
    retinues = [Hosts(_phrases(m["hosts"]), _phrases(m["leader"])) for m in _RETINUE.finditer(text)]
    retinues += (Hosts(read_phrases(found["hosts"])) for found in _RETINUE_LIST.finditer(text))
    says.hosts = [hosts for hosts in says.hosts if hosts.units.items] + retinues
    says.is_retinue = bool(retinues)
    for found in _STAND_IN.finditer(text):
        who = _phrases(f"{found['who']} {found['but'] or ''}")
        says.stand_ins.append(StandIn(who, _phrases(found["hosts"])))
    for found in _WELCOMED.finditer(text):
        says.stand_ins.append(StandIn(_phrases(found["who"] or found["by"]), Phrases()))
    for found in _COMPANY.finditer(text):
        several = bool(found["many"])
        twins = several and not _ONLY_ONE.search(text)
        says.company.append(
            Company(_phrases(found["hosts"]), _phrases(found["who"]), several, twins)
        )
    if sole := _SOLE_COMPANY.search(text):
        says.sole_company = _phrases(sole["who"])
    for found in _ROOM.finditer(text):
        size = int(found["size"] or 0)
        needs, once = _phrases(found["needs"]), _phrases(found["once"])
        says.rooms.append(Room(size, needs, once, "not duplicates" in found[0]))
    says.needs += ((_phrases(found["hosts"]), found[2]) for found in _ARMED.finditer(text))
    return says
