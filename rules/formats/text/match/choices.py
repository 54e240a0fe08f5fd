"""The part of a unit's options that bears on what a text asks for."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.catalogue.offers import EntryOffer
from rules.formats.text.match.lessons import Lessons
from rules.formats.text.match.totals import Totals, WantedOption, models_of
from rules.formats.text.match.vocabulary import is_far, name_parts, vocabulary_of
from rules.tree import fields
from rules.tree.nodes import Node

_MAX_DEPTH = 12
# Ties between readings go to defaults, to what is free, and to a name over a part of one.
_NOT_DEFAULT, _PICKED, _PRICED, _BY_LABEL, _MODEL = 1, 0.1, 0.2, 0.3, 3
_SEEMS_HIDDEN, _IS_HIDDEN = 20, 35


@dataclass(eq=False)
class Choice:
    """An option or a group, with how many of it one parent may have."""

    offer: EntryOffer
    least: int
    most: float
    # False for a bound that a modifier may change.
    least_is_firm: bool
    most_is_firm: bool
    is_model: bool = False
    is_hidden: bool = False
    cost: float = 0
    # What one of it adds to the text's totals. It only stands for those of `loose`.
    gives: Counter[WantedOption] = field(default_factory=Counter)
    loose: set[WantedOption] = field(default_factory=set)
    inside: list["Choice"] = field(default_factory=list)
    # All that it or anything inside it can give.
    reach: set[WantedOption] = field(default_factory=set)

    @property
    def is_fixed(self) -> bool:
        return self.least == self.most > 0 and self.least_is_firm and self.most_is_firm

    def walk(self) -> Iterator["Choice"]:
        yield self
        for choice in self.inside:
            yield from choice.walk()

    def members(self) -> Iterator["Choice"]:
        """The options directly inside, whatever groups they are in."""
        for choice in self.inside:
            yield from choice.members() if choice.offer.is_group else [choice]


class Chooser:
    def __init__(self, unit: Node, totals: Totals, sized: bool, lessons: Lessons) -> None:
        self._unit, self._lessons = unit, lessons
        self._vocabulary = vocabulary_of(unit.offer.book)
        self._by_name: dict[str, list[WantedOption]] = {}
        for want in totals.wants:
            for name in want.names:
                self._by_name.setdefault(name, []).append(want)
        self._near, self._far = (
            frozenset(name for want in totals.wants if want.far is far for name in want.names)
            for far in (False, True)
        )
        self._near |= lessons.involved
        self._models = set(models_of(unit.offer))
        self._options = self._vocabulary.inside(unit.entry.chain).options
        self._sized = sized

    def root(self) -> Choice:
        root = Choice(self._unit.entry, 1, 1, True, True)
        root.inside = self._choices(self._unit, self._unit.menu.items, 0, False)
        self._note_gifts(root, named=False)
        return root

    def _matters(self, offer: EntryOffer, in_far: bool) -> bool:
        own, chain = self._vocabulary.own(offer.chain), offer.chain
        inside = self._vocabulary.inside(chain) if not in_far else None
        if inside and (own.has_any(self._near) or inside.has_any(self._near)):
            return True
        if self._far and not self._far.isdisjoint(own.options):
            return True
        if self._far and not self._far.isdisjoint(self._vocabulary.inside(chain, True).options):
            return True
        if not self._sized or in_far:
            return False
        leaves = offer.leaves if offer.is_group else [offer]
        return any(x in self._models or self._vocabulary.inside(x.chain).has_models for x in leaves)

    def _choices(
        self, parent: Node, offers: list[EntryOffer], depth: int, far: bool
    ) -> list[Choice]:
        found = []
        # Data may link a compulsory option twice, and one pick then meets both minimums.
        distinct = {o.id if o.minimums else o: o for o in reversed(offers)}
        for offer in reversed(distinct.values()) if depth < _MAX_DEPTH else ():
            holds_models = any(entry.kind == "model" for entry in offer.chain[-1].entries)
            in_far = far or (is_far(offer.chain) and not holds_models)
            if self._matters(offer, in_far):
                found.append(self._choice(parent, offer, depth, in_far))
        return found

    def _choice(self, parent: Node, offer: EntryOffer, depth: int, far: bool) -> Choice:
        choice = self._bounded(offer)
        if offer.is_group:
            choice.inside = self._choices(parent, offer.items, depth + 1, far)
            self._add_fillers(parent, choice, depth)
            choice.reach = {want for inner in choice.inside for want in inner.reach}
            return choice
        node = parent.tree.absent(parent, offer)
        node.unit = self._unit
        choice.inside = self._choices(node, offer.menu.items, depth + 1, far)
        self._note_gifts(choice, named=True)
        can_hide = offer.can_hide or any(group.can_hide for group in offer.groups)
        choice.is_hidden = offer in self._lessons.hidden or (can_hide and fields.is_hidden(node))
        choice.is_model = offer in self._models
        is_default = choice.least or any(
            g.default in (offer.own_key, offer.id) for g in offer.groups
        )
        choice.cost = (
            (_PICKED if is_default else _NOT_DEFAULT)
            + _PRICED * bool(offer.costs.get(offer.book.points_type.id))
            + _BY_LABEL * len(choice.loose)
            + _PICKED * sum(o.fixed for o in offer.menu.plain_leaves if o.name not in self._by_name)
            + _MODEL * choice.is_model
            + _SEEMS_HIDDEN * choice.is_hidden
            + _IS_HIDDEN * (offer in self._lessons.hidden)
        )
        return choice

    def _add_fillers(self, parent: Node, group: Choice, depth: int) -> None:
        """What can make up a group's minimum, though the text does not name it."""
        present = {member.offer for member in group.members()}
        if not group.least:
            return
        points = group.offer.book.points_type.id
        others = [offer for offer in group.offer.items if not offer.is_group]
        others = [offer for offer in others if offer not in present]
        needed = [o for o in others if o.minimums or group.offer.default in (o.own_key, o.id)]
        free = [offer for offer in others if not (offer.costs.get(points) or offer.can_hide)]
        for offer in dict.fromkeys([*needed, *free[:1]]):
            group.inside.append(self._choice(parent, offer, depth + 1, False))

    def _bounded(self, offer: EntryOffer) -> Choice:
        choice = Choice(offer, int(offer.innate), math.inf, True, True)
        scopes = ("parent", "self") if offer.is_group else ("parent",)
        for limit in offer.limits:
            if (
                limit.field != "selections"
                or limit.scope not in scopes
                or limit.percent
                or limit.of
            ):
                continue
            is_firm = limit.id not in offer.effects
            if limit.type != "max":
                choice.least = max(choice.least, int(limit.value))
                choice.least_is_firm &= is_firm
            if limit.type != "min" and 0 <= limit.value < choice.most:
                choice.most, choice.most_is_firm = int(limit.value), is_firm
        if offer in self._lessons.least:
            choice.least, choice.least_is_firm = self._lessons.least[offer], True
        if offer in self._lessons.most:
            choice.most, choice.most_is_firm = self._lessons.most[offer], True
        if choice.least > choice.most and choice.least_is_firm:
            choice.most = choice.least
        elif choice.least > choice.most:
            choice.least = int(choice.most)
        return choice

    def _note_gifts(self, choice: Choice, named: bool) -> None:
        offer = choice.offer
        inner = {want for below in choice.inside for want in below.reach}
        for want in self._by_name.get(offer.name, ()) if named else ():
            # Of an option and its only content by the same name, the content has the right count.
            namesakes = (c for c in choice.members() if c.least and want in c.gives)
            if offer not in self._models and not any(want not in c.loose for c in namesakes):
                choice.gives[want] = 1
                for below in choice.members():
                    if want in below.loose:
                        del below.gives[want]
        is_priced = named and offer.costs.get(offer.book.points_type.id)
        for label, number in self._vocabulary.labels(offer.chain).items():
            # Nobody pays for an option by the name of its stat line, if another has that name.
            if is_priced and label in self._options and label not in name_parts(offer.name):
                continue
            for want in self._by_name.get(label, ()):
                if want not in inner and want not in choice.gives:
                    choice.gives[want] = number
                    choice.loose.add(want)
        choice.reach = inner | set(choice.gives)
