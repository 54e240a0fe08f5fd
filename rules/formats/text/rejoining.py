"""Mending names that were cut at a comma or a bracket of their own."""

from rules.formats.text.match.names import is_spelt_among
from rules.formats.text.parse.parsed_list import SketchPick

_MOST_COMMAS = 3


def _rejoin(said: SketchPick, after: list[SketchPick], known: list[str]) -> list[SketchPick]:
    """Lengthen a name if the data has it so. Returns the parts that it took in."""
    inside = [option for option in said.options if option.line == said.line and option.name]
    after = [other for other in after[:_MOST_COMMAS] if other.line == said.line and other.name]
    readings = [(f"{said.name} ({', '.join(o.text for o in inside)})", inside)] if inside else []
    for tail in (after[:end] for end in range(1, len(after) + 1)):
        readings.append((", ".join(part.name for part in (said, *tail)), tail))
    for name, tail in readings if said.name else ():
        if is_spelt_among(name, known):
            said.name = name
            said.options = [option for option in said.options if option not in tail]
            return tail
    return []


def rejoin_unit(said: SketchPick, known: list[str]) -> None:
    _rejoin(said, said.options, known)


def rejoin_options(options: list[SketchPick], known: list[str]) -> list[SketchPick]:
    """The options that are left once their names are whole."""
    known = [name for name in known if "," in name or "(" in name]
    taken: list[SketchPick] = []
    for index, said in enumerate(options if known else ()):
        if said not in taken:
            taken += _rejoin(said, options[index + 1 :], known)
    return [said for said in options if said not in taken]
