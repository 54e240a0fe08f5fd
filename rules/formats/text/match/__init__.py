"""Finding in a game the list that a text means."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.army.model import Army
from rules.formats.text.match.army import ArmyBuilder
from rules.formats.text.match.factions import Fit
from rules.formats.text.match.lines import LineSorter
from rules.formats.text.match.log import MatchLog
from rules.formats.text.parse.parsed_list import ParsedList


class Match(NamedTuple):
    fit: Fit
    army: Army
    log: MatchLog


def match_list(parsed: ParsedList, fit: Fit, choices: Mapping[str, str]) -> Match:
    """It uses up `parsed`, whose names it mends as it goes."""
    builder = ArmyBuilder(parsed, fit.game, fit.head, choices)
    for force in parsed.forces:
        if force.name:
            builder.add_written_force(builder.tree.root, force, builder.tree.book)
        else:
            LineSorter(builder, force.units).sort()
    return Match(fit, builder.finish(), builder.log)
