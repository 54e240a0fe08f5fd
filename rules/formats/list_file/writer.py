"""Writes a list with its ids and settings, so that it loads back exactly."""

import json
from typing import Any

import msgspec

from rules.army.model import CARRIED_BY, JOINS, Army, Force, Part, Pick, walk
from rules.catalogue.game import Game
from rules.evaluation.report import json_number
from rules.formats.list_file.reader import next_serial
from rules.formats.list_file.schema import FORMAT


def write_list(army: Army, game: Game) -> str:
    limits = dict(army.limits)
    points = game.book(army.faction).points_type.id
    limit = limits.pop(points) if limits.get(points) else None
    implied_serial = next_serial(part.ref for part in walk(army))
    document = {
        "format": FORMAT,
        "game": army.game,
        "release": game.release,
        "faction": _faction(game, army.faction),
        "name": army.name,
        "notes": army.notes,
        "limit": None if limit is None else json_number(limit),
        "limits": {key: json_number(value) for key, value in limits.items()},
        "triggers": army.triggers,
        "next_ref": army.serial if army.serial > implied_serial else None,
    }
    forces = [_force(army, game, force, army.faction) for force in army.forces]
    return (
        json.dumps(_said(document) | {"detachments": forces}, indent=2, ensure_ascii=False) + "\n"
    )


def _said(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value or value == 0}


def _faction(game: Game, key: str) -> str:
    """Its name, unless that would find another faction."""
    head = game.heads.get(key)
    return head.name if head and game.faction(head.name) is head else key


def _part(army: Army, part: Part) -> dict[str, Any]:
    ties: dict[str, list[str]] = {}
    for relation in army.relations:
        if relation.source == part.ref:
            ties.setdefault(relation.kind, []).append(relation.target)
    return {
        "name": part.name,
        "id": part.key,
        "ref": part.ref,
        "label": part.label,
        "notes": part.notes,
        **{kind: ties.pop(kind, [""])[0] for kind in (JOINS, CARRIED_BY)},
        "assigned": ties,
    }


def _force(army: Army, game: Game, force: Force, parent_faction: str) -> dict[str, Any]:
    own = {
        "faction": _faction(game, force.faction) if force.faction != parent_faction else "",
        "trait": game.book(force.faction).trait_name(force.trait),
        "slots": msgspec.to_builtins(force.captions),
        "units": [_pick(army, pick, 1) for pick in force.picks],
        "detachments": [_force(army, game, child, force.faction) for child in force.forces],
    }
    return {"name": force.name} | _said(_part(army, force) | own)


def _pick(army: Army, pick: Pick, parent_count: int) -> dict[str, Any]:
    own = {
        "count": None if pick.count == parent_count == 1 else pick.count,
        "size": pick.stated_size,
        "options": [_pick(army, option, pick.count) for option in pick.picks],
    }
    return {"name": pick.name} | _said(_part(army, pick) | own)
