"""The army rules that an event adds to its game's."""

import re
from collections.abc import Iterable
from functools import lru_cache

import msgspec
from django.http import QueryDict

from armybuilder.events.models import Event
from armybuilder.games.releases import open_release
from armybuilder.jobs.running import storable
from armybuilder.lists import store
from rules.catalogue.army_rules import CapRule
from rules.catalogue.data import walk_detachments, walk_entries
from rules.catalogue.rule_sentences import rule_sentence
from rules.errors import InputError
from rules.validators.caps import unmarked_name
from rules.words import fold, suggestion

MAX_RULES = 50
_MAX_NAMES = 100


def sentences(event: Event) -> list[tuple[str, str]]:
    """Each rule's id, and what it says."""
    return [(rule.id, rule_sentence(rule, str)) for rule in event.own_rules]


@lru_cache(4)
def _names(release: str) -> tuple[dict[str, str], dict[str, str]]:
    """The game's units and its keywords, each by how it is compared."""
    game = open_release(release)
    units, keywords = {}, {fold(name): name for name in game.terms.retired}
    for file in (game.system, *map(game.load, game.heads)):
        shared = (entry for entry in walk_entries(file.shared) if entry.kind in ("unit", "model"))
        for entry in (*file.units, *shared, *walk_detachments(file.detachments)):
            units[unmarked_name(entry.name)] = entry.name
        keywords |= {fold(trait.name): trait.name for trait in file.traits}
    return units, keywords | {fold(trait.name): trait.name for trait in game.rules.traits}


def _spelt(typed: Iterable[str], known: dict[str, str], noun: str) -> tuple[str, ...]:
    """As the data has them. With a slip, the rule would do nothing."""
    names = [name.strip() for name in typed if name.strip()]
    if len(names) > _MAX_NAMES:
        raise InputError(f"One rule can name at most {_MAX_NAMES} {noun}s.")
    for name in names:
        if unmarked_name(name) not in known:
            hint = suggestion(name[:100], known.values())
            raise InputError(f"This game has no {noun} “{storable(name[:100])}”.{hint}")
    return tuple(dict.fromkeys(known[unmarked_name(name)] for name in names))


def with_rule(event: Event, posted: QueryDict) -> list[object]:
    """The event's rules as they are stored, with the one that a form describes."""
    units, keywords = _names(event.release_id)
    most = posted.get("max", "").strip() or "0"
    if not re.fullmatch(r"[0-9]{1,3}", most):
        raise InputError("Give the most that a list may have as a number, or 0 for a ban.")
    rule = CapRule(
        id="",
        name="Event rule",
        max=int(most),
        units=_spelt(posted.get("units", "").splitlines(), units, "unit"),
        keywords=_spelt(posted.get("keywords", "").split(","), keywords, "keyword"),
        unless=_spelt(posted.get("unless", "").split(","), keywords, "keyword"),
    )
    if not (rule.max or rule.units or rule.keywords):
        raise InputError("Name the units or keywords to ban.")
    rule = msgspec.structs.replace(rule, id=f"event-{store.edit_key(rule)[:12]}")
    rules = list(dict.fromkeys((*event.own_rules, rule)))
    if len(rules) > MAX_RULES:
        raise InputError(f"An event can have at most {MAX_RULES} rules.")
    return msgspec.json.decode(msgspec.json.encode(rules), type=list[object])
