"""The saves that a game gives by a keyword, a rule or a sentence, in place of a column."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.datasheets.lines import Sort, shown, value_of
from rules.datasheets.models import Model, parts_of
from rules.tree.nodes import Node
from rules.words import fold, stems, unmarked

_ROLL = r"(?P<roll>[2-6])\+"
_WHOLE_UNIT = re.compile(r"(?:all )?models in (?:this|the bearer's) units?|this unit")
_BEARER = ("this model", "the bearer")


class Save(NamedTuple):
    roll: int
    # When it holds, such as "against ranged attacks". Empty if it always does.
    only: str = ""
    # The name of the ability that gives it.
    source: str = ""

    def __str__(self) -> str:
        return f"{self.roll}+{'*' if self.only else ''}"


class _Given(NamedTuple):
    save: Save
    # Whom a sentence gives it to. Empty for whatever holds the rule.
    subject: str = ""


@lru_cache(4096)
def _in_name(name: str, called: str) -> Save | None:
    """As in "Ward (5+)", and "Ward 5+ (against spells)"."""
    pattern = rf"\W*{re.escape(called)}(?: save)?\W*{_ROLL}\)?(?P<only>.*)"
    found = re.fullmatch(pattern, unmarked(name), re.IGNORECASE)
    return Save(int(found["roll"]), found["only"].strip(" ()"), name) if found else None


@lru_cache(4096)
def _in_text(name: str, text: str, called: str) -> _Given | None:
    text, words = unmarked(text).replace("’", "'").casefold(), re.escape(called.casefold())
    is_named = fold(called) in fold(name)
    if is_named and (bare := re.fullmatch(rf"(?:{words} )?{_ROLL}\.?", text)):
        return _Given(Save(int(bare["roll"]), "", name))
    # The roll can stand over a footnote that says when it holds.
    text = re.sub(r"^[2-6]\+[\s*]+(?=this |the )", "", text)
    # A clause before the subject is a condition, and a comma gives it away.
    start = r"(?:^|\. )\*?(?P<subject>[^,.]{1,60}?) ha(?:s|ve) (?:[^.]{1,80}? and )?(?:an?|the) "
    for middle in (rf"{_ROLL} {words}", rf"{words} (?:of )?{_ROLL}(?: ability)?"):
        if found := re.search(rf"{start}{middle}(?P<rest>[^.]*)", text):
            rest = re.split(r",? and (?=an? |the |its |each |it |can )", found["rest"])[0]
            only = rest.strip(" ,").removesuffix(" only")
            return _Given(Save(int(found["roll"]), only, name), found["subject"])
    return None


def _given_by(node: Node, called: str) -> Iterator[_Given]:
    book = node.offer.book
    for trait, value in node.traits.items():
        if save := _in_name(f"{book.trait_name(trait)} {value}".strip(), called):
            yield _Given(save._replace(source=book.trait_name(trait)))
    for reading in shown(node, Sort.ABILITY, Sort.RULE):
        text = " ".join(stat.value for stat in reading.stats)
        if given := _in_text(reading.name, text, called):
            yield given
        elif save := _in_name(reading.name, called):
            yield _Given(save)


def _holders(given: _Given, node: Node, models: list[Model]) -> list[Model]:
    if _WHOLE_UNIT.fullmatch(given.subject):
        return models
    if given.subject and given.subject not in _BEARER:
        named = set(stems(given.subject)) - set(stems("the this models in unit"))
        return [m for m in models if named and named <= set(stems(m.node.name))]
    bearers = [m for m in models if m.node is node or m.node in node.ancestors()]
    inside = [m for m in models if node in m.node.ancestors()]
    # Wargear that hangs on a squad is everybody's only if there is one for each.
    is_for_all = node.number >= sum(m.node.number for m in models)
    return bearers or inside or (models if is_for_all else [])


def saves_of(unit: Node, models: list[Model]) -> dict[Node, dict[str, list[Save]]]:
    """Each model's saves by their heading. One that always holds comes first."""
    found: dict[Node, dict[str, list[Save]]] = {model.node: {} for model in models}
    parts = parts_of(unit) if models else []
    for kind in unit.tree.game.terms.saves:
        for node in parts:
            for given in _given_by(node, kind.means):
                for model in _holders(given, node, models):
                    found[model.node].setdefault(kind.name, []).append(given.save)
        for model in models:
            if model.lines and (own := _in_name(f"_ {value_of(model.lines[0], kind.name)}", "_")):
                # A column marks a condition, and leaves it to an ability to say which.
                said = found[model.node].get(kind.name, [])
                if not (own.only and any(s.only and s.roll == own.roll for s in said)):
                    found[model.node].setdefault(kind.name, []).append(own._replace(source=""))
    return {node: {k: _best(v) for k, v in saves.items()} for node, saves in found.items()}


def _best(saves: list[Save]) -> list[Save]:
    """The best that always holds, and those that are sometimes better."""
    always = sorted(save for save in saves if not save.only)[:1]
    better = {s[:2]: s for s in saves if s.only and all(s.roll < a.roll for a in always)}
    return [*always, *sorted(better.values())]
