"""Writes a list with its ids and settings, so that it loads back exactly."""

import json
from typing import Any

import msgspec

from rules.army.model import CARRIED_BY, JOINS, Army, ArmyDetachment, Part, Pick, Unconfirmed, walk
from rules.catalogue.game import Game
from rules.formats.list_file.reader import next_serial
from rules.formats.list_file.schema import FORMAT
from rules.tree.report import json_number

# The refs that each ref is tied to, by kind of relation.
Ties = dict[str, dict[str, list[str]]]


def write_list(army: Army, game: Game) -> str:
    limits = dict(army.limits)
    points = game.book(army.faction).points_type.id
    limit = limits.pop(points) if limits.get(points) else None
    refs = [part.ref for part in walk(army)] + [relation.target for relation in army.relations]
    ties: Ties = {}
    for relation in army.relations:
        ties.setdefault(relation.source, {}).setdefault(relation.kind, []).append(relation.target)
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
        "plan": msgspec.to_builtins(army.battle_plan),
        "own_lines": [{"name": o.name, "points": json_number(o.points)} for o in army.own_lines],
        "waivers": msgspec.to_builtins(army.waivers),
        "unconfirmed": [_unconfirmed(note) for note in army.unconfirmed],
        "gone_factions": msgspec.to_builtins(army.gone_factions),
        "next_ref": army.serial if army.serial > next_serial(refs) else None,
    }
    detachments = [
        _detachment(ties, game, detachment, army.faction) for detachment in army.detachments
    ]
    return (
        json.dumps(_said(document) | {"detachments": detachments}, indent=2, ensure_ascii=False)
        + "\n"
    )


def _said(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value or value == 0}


def _unconfirmed(note: Unconfirmed) -> dict[str, Any]:
    price = {} if note.points is None else {"points": json_number(note.points)}
    return {**msgspec.to_builtins(note), **price}


def _faction(game: Game, key: str) -> str:
    """Its name, unless that would find another faction."""
    head = game.heads.get(key)
    return head.name if head and game.faction(head.name) is head else key


def _part(ties: Ties, part: Part) -> dict[str, Any]:
    own = dict(ties.get(part.ref, {}))
    return {
        "name": part.name,
        "id": part.key,
        "ref": part.ref,
        "label": part.label,
        "notes": part.notes,
        **{kind: own.pop(kind, [""])[0] for kind in (JOINS, CARRIED_BY)},
        "assigned": own,
        "instead": msgspec.to_builtins(part.instead),
    }


def _detachment(
    ties: Ties, game: Game, detachment: ArmyDetachment, parent_faction: str
) -> dict[str, Any]:
    book = game.book(detachment.faction)
    on_offer = detachment.trait in book.faction.detachment_traits
    own = {
        "faction": _faction(game, detachment.faction)
        if detachment.faction != parent_faction
        else "",
        "trait": book.trait_name(detachment.trait) if on_offer else detachment.trait,
        "slots": msgspec.to_builtins(detachment.captions),
        "units": [_pick(ties, pick, 1) for pick in detachment.picks],
        "detachments": [
            _detachment(ties, game, child, detachment.faction) for child in detachment.detachments
        ],
    }
    return {"name": detachment.name} | _said(_part(ties, detachment) | own)


def _pick(ties: Ties, pick: Pick, parent_count: int) -> dict[str, Any]:
    own = {
        "count": None if pick.count == parent_count == 1 else pick.count,
        "size": pick.stated_size,
        "stated_costs": {kind: json_number(cost) for kind, cost in pick.stated_costs},
        "options": [_pick(ties, option, pick.count) for option in pick.picks],
    }
    return {"name": pick.name} | _said(_part(ties, pick) | own)
