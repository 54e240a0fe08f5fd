"""Puts a reading of a unit on the list, with its defaults, and with what would not fit."""

from collections import Counter
from collections.abc import Iterator

from rules.catalogue.offers import EntryOffer
from rules.editing.defaults import change_by, fill, stand_in
from rules.editing.working_tree import WorkingTree, held
from rules.formats.text.match.choices import Choice
from rules.formats.text.match.kits import Kit
from rules.formats.text.match.names import EXACT
from rules.formats.text.match.reading import Reading
from rules.formats.text.match.totals import WantedOption, models_of
from rules.tree import fields
from rules.tree.bounds import Bound
from rules.tree.checks import Checks
from rules.tree.nodes import DETACHMENT, GROUP, ROSTER, Node
from rules.tree.problems import Problem


class Placing:
    def __init__(self, working: WorkingTree, unit: Node, root: Choice) -> None:
        self._working, self._unit, self._root = working, unit, root
        self._choices: dict[Node, Choice] = {unit: root}

    def place(self, reading: Reading, sized: bool, extras: bool) -> None:
        """Without `extras`, an option that the data only suggests is left off."""
        working, unit = self._working, self._unit
        for child in list(unit.children):
            working.tree.remove(child)
        working.chosen.clear()
        holders: dict[tuple[Choice, ...], Node] = {(): unit}
        for stack in reading.stacks:
            parent = holders[stack.holders]
            node = self._add(parent, stack.choice, stack.number * parent.number, stack.kit)
            holders[(*stack.holders, stack.choice)] = node
        for want, number in reading.missing.items():
            self._detachment(want, number)
        self._fill(sized, extras)

    def _fill(self, sized: bool, extras: bool) -> None:
        working, models = self._working, set(models_of(self._unit.offer)) if sized else set()
        for node in reversed([node for node in self._choices if node.ref in working.tree.by_ref]):
            starters = node.menu.starters
            sizes = {o for o in starters if not models.isdisjoint(o.leaves if o.is_group else [o])}
            # What the reading weighed and left off comes back only if it must.
            declined = {m.offer for m in self._choices[node].members() if m.offer.starts_picked}
            if extras:
                working.chosen |= {(node, offer) for offer in sizes | declined}
                # Of a model that starts as several stacks, a stack of many is the plain one.
                stacks = len(node.entry.default_amount) if node.number > 1 else 1
                fill(working, node, (max(stacks - 1, 0), max(stacks, 1)))
            working.chosen -= {(node, offer) for offer in (*starters, *declined)}
            working.chosen |= {(node, offer) for offer in sizes}
            if declined or not extras:
                fill(working, node, extras=False)

    def _add(self, parent: Node, choice: Choice, number: int, kit: Kit) -> Node:
        node = self._working.add(parent, choice.offer, number)
        self._choices[node] = choice
        for inner, each, inner_kit in kit.picks:
            self._add(node, inner, each * number, inner_kit)
        return node

    @property
    def weighed(self) -> set[EntryOffer]:
        return {choice.offer for choice in self._root.walk()}

    def givers(self, want: WantedOption) -> list[Node]:
        present = self._working.tree.by_ref
        return [
            n for n, choice in self._choices.items() if want in choice.gives and n.ref in present
        ]

    def rivalled(self, wants: list[WantedOption]) -> list[EntryOffer]:
        """The options taken for which the unit has a namesake at another price."""
        points = self._unit.tree.points_type
        found: list[EntryOffer] = []
        for want in wants:
            able = [choice.offer for choice in self._root.walk() if want in choice.gives]
            if len({(o.costs.get(points) or 0, points in o.effects and o.path) for o in able}) > 1:
                found += (node.entry for node in self.givers(want) if not self.is_fixed(node))
        return list(dict.fromkeys(found))

    def is_fixed(self, node: Node) -> bool:
        return self._choices[node].is_fixed

    def _detachment(self, want: WantedOption, number: int) -> None:
        """Adds what the limits have no room for, so that the list breaks them as its text does."""
        givers = self.givers(want)
        if want.is_basic or (givers and not want.exact):
            return
        if any(want in self._choices[node].loose or _is_a_set(node, want) for node in givers):
            return
        paths = sorted(self._paths(self._root, want), key=self._novelty)
        for path in paths[:1]:
            parent = self._unit
            for depth, choice in enumerate(path, 1):
                there = held(parent, choice.offer)
                if there and depth == len(path):
                    self._working.renumber(there[-1], there[-1].number + number)
                elif there:
                    parent = there[-1]
                else:
                    self._make_way(parent, choice)
                    parent = self._add(parent, choice, number if depth == len(path) else 1, Kit())

    def _make_way(self, parent: Node, choice: Choice) -> None:
        """The unit keeps its size."""
        models = [node for node in parent.children if self._choices[node].is_model]
        if choice.is_model and models:
            plain = max(reversed(models), key=lambda node: node.number)
            self._working.renumber(plain, plain.number - 1)

    def _paths(self, holder: Choice, want: WantedOption) -> Iterator[tuple[Choice, ...]]:
        for choice in holder.members():
            if want in choice.gives:
                yield (choice,)
            elif want in choice.reach:
                yield from ((choice, *rest) for rest in self._paths(choice, want))

    def _novelty(self, path: tuple[Choice, ...]) -> tuple[object, ...]:
        present = Counter(self._choices.values())
        new = [choice for choice in path if not present[choice]]
        return sum(c.is_model for c in new), path[-1].is_hidden, len(new), path[-1].is_fixed

    def errors(self) -> list[Problem]:
        """The rules that the unit breaks by itself."""
        self._working.tree.settle_unit(self._unit)
        found = Checks(self._working.tree).inside(self._unit)
        return [p for p in found if p.severity == "error" and not _is_army_wide(p)]

    def complete(self, errors: list[Problem]) -> bool:
        """Takes a free option where the unit must choose one, and the text does not say which."""
        added = False
        for found in (error.cause for error in errors if isinstance(error.cause, Bound)):
            group, parent = found.node.offer, found.node.parent
            is_open = found.node.role is GROUP and found.too_few and not found.cost_type
            if is_open and parent and isinstance(group, EntryOffer):
                free = (offer for offer in group.leaves if _is_free(parent, offer))
                if (parent, group) not in self._working.chosen and (offer := next(free, None)):
                    change_by(self._working, parent, offer, int(found.allowed) - int(found.actual))
                    added = True
        return added


def _is_free(parent: Node, offer: EntryOffer) -> bool:
    is_priced = offer.costs.get(parent.tree.points_type)
    return not (is_priced or fields.is_hidden(stand_in(parent, offer)))


def _is_a_set(node: Node, want: WantedOption) -> bool:
    """Data may have one option "Bolt pistols" for what an app counts one by one."""
    name = node.offer.name
    return name.endswith("s") and node.entry.fixed and want.names.get(name, 0) < EXACT


def _is_army_wide(problem: Problem) -> bool:
    return isinstance(problem.cause, Bound) and problem.cause.scope.role in (DETACHMENT, ROSTER)
