"""Answers the roster specs' runner, one JSON line at a time, with the product's own engine."""

import json
import sys
from decimal import Decimal

from msgspec.structs import replace

from rules.army.model import Army, ArmyDetachment, Caption
from rules.catalogue.data import walk_entries
from rules.catalogue.game import Game, GameData, GameInfo
from rules.editing import arranging, picking
from rules.evaluation.evaluator import evaluate
from rules.formats.battlescribe.data import read_data_file
from rules.formats.battlescribe.roster import load_roster
from rules.formats.battlescribe.roster_file import parse_roster
from rules.formats.battlescribe.roster_writer import write_roster
from rules.numbers import plain, tidy
from rules.tree import fields
from rules.tree.profiles import readings


class Session:
    def __init__(self, name, files):
        read = [read_data_file(file["content"].encode()) for file in files]
        system = next(file.faction for file in read if file.is_system)
        factions = tuple(file.faction for file in read if not file.is_system)
        info = GameInfo(slug=system.id, name=system.name)
        self.game = Game.from_data(GameData(info=info, system=system, factions=factions))
        types = self.game.book(factions[0].key).cost_types.values()
        limits = {t.id: t.default_limit for t in types if t.default_limit >= 0}
        self.army = Army(game=system.id, faction=factions[0].key, name=name, limits=limits)
        entries = (e for f in (system, *factions) for e in walk_entries(f.units + f.shared))
        self.priced = {cost_type for entry in entries for cost_type in entry.costs}

    def report(self):
        return evaluate(self.army, self.game)

    def node(self, ref):
        return self.report().tree.by_ref[ref]

    def act(self, message):
        ref = message.get("selectionId") or message.get("forceId") or ""
        match message["action"]:
            case "addForce" | "addChildForce":
                faction, key = message["catalogueId"], message["forceEntryId"]
                return self.added(
                    "forceId", picking.add_detachment(self.army, self.game, faction, key, ref)
                )
            case "selectEntry" | "selectChildEntry":
                key = find_key(self.node(ref), message["entryId"])
                return self.added("selectionId", picking.add_pick(self.army, self.game, ref, key))
            case "duplicateForce":
                return self.added("forceId", arranging.duplicate(self.army, ref))
            case "duplicateSelection":
                return self.added("selectionId", arranging.duplicate(self.army, ref))
            case "removeForce":
                self.army = arranging.remove(self.army, ref)
            case "deselectSelection":
                node = self.node(ref)
                count = max(node.number - per_model(node), 0)
                self.army = picking.set_count(self.army, self.game, ref, count)
            case "setSelectionCount":
                count = message["count"] * per_model(self.node(ref))
                self.army = picking.set_count(self.army, self.game, ref, count)
            case "setCostLimit":
                limit = tidy(Decimal(str(message["value"])))
                limit = limit if limit >= 0 else None
                self.army = arranging.set_limit(self.army, message["costTypeId"], limit)
            case "setCustomization":
                self.customise(ref, message)
            case "loadRoster":
                self.army = load_roster(parse_roster(message["xml"].encode()), self.game).army
            case "reload":
                self.army = load_roster(parse_roster(write_roster(self.report())), self.game).army
            case unknown:
                raise ValueError(f"unknown action {unknown}")
        return {}

    def added(self, name, result):
        self.army = result.army
        children = self.node(result.ref).children
        ids = {
            key: c.ref
            for c in reversed(children)
            for key in (c.offer.id, c.offer.own_key, c.offer.path)
        }
        return {name: result.ref, "selections": ids}

    def customise(self, ref, message):
        given = {"label": message.get("customName"), "notes": message.get("customNotes")}
        given = {key: value for key, value in given.items() if value is not None}
        slot = message.get("categoryEntryId")
        if slot and not message.get("selectionId"):
            caption = arranging.find(self.army, ref).captions.get(slot, Caption())
            self.army = arranging.caption_slot(self.army, ref, slot, replace(caption, **given))
            return
        if "label" in given:
            self.army = arranging.rename(self.army, ref, given["label"])
        if "notes" in given:
            self.army = arranging.annotate(self.army, ref, given["notes"])

    def state(self):
        report = self.report()
        types = report.tree.cost_types
        totals = {key: value for key, value in report.costs.items() if key in self.priced or value}
        return {
            "name": self.army.name,
            "gameSystemId": self.game.system.id,
            "gameSystemName": self.game.system.name,
            "costs": costs(types, totals),
            "costLimits": costs(types, self.army.limits),
            "forces": [detachment_state(detachment) for detachment in report.tree.root.detachments],
            "validationErrors": [
                {"entryId": finding.source[0], "constraintId": finding.source[1]}
                for finding in report.findings
                if finding.severity == "error"
            ],
        }


def find_key(parent, entry_id):
    offers = parent.menu.leaves
    for attribute in ("path", "own_key", "id"):
        for offer in offers:
            if getattr(offer, attribute) == entry_id:
                return offer.key
    return parent.menu.find(entry_id).key


def per_model(node):
    return node.parent.number if node.offer.collective else 1


def costs(types, values):
    return [
        {"name": types[key].name, "typeId": key, "value": plain(value), "hidden": types[key].hidden}
        for key, value in values.items()
    ]


def source(node, publication, page):
    name = node.offer.book.publications.get(publication)
    return {"publicationId": publication, "publicationName": name, "page": page}


def common_state(node, extra_info=()):
    found = [reading for reading in readings(node, extra_info) if not reading.hidden]
    target = node.offer.parts[0]
    return {
        "name": node.name,
        "entryId": node.offer.path,
        "hidden": fields.is_hidden(node),
        "customName": node.part.label,
        "customNotes": node.part.notes,
        **source(node, target.publication, fields.text(node, "page", target.page)),
        "rules": [
            {"name": r.name, "description": r.text, **source(node, r.publication, r.page)}
            for r in found
            if r.kind == "rule"
        ],
        "profiles": [
            {
                "name": r.name,
                "typeId": r.type_id,
                "typeName": r.type_name,
                "characteristics": [
                    {"name": s.name, "typeId": s.type_id, "value": s.value} for s in r.stats
                ],
                **source(node, r.publication, r.page),
            }
            for r in found
            if r.kind == "profile"
        ],
    }


def detachment_state(node):
    assert isinstance(node.part, ArmyDetachment)
    book = node.offer.book
    slots = [{"name": "Uncategorised", "entryId": "(No Category)"}]
    for slot in node.offer.slots.values():
        caption, group = node.part.captions.get(slot.id, Caption()), node.group(slot)
        slots.append(
            {
                "name": group.name,
                "entryId": slot.id,
                "hidden": fields.is_hidden(group),
                "customName": caption.label,
                "customNotes": caption.notes,
            }
        )
    return common_state(node, [item for file in book.unit_files for item in file.info]) | {
        "catalogueId": book.faction.id,
        "catalogueName": book.faction.name,
        "categories": slots,
        "publications": [{"id": key, "name": name} for key, name in book.publications.items()],
        "selections": [pick_state(child) for child in node.children],
        "childForces": [detachment_state(detachment) for detachment in node.detachments],
    }


def pick_state(node):
    offer, tree = node.offer, node.tree
    priced = [key for key in tree.cost_types if key in offer.costs or key in offer.effects]
    return common_state(node) | {
        "type": node.kind,
        "number": node.number,
        "entryGroupId": offer.groups[-1].path if offer.groups else None,
        "costs": costs(tree.cost_types, {key: tree.prices.own(node, key) for key in priced}),
        "categories": [
            {"name": offer.book.trait_name(t), "entryId": t, "primary": t == node.primary}
            for t in node.traits
        ],
        "children": [pick_state(child) for child in node.children],
    }


def main():
    session = None
    for line in sys.stdin:
        message = json.loads(line)
        try:
            if message["type"] == "setupFromFiles":
                session = Session(message["specId"], message["files"])
                answer = {"errors": []}
            elif message["type"] == "action":
                answer = {"ok": True, "outputs": session.act(message)}
            else:
                answer = session.state()
        except Exception as error:
            answer = {"type": "error", "message": repr(error)}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
