"""Makes a list of what a text says. Units get their options last, once the settings are known."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from rules.army.model import CARRIED_BY, JOINS, MAX_NAME_LENGTH, MAX_NOTES_LENGTH, Army, Relation
from rules.catalogue.book import Book
from rules.catalogue.game import FactionHead, Game
from rules.catalogue.offers import EntryOffer
from rules.editing import arranging
from rules.editing.applying import apply
from rules.editing.defaults import fill
from rules.editing.edits import SetLimit
from rules.editing.working_tree import WorkingTree, held
from rules.errors import InputError
from rules.formats.list_file.reader import next_serial
from rules.formats.text.budget import READING
from rules.formats.text.match.detachments import Detachments
from rules.formats.text.match.exact import follows_ids, place_exactly
from rules.formats.text.match.log import MatchLog, state_size
from rules.formats.text.match.names import likeness, mentions, squeezed
from rules.formats.text.match.option_paths import Path, candidate, nearest
from rules.formats.text.match.roots import Roots
from rules.formats.text.match.settings import Setting, size_battle
from rules.formats.text.match.switches import reveal_units
from rules.formats.text.match.units import Equipper
from rules.formats.text.match.wording import wording_of
from rules.formats.text.parse.parsed_list import (
    ParsedList,
    WrittenDetachment,
    WrittenPick,
    walk_detachments,
    walk_picks,
)
from rules.formats.text.parse.prices import without_price
from rules.numbers import Number
from rules.tree import fields
from rules.tree.battle_size import size_rule
from rules.tree.nodes import Node
from rules.tree.settings import offers_setting
from rules.tree.terms import is_among
from rules.words import fold

# Each is weighed against every name of the faction, which is slow in a large game.
MAX_UNKNOWN_LINES = 100
_TOP_LINES = 10


def _blank_army(parsed: ParsedList, game: Game, faction: str) -> Army:
    book, detachments = game.book(faction), list(walk_detachments(parsed.detachments))
    refs = [
        part.ref
        for detachment in detachments
        for part in (detachment, *walk_picks(detachment.units))
    ]
    usual = {t.id: t.default_limit for t in book.cost_types.values() if t.default_limit > 0}
    usual.pop(book.points_type.id, None)
    army = Army(
        game=game.info.slug,
        faction=faction,
        limits={} if parsed.complete else usual,
        triggers=parsed.triggers,
        battle_plan=parsed.plan,
        serial=max(parsed.serial, next_serial(refs)),
    )
    for name, limit in parsed.limits.items():
        named = (t for t in book.cost_types.values() if name == t.id or fold(name) == fold(t.name))
        if cost_type := next(named, None):
            army = apply(army, game, SetLimit(cost_type.id, limit)).army
    return army


class ArmyBuilder:
    def __init__(
        self, parsed: ParsedList, game: Game, head: FactionHead, choices: Mapping[str, str]
    ) -> None:
        self.parsed, self.wording = parsed, wording_of(game)
        self._working = WorkingTree(_blank_army(parsed, game, head.key), game)
        self.tree = self._working.tree
        self.log = MatchLog(parsed, self._working, choices)
        self.roots = Roots(self.log, self.wording)
        top = [
            line.text for detachment in parsed.detachments for line in detachment.units[:_TOP_LINES]
        ]
        self.detachments = Detachments(self.log, top)
        self.notes: list[str] = []
        self.ties: list[tuple[str, Node, Node]] = []
        # The options that a header names, each with the tag or name of the unit that has it.
        self.announced: list[tuple[str, str]] = []
        # Short lines at the top that matched nothing. One may be a setting that the data lacks.
        self.strays: list[WrittenPick] = []
        self._waiting: list[tuple[Node, WrittenPick]] = []
        self._settings: dict[Node, WrittenPick] = {}
        self._unknown_lines = 0

    def add_written_detachment(self, parent: Node, written: WrittenDetachment, usual: Book) -> None:
        book = self.detachments.book_for(written, usual)
        node = self.detachments.open_written(parent, written, book, self.parsed.complete)
        for unit in written.units:
            if place := self.roots.best(unit, [node], self.parsed.complete):
                self._waiting.append((self.log.add(node, place.offer, unit.count or 1, unit), unit))
            else:
                self.keep_unknown(node, unit)
        for child in written.detachments:
            self.add_written_detachment(node, child, book)

    def add_unit(self, written: WrittenPick) -> Node | None:
        READING.check()
        place = self.roots.best(written, self.detachments.homes(), False)
        if place is None:
            return None
        home = self.detachments.home(place.home, place.offer)
        node = self.log.add(home, place.offer, 1, written)
        self._waiting.append((node, written))
        return node

    def add_setting(self, setting: Setting, line: WrittenPick, priced: bool) -> None:
        top = self.detachments.top
        offer = min(setting.offers, key=lambda o: fields.is_hidden(self.tree.absent(top, o)))
        node = next((n for n in held(top, offer) if n in self._settings), None)
        values = [WrittenPick(name=v, text=v, line=line.line) for v in setting.values]
        self.log.set_kind(line, "unit")
        self.log.found(line, candidate((offer,)), 100)
        self.log.enter_below(line, values)
        if node is None:
            node = self._working.add(top, offer, 1)
            self._settings[node] = WrittenPick(name=offer.name, line=line.line)
            self._waiting.append((node, self._settings[node]))
        holder = self._settings[node]
        if offer.name in self.wording.alternatives:
            # The app lists all that the army could choose. A line with only one says which it did.
            if not holder.options or not values[1:]:
                holder.options = values[:1]
        else:
            said = {squeezed(option.name) for option in holder.options}
            holder.options += [v for v in values if squeezed(v.name) not in said] + line.below
        points = without_price(line.text)[1] if priced else None
        if points and _is_battle_size(offer, points):
            self.parsed.limit = self.parsed.limit or points
        elif points:
            holder.points = (holder.points or 0) + points
            self.log.nodes[holder] = node

    def keep_unknown(self, detachment: Node, written: WrittenPick) -> None:
        self._unknown_lines += 1
        if self._unknown_lines > MAX_UNKNOWN_LINES:
            faction = self.tree.book.faction.name
            raise InputError(
                f"More than {MAX_UNKNOWN_LINES} lines match nothing in {faction}. "
                "Check the game and the faction, and paste one list at a time."
            )
        paths: list[Path] = [(offer,) for offer in detachment.menu.leaves]
        self.log.set_kind(written, "unit")
        self.log.offer_all(written, detachment.offer, lambda: paths)
        node = self.log.keep_unknown(detachment, written, nearest(written.name, paths))
        self.log.keep_all_unknown(node, written.options)

    def finish(self) -> Army:
        parsed, tree = self.parsed, self.tree
        self._give_announced()
        settings = [pair for pair in self._waiting if offers_setting(pair[0].entry)]
        self._equip(settings)
        if not parsed.complete:
            detachments = tree.root.detachments or [self.detachments.current]
            for detachment in [f for f in detachments if f not in self.detachments.settled]:
                fill(self._working, detachment)
            size_battle(self._working, parsed.limit or parsed.round_figure or self._stated_total())
        tree.settle_traits()
        self._equip([pair for pair in self._waiting if pair not in settings])
        unsettled = [
            detachment
            for detachment in tree.detachments
            if detachment not in self.detachments.settled
        ]
        for detachment in () if parsed.complete else unsettled:
            if detachment.parent is tree.root:
                size_battle(self._working, tree.root.points)
                self._adopt_strays(detachment)
                reveal_units(self._working, detachment)
            else:
                fill(self._working, detachment)
        tree.settle_traits()
        notes = "\n".join(
            filter(None, [parsed.notes, *(a.name for a in parsed.asides), *self.notes])
        )
        army = replace(
            self._working.army(),
            name=parsed.title[:MAX_NAME_LENGTH],
            notes=notes[:MAX_NOTES_LENGTH],
        )
        limit = parsed.limit or (None if tree.points_type in army.limits else parsed.round_figure)
        if limit:
            army = apply(army, tree.game, SetLimit(tree.points_type, limit)).army
        return arranging.with_relations(army, self._relations())

    def _stated_total(self) -> Number:
        return self.parsed.points or sum(written.points or 0 for _, written in self._waiting)

    def _give_announced(self) -> None:
        """A header may be the only place that names the commander or an enhancement."""
        units = [written for _, written in self._waiting]
        names = {self.wording.translated(pick.name) for pick in walk_picks(units)}
        for option, whom in self.announced:
            # The unit's own line is still cut at any comma in the name.
            start = option.partition(",")[0]
            if any(likeness(start, name) or mentions(name, start) for name in names):
                continue
            tag, _, name = without_price(whom)[0].rpartition(": ")
            able = [u for u in units if tag and squeezed(u.tag) == squeezed(tag)]
            for unit in (able or [u for u in units if likeness(name, u.name)])[:1]:
                unit.options.append(WrittenPick(name=option, line=unit.line))

    def _equip(self, units: list[tuple[Node, WrittenPick]]) -> None:
        for node, written in units:
            has_id = written.key.split("::")[-1] == node.offer.id
            if self.parsed.complete or (has_id and follows_ids(node.entry, written)):
                place_exactly(self.log, node, written.options)
                state_size(node, written.size if written.size_is_claimed else None)
                continue
            copies = Equipper(self.log, self.wording, node, written).equip()
            self.log.copies[written] = copies
            for _ in range(copies - 1):
                assert node.parent is not None
                self._copy(node, self.detachments.beside(node))

    def _copy(self, node: Node, parent: Node) -> None:
        twin = self._working.add(parent, node.offer, node.number)
        for child in node.children:
            self._copy(child, twin)

    def _adopt_strays(self, detachment: Node) -> None:
        """A line at the top that matched nothing may be what an empty setting asks for."""
        for setting in detachment.children:
            is_open = setting.known and offers_setting(setting.entry) and not setting.children
            if self.strays and is_open and _must_choose(setting):
                stray = self.strays.pop()
                self.notes = [note for note in self.notes if note != stray.text]
                self.log.set_kind(stray, "unit")
                self.log.keep_unknown(setting, stray)

    def _titled(self, title: str) -> Node | None:
        numbered = re.fullmatch(r"(.+) #(\d{1,4})", title)
        name, number = numbered.groups() if numbered else (title, "1")
        items = dict.fromkeys(node for node in self.log.nodes.values() if node.unit is node)
        namesakes = sorted(
            (n for n in items if squeezed(n.offer.name) == squeezed(name)), key=lambda n: n.order
        )
        return next(iter(namesakes[int(number) - 1 :]), None)

    def _relations(self) -> Iterator[Relation]:
        for tie in self.parsed.ties:
            if start := self._titled(tie.source):
                end = self._titled(tie.target)
                yield Relation(
                    kind=tie.kind, source=start.ref, target=end.ref if end else tie.target
                )
        for kind, source, host in self.ties:
            yield Relation(kind=kind, source=source.ref, target=host.ref)
        for written, node in self.log.nodes.items():
            ties = [(JOINS, written.joins), (CARRIED_BY, written.carried_by), *written.ties]
            yield from (
                Relation(kind=k, source=node.ref, target=target) for k, target in ties if target
            )


def _is_battle_size(setting: EntryOffer, points: Number) -> bool:
    if rule := size_rule(setting.book):
        return is_among(setting.name, [rule.setting])
    return any(str(points) in option.name for option in setting.menu.plain_leaves)


def _must_choose(setting: Node) -> bool:
    groups = (offer for offer in fields.starters(setting) if offer.is_group)
    is_optional = any(
        setting.offer.name in getattr(rule, "settings", ()) for rule in setting.tree.book.rules
    )
    return not is_optional and any(not fields.is_hidden(setting.group(group)) for group in groups)
