"""A stored list as if it were written out, from which it can be built again in another edition."""

from itertools import count

from rules.army.model import Army, ArmyDetachment, Pick
from rules.catalogue.game import Game
from rules.formats.text.parse.parsed_list import ParsedList, WrittenDetachment, WrittenPick
from rules.tree.sizes import size, size_holder
from rules.tree.tree import Tree


def parse_stored(army: Army, game: Game) -> ParsedList:
    tree, lines = Tree(army, game), count(1)

    def faction_name(key: str) -> str:
        return tree.book_of(key).faction.name

    def ties(ref: str) -> list[tuple[str, str]]:
        return [(r.kind, r.target) for r in army.relations if r.source == ref]

    def pick(part: Pick) -> WrittenPick:
        node = tree.by_ref[part.ref]
        is_squad = node.unit is node and size_holder(node) is not None
        return WrittenPick(
            name=part.name,
            line=next(lines),
            text=part.name if part.count == 1 else f"{part.count}x {part.name}",
            key=part.key,
            ref=part.ref,
            label=part.label,
            notes=part.notes,
            count=part.count,
            size=part.stated_size or (size(node) if is_squad else None),
            size_is_claimed=part.stated_size is not None,
            group=node.offer.groups[-1].name if node.offer.groups else "",
            ties=ties(part.ref),
            options=[pick(option) for option in part.picks],
        )

    def detachment(part: ArmyDetachment) -> WrittenDetachment:
        book = game.book(part.faction)
        return WrittenDetachment(
            name=part.name,
            line=next(lines),
            key=part.key,
            ref=part.ref,
            label=part.label,
            notes=part.notes,
            faction=faction_name(part.faction),
            trait=book.trait_name(part.trait),
            ties=ties(part.ref),
            captions={book.trait_name(slot): text for slot, text in part.captions.items()},
            units=[pick(unit) for unit in part.picks],
            detachments=[detachment(child) for child in part.detachments],
        )

    others = {key: value for key, value in army.limits.items() if key != tree.points_type}
    return ParsedList(
        title=army.name,
        notes=army.notes,
        faction=faction_name(army.faction),
        limit=army.limits.get(tree.points_type),
        limits={tree.cost_types[k].name: v for k, v in others.items() if k in tree.cost_types},
        triggers=army.triggers,
        plan=army.battle_plan,
        serial=army.serial,
        detachments=[detachment(part) for part in army.detachments],
    )
