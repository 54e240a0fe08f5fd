"""What a transport's ability says that it carries."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rules.validators.phrases import Phrases, plain, read_phrases

_SENTENCE_END = re.compile(r"\.(?: |$)(?![^()]*\))")
_HOLD = re.compile(r"(?i)(\d{1,4}) (?:models from the following units: )?(.*?)(?: and (?=\d)|$)")
_EQUIPPED = re.compile(r"(?i)if this model is equipped with an? (.+?), it has a")
_BULK = re.compile(r"(?i)(?:^|and )(?:each )?(.+?) takes (?:up )?the space of (\d{1,3}) models ?")
_BARRED = re.compile(r"(?i)(?:it|this model) cannot transport (?:models that can )?(.+)")
# In "A models or B models (excluding C)", the exception is to B alone.
_CLAUSE_BREAK = re.compile(r"(?i)(?<=models) or (?![^()]*\))")
_ONLY = re.compile(r"(?i)it can only transport (.+)")
_SPLIT = re.compile(r"(?i).*you can select one (.+?) from your army.*")
_ABOUT_SPLIT = re.compile(r"(?i)if you do, that unit is split|one of these units must start")
_WHILE_ATTACHED = re.compile(r"(?i) that beg[ai]n the battle attached to [^()]*")
# These turn on a stat or offer a choice, and are left to the player.
_TOO_INVOLVED = re.compile(r"(?i)characteristic|\bor \d")


class Hold(NamedTuple):
    room: int
    # No items means any.
    takes: Phrases
    # True where it counts whole units.
    by_unit: bool = False


@dataclass
class Capacity:
    holds: list[Hold] = field(default_factory=list)
    # The room in the first hold when the transport has the option of this name.
    room_with: dict[str, int] = field(default_factory=dict)
    bulky: list[tuple[Phrases, int]] = field(default_factory=list)
    barred: list[Phrases] = field(default_factory=list)
    # The exceptions to `barred` hold only for a model that has joined a unit.
    spares_joined: bool = False
    # Units that may be split in two, of which one half rides.
    halved: Phrases = field(default_factory=Phrases)
    # False if a sentence was not understood.
    is_read: bool = True


@lru_cache(1024)
def read_capacity(text: str, opening: str) -> Capacity:
    found = Capacity()
    for sentence in filter(None, _SENTENCE_END.split(" ".join(plain(text).split()))):
        found.is_read &= not _TOO_INVOLVED.search(sentence) and _take(found, sentence, opening)
    found.is_read &= bool(found.holds)
    return found


def _take(found: Capacity, sentence: str, opening: str) -> bool:
    before, *rest = re.split(f"(?i){re.escape(opening)} ", sentence, maxsplit=1)
    if rest and _HOLD.match(rest[0]):
        holds = [
            Hold(int(room), read_phrases(takes), takes.lower().endswith(" unit"))
            for room, takes in _HOLD.findall(rest[0])
        ]
        if option := _EQUIPPED.match(before):
            found.room_with[option[1]] = holds[0].room
        else:
            found.holds += holds
    elif not _BULK.sub("", sentence):
        found.bulky += ((read_phrases(who), int(n)) for who, n in _BULK.findall(sentence))
    elif barred := _BARRED.fullmatch(sentence):
        found.spares_joined |= bool(_WHILE_ATTACHED.search(sentence))
        clauses = _CLAUSE_BREAK.split(_WHILE_ATTACHED.sub("", barred[1]))
        found.barred += map(read_phrases, clauses)
    elif (only := _ONLY.fullmatch(sentence)) and found.holds:
        found.holds[0] = found.holds[0]._replace(takes=read_phrases(only[1]))
    elif split := _SPLIT.fullmatch(sentence):
        found.halved = read_phrases(split[1])
    else:
        return bool(_ABOUT_SPLIT.match(sentence))
    return True
