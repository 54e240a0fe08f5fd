"""A unit's options, as the tree of groups that the data gives them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from rules.catalogue.offers import EntryOffer
from rules.choices.availability import barred, hidden_reason
from rules.choices.prices import price
from rules.editing.defaults import stand_in
from rules.editing.working_tree import held
from rules.numbers import Number, tidy
from rules.tree import fields
from rules.tree.bounds import Bound, bounds, local_range
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.tree.sizes import default_member, main_model


@dataclass(slots=True)
class Option:
    """An option or a group of them, under one pick."""

    offer: EntryOffer
    name: str
    # What the parent has of it, and may have.
    picks: list[Node]
    count: int
    fewest: int
    most: int | None
    hidden: str
    barred: str = ""
    points: Number = 0
    # What one more would add to the total, less what it would replace.
    adds: Number = 0
    # True when choosing it puts away what is chosen in its group now.
    exclusive: bool = False
    members: list["Option"] = field(default_factory=list)

    @property
    def is_faulty(self) -> bool:
        too_many = self.most is not None and self.count > self.most
        return not self.hidden and (too_many or self.count < self.fewest)


def _is_unique(found: Bound) -> bool:
    """Whether a limit allows one in the whole army, which makes it a yes or no here."""
    counts = found.limit.field == "selections" and found.scope is not found.node
    return counts and found.limit.type == "max" and found.allowed == 1


class Options:
    """Lists the options of picks, and counts those that it leaves out as hidden."""

    def __init__(self, report: Report, show_hidden: bool = False) -> None:
        self._report = report
        self._show_hidden = show_hidden
        self.hidden = 0

    def of(self, parent: Node) -> list[Option]:
        return list(self._list(parent, parent.menu.items))

    def _list(self, parent: Node, offers: list[EntryOffer]) -> Iterator[Option]:
        for offer in offers:
            node, picks = stand_in(parent, offer), held(parent, offer)
            hidden = fields.is_hidden(node)
            if hidden and not picks:
                self.hidden += 1
                if not self._show_hidden:
                    continue
            count = sum(pick.number for pick in picks)
            reason = hidden_reason(node) if hidden else ""
            option = Option(offer, node.name, picks, count, *local_range(node), reason)
            if offer.is_group:
                option.members = list(self._list(parent, offer.items))
                if not option.members:
                    continue
            else:
                self._weigh(parent, node, option)
            yield option

    def _weigh(self, parent: Node, node: Node, option: Option) -> None:
        offer, tree = option.offer, parent.tree
        option.points = price(node)
        if option.most is None and any(_is_unique(found) for found in bounds(node)):
            option.most = 1
        gained, replaces = option.points * parent.number, None
        for group in reversed(offer.groups):
            others = [pick for pick in held(parent, group) if pick.offer is not offer]
            most = local_range(parent.group(group))[1]
            if most == parent.number == 1:
                option.exclusive = group is offer.groups[-1] and len(group.items) > 1
            else:
                is_model = offer in parent.menu.models
                plain = main_model(parent) if is_model else default_member(parent, group)
                others = [pick for pick in others if pick.offer is plain]
            full = most is not None and sum(p.number for p in held(parent, group)) >= most
            if others and (
                full or (offer in parent.menu.models and main_model(parent) is not offer)
            ):
                gained -= tidy(Fraction(others[0].points) / others[0].number)
                replaces = group
                break
        repeatable = not option.exclusive and (option.most is None or option.most > parent.number)
        if not option.count or repeatable:
            candidate = tree.absent(parent, offer) if option.count else node
            option.barred = barred(self._report, candidate, gained, replaces)
            option.adds = gained
