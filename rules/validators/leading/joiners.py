"""One unit's part in joining: what it may join, and who may join it."""

from rules.caching import cached_property
from rules.catalogue.army_rules import LeadingRule
from rules.catalogue.data import Association
from rules.tree.nodes import Node
from rules.tree.profiles import abilities
from rules.tree.terms import is_among
from rules.validators.associations import shown
from rules.validators.leading.text import Hosts, JoiningText, read_ability
from rules.validators.phrases import Phrases


class Joiner:
    def __init__(self, unit: Node, rule: LeadingRule | None) -> None:
        self.unit = unit
        self._rule = rule

    @cached_property
    def associations(self) -> list[Association]:
        holders = (self.unit, *self.unit.descendants())
        return [found for holder in holders for found in shown(holder) if found.joins]

    @cached_property
    def _said(self) -> list[tuple[str, JoiningText]]:
        """By ability. The name is the rule's own for one that lists hosts, and else empty."""
        roles = self._rule.abilities if self._rule else ()
        return [
            (next((role for role in roles if is_among(name, [role])), ""), read_ability(text))
            for name, text in (abilities(self.unit) if self._rule else ())
        ]

    @property
    def says(self) -> list[JoiningText]:
        return [says for _, says in self._said]

    @cached_property
    def listed(self) -> list[Hosts]:
        """The hosts on its own datasheet."""
        if any(says.replaces for says in self.says):
            return []
        return [hosts for role, says in self._said if role for hosts in says.hosts]

    @cached_property
    def granted(self) -> list[Hosts]:
        """The hosts that its other abilities and its options give it."""
        return [hosts for role, says in self._said if not role for hosts in says.hosts]

    @property
    def is_unread(self) -> bool:
        """It has an ability that lists hosts, in words that were not understood."""
        unread = any(role for role, _ in self._said) and not (self.listed or self.granted)
        return unread and not self.associations

    @property
    def can_join(self) -> bool:
        return bool(self.associations or self.listed or self.granted or self.is_unread)

    @cached_property
    def role(self) -> str:
        """The place that it takes in a unit. Empty for a retinue, which takes none."""
        roles = self._rule.abilities if self._rule else ()
        keywords = list(map(self.unit.offer.book.trait_name, self.unit.traits))
        if marked := [role for role in roles if is_among(role, keywords)]:
            return marked[-1]
        if any(says.is_retinue for says in self.says):
            return ""
        return next((role for role, _ in self._said if role), roles[0] if roles else "")

    def is_among(self, phrases: Phrases) -> bool:
        """No items means anyone. A role counts as a keyword."""
        if not phrases.items:
            return not Phrases(phrases.exceptions).fits(self.unit)
        return phrases.fits(self.unit) or is_among(self.role, phrases.items)

    def welcomes(self, other: "Joiner") -> bool:
        """Whether its text lets `other` join the unit that it has joined."""
        is_twin = other.unit.offer.id == self.unit.offer.id
        # Twins are counted by their place, and associations go before text.
        if is_twin or self.associations:
            return True
        return all(other.is_among(says.sole_company) for says in self.says)
