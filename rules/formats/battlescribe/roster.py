"""Turns a BattleScribe or New Recruit roster into an army, as it stands and with nothing added."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

from msgspec.structs import replace

from rules.army.model import JOINS, MAX_NAME_LENGTH, Army, ArmyDetachment, Pick, Relation, walk
from rules.catalogue.book import Book
from rules.catalogue.data import Association
from rules.catalogue.game import FactionHead, Game
from rules.catalogue.lookup import named
from rules.catalogue.menu import Menu
from rules.catalogue.offers import DetachmentOffer, EntryOffer, find_detachment
from rules.editing import arranging
from rules.editing.applying import with_house_rules
from rules.editing.confirming import with_unconfirmed
from rules.editing.working_tree import check_count
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.evaluation.stated_prices import both_prices, stated_surplus
from rules.evaluation.unconfirmed import as_notes
from rules.formats.battlescribe.roster_file import (
    Cost,
    Item,
    Roster,
    RosterForce,
    Selection,
    walk_items,
)
from rules.formats.list_file.reader import Loaded, next_serial, with_triggers
from rules.numbers import Number, pretty
from rules.tree.problems import Problem
from rules.tree.tree import Tree
from rules.words import fold, listing

_HOW_TO_IMPORT = (
    "Look for the game in “armybuilder install --list”, or get its data files "
    "and run: armybuilder import-data PATH"
)
# Other programs add prices up in floating point.
_SLACK = Decimal("0.0005")


def load_roster(roster: Roster, game: Game) -> Loaded:
    resolver = _Resolver(roster, game)
    army = resolver.army()
    if any(cost.value for item in resolver.selections.values() for cost in item.costs):
        army = _with_stated_costs(army, game, resolver.selections)
    warnings = [*resolver.warnings, *_other_total(roster, army, game)]
    return Loaded(with_unconfirmed(army, as_notes(warnings)), game, warnings)


def game_for(roster: Roster, games: Sequence[Game]) -> Game:
    """The game with the roster's system id. Among editions that share it, the best fit."""
    same = [game for game in games if game.system.id == roster.system_id]
    name = fold(roster.system_name)
    same = same or [game for game in games if name and fold(game.system.name) == name]
    # Unrelated games can share an id. One with another name must at least have a catalogue.
    same = [game for game in same if not name or _is_like(game, roster)]
    if not same:
        raise InputError(_needs(roster))

    def merit(game: Game) -> tuple[object, ...]:
        resolver = _Resolver(roster, game)
        try:
            resolver.army()
        except InputError:
            resolver.fit = -1
        return (
            resolver.fit,
            game.info.slug == roster.extras.game,
            fold(game.system.name) == name,
            str(game.system.revision) == roster.system_revision,
            game.system.revision,
        )

    return max(same, key=merit) if same[1:] else same[0]


def _is_like(game: Game, roster: Roster) -> bool:
    return fold(game.system.name) == fold(roster.system_name) or any(
        head.id == force.catalogue_id or fold(head.name) == fold(force.catalogue_name)
        for force in roster.forces
        for head in game.heads.values()
    )


def _titled(name: str, revision: str) -> str:
    return f"“{name[:100]}”" + (f" (revision {revision[:20]})" if revision else "")


def _needs(roster: Roster) -> str:
    if not (roster.system_name or roster.system_id):
        return "The roster names no game system. Name its game with --game."
    catalogues = dict.fromkeys(
        _titled(item.catalogue_name, item.catalogue_revision)
        for item in walk_items(roster.forces)
        if isinstance(item, RosterForce) and item.catalogue_name
    )
    game = _titled(roster.system_name or roster.system_id, roster.system_revision)
    uses = f" It uses {listing(catalogues)}." if catalogues else ""
    return f"This list needs the game {game}, which is not installed.{uses} {_HOW_TO_IMPORT}"


def _cost_type(book_types: dict[str, str], cost: Cost) -> str:
    """The game's id for a cost, given the names of its cost types by id. Empty if it has none."""
    if cost.type_id in book_types:
        return cost.type_id
    return next((key for key, name in book_types.items() if name == fold(cost.name)), "")


def _cost_names(source: Book | Tree) -> dict[str, str]:
    return {key: fold(cost_type.name) for key, cost_type in source.cost_types.items()}


class _Resolver:
    def __init__(self, roster: Roster, game: Game) -> None:
        self._roster = roster
        self._game = game
        self._extras = roster.extras
        self._positions: Counter[str] = Counter()
        self._refs: dict[str, str] = {}
        self._associations: dict[str, list[Association]] = {}
        self.selections: dict[str, Selection] = {}
        self.warnings: list[Problem] = []
        # Two for each part that its id finds, and one for each that its name does.
        self.fit = 0

    def army(self) -> Army:
        roster, game = self._roster, self._game
        forces = tuple(self._force(force, None) for force in roster.forces)
        factions = [self._extras.faction, *(f.faction for f in forces)]
        factions += (head.key for head in game.factions)
        gone = {k: v for k, v in self._extras.gone_factions.items() if k not in game.heads}
        faction = next((key for key in factions if key in game.heads or key in gone), None)
        if faction is None:
            raise InputError(f"{game.info.name} has no catalogue yet. {_HOW_TO_IMPORT}")
        army = Army(
            game=game.info.slug,
            faction=faction,
            name=roster.name,
            notes=roster.notes,
            limits=dict(self._limits(game.book(faction))),
            detachments=forces,
            gone_factions=gone,
        )
        house = roster.house_rules
        waivers = self._extras.waivers or house.waivers
        army = with_house_rules(army, self._game, house.own_lines, waivers)
        army = replace(army, serial=next_serial(part.ref for part in walk(army)))
        relations = [
            Relation(kind=r.kind, source=self._refs[r.source], target=self._refs[r.target])
            for r in self._extras.relations
            if r.source in self._refs and r.target in self._refs
        ]
        # Our comment has every relation. Another program drops it when it saves the file.
        relations = relations or list(self._ties())
        army = arranging.with_relations(army, relations)
        return with_triggers(army, self._game, self._extras.triggers)

    def _ties(self) -> Iterator[Relation]:
        joined = set()
        for tie in self._roster.ties:
            source, target = self._refs.get(tie.source), self._refs.get(tie.target)
            if source is None or target is None or source == target:
                continue
            offered = self._associations.get(source, [])
            association = next(
                (a for a in offered if a.id == tie.association_id),
                next((a for a in offered if fold(a.name) == fold(tie.name)), None),
            )
            if association and not association.joins:
                yield Relation(kind=association.id, source=source, target=target)
            # New Recruit attaches leaders by itself where the data has no associations.
            elif (association or source[0] == target[0] == "u") and source not in joined:
                joined.add(source)
                yield Relation(kind=JOINS, source=source, target=target)

    def _limits(self, book: Book) -> Iterator[tuple[str, Number]]:
        names = {book.points_type.id: fold(book.points_type.name)} | _cost_names(book)
        yield from ((kind, 0) for kind in self._extras.zero_limits if kind in names)
        for limit in self._roster.limits:
            if cost_type := _cost_type(names, limit):
                yield cost_type, limit.value
            else:
                message = (
                    f"The file has a limit of {pretty(limit.value)} “{limit.name.strip()}”. "
                    f"{self._game.info.name} has no such cost, so the limit is not checked."
                )
                self.warnings.append(Problem("unchecked-rule", message, severity="warning"))

    def _ref(self, prefix: str, item: Item) -> str:
        self._positions[prefix] += 1
        ref = f"{prefix}{self._positions[prefix]}"
        if not isinstance(item, Selection) or item.number:
            self._refs[item.id] = ref
        return ref

    def _faction(self, force: RosterForce) -> FactionHead:
        heads, name = list(self._game.heads.values()), fold(force.catalogue_name)
        same = [head for head in heads if head.id == force.catalogue_id]
        same = same or [head for head in heads if fold(head.name) == name]
        if not same and force.catalogue_id in self._extras.gone_factions:
            return FactionHead(key=force.catalogue_id, id=force.catalogue_id, name=name)
        if not same:
            wanted = _titled(force.catalogue_name or force.catalogue_id, force.catalogue_revision)
            raise InputError(
                f"This list needs the catalogue {wanted}, which {self._game.info.name} "
                f"does not have here. {_HOW_TO_IMPORT}"
            )
        return min(same, key=lambda head: (fold(head.name) != name, head.library))

    def _force(self, force: RosterForce, above: Sequence[DetachmentOffer] | None) -> ArmyDetachment:
        """`above` is None at the top. Else it holds the parent, if the data has that."""
        book = self._game.book(self._faction(force).key)
        offers = book.detachments
        if above is not None:
            offers = [child for o in above for child in book.detachment_like(o).detachments]
        offer = find_detachment(offers, force.entry_id) if force.entry_id else None
        self.fit += bool(offer)
        if not offer and force.id not in self._extras.unknown:
            offer = min(named(offers, force.name), key=lambda o: o.hidden, default=None)
        self.fit += bool(offer)
        return ArmyDetachment(
            ref=self._ref("d", force),
            key=offer.path if offer else force.entry_id,
            name=offer.name if offer else force.name,
            faction=book.faction.key,
            trait=self._extras.traits.get(force.id, "")[:MAX_NAME_LENGTH],
            label=force.caption.label,
            notes=force.caption.notes,
            captions=force.captions,
            instead=None if offer else self._extras.instead.get(force.id),
            picks=self._picks(force.selections, book.units, "u"),
            detachments=tuple(
                self._force(child, [offer] if offer else []) for child in force.forces
            ),
        )

    def _picks(self, items: list[Selection], menu: Menu | None, prefix: str) -> tuple[Pick, ...]:
        picks = []
        for item in items:
            ref = self._ref(prefix, item)
            if not item.number:
                continue
            self.selections[ref] = item
            offer = self._offer(item, menu) if menu else None
            self._associations[ref] = offer.associations if offer else []
            size = self._extras.sizes.get(item.id)
            check_count(size or 0, item.name)
            pick = Pick(
                ref=ref,
                key=offer.key if offer else item.entry_id,
                name=offer.name if offer else item.name,
                count=item.number,
                label=item.caption.label,
                notes=item.caption.notes,
                stated_size=size,
                instead=None if offer else self._extras.instead.get(item.id),
                picks=self._picks(item.selections, offer.menu if offer else None, "o"),
            )
            picks.append(pick)
        return tuple(picks)

    def _offer(self, item: Selection, menu: Menu) -> EntryOffer | None:
        group, path = item.group_id.rpartition("::")[2], item.entry_id
        # Offers that share a path have their group or their name added to it.
        keys = (path, f"{path}/{group}", f"{path}/{item.name}")
        found = [offer for key in keys if (offer := menu.get(key))]
        if not found and (moved := menu.find(path)):
            found = [moved]
        self.fit += bool(found)
        if not found and item.id not in self._extras.unknown:
            found = sorted(named(menu.leaves, item.name), key=lambda offer: offer.hidden)
        self.fit += bool(found)

        def merit(offer: EntryOffer) -> tuple[bool, bool]:
            in_group = group in offer.groups[-1].keys if offer.groups else not group
            return in_group, offer.name == item.name

        return max(found, key=merit, default=None)


def _differ(one: Number, other: Number) -> bool:
    return not -_SLACK <= one - other <= _SLACK


def _with_stated_costs(army: Army, game: Game, selections: dict[str, Selection]) -> Army:
    """Keeps each price of the file that is not the data's. A cost that it leaves out is 0."""
    tree = Tree(army, game)
    names = _cost_names(tree)

    def marked(pick: Pick) -> Pick:
        stated = {_cost_type(names, cost): cost.value for cost in selections[pick.ref].costs}
        differing = tuple(
            (kind, stated.get(kind, 0))
            for kind in names
            if _differ(stated.get(kind, 0), tree.prices.own(tree.by_ref[pick.ref], kind))
        )
        return replace(pick, stated_costs=differing, picks=tuple(map(marked, pick.picks)))

    def marked_force(force: ArmyDetachment) -> ArmyDetachment:
        picks, forces = map(marked, force.picks), map(marked_force, force.detachments)
        return replace(force, picks=tuple(picks), detachments=tuple(forces))

    return replace(army, detachments=tuple(map(marked_force, army.detachments)))


def _other_total(roster: Roster, army: Army, game: Game) -> Iterator[Problem]:
    """A total in the file that the prices of its selections do not account for."""
    if not any(cost.value for cost in roster.costs):
        return
    report = evaluate(army, game)
    tree, surplus = report.tree, {}
    names, explained = _cost_names(tree), stated_surplus(tree, tree.picks)
    for cost in roster.costs:
        if kind := _cost_type(names, cost):
            more = cost.value - report.costs.get(kind, 0)
            if _differ(more, 0) and _differ(more, explained.get(kind, 0)):
                surplus[kind] = more
    if surplus:
        message = f"The total is {both_prices(tree, tree.root, surplus)}. The data's is used."
        yield Problem("price-differs", message, severity="warning")
