"""Finding in a game the list that a text means."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.army.model import Army
from rules.formats.text.match.army import ArmyBuilder
from rules.formats.text.match.factions import FactionFit
from rules.formats.text.match.lines import LineSorter
from rules.formats.text.match.log import MatchLog
from rules.formats.text.parse.parsed_list import ParsedList


class Match(NamedTuple):
    fit: FactionFit
    army: Army
    log: MatchLog


def match_list(parsed: ParsedList, fit: FactionFit, choices: Mapping[str, str]) -> Match:
    """It uses up `parsed`, whose names it repairs as it goes."""
    builder = ArmyBuilder(parsed, fit.game, fit.head, choices)
    for detachment in parsed.detachments:
        if detachment.name:
            builder.add_written_detachment(builder.tree.root, detachment, builder.tree.book)
        else:
            LineSorter(builder, detachment.units).sort()
    return Match(fit, builder.finish(), builder.log)
