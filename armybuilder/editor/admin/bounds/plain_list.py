"""A list that holds one row of a draft and nothing else, in which its modifiers can be tried."""

from typing import Any

from armybuilder.editor.admin.bounds.layers import Layer, Layers
from armybuilder.games.models import Detachment, Entry, Faction, Slot, Trait
from rules.army.model import Army
from rules.caching import cached_property
from rules.catalogue import data
from rules.catalogue.effects import Effect
from rules.catalogue.game import Game, GameData
from rules.numbers import Number
from rules.tree.conditions import times
from rules.tree.nodes import Node
from rules.tree.tree import Tree

# For a game that names no usual limit.
_DEFAULT_LIMIT = 2000


class PlainList:
    def __init__(self, layers: Layers) -> None:
        self._layers, self._scope = layers, layers.scope
        self._row = layers.chain[-1].row
        self.points = self._scope.game.usual_limit or _DEFAULT_LIMIT

    def times(self, effect: Effect, layer: Layer) -> Number:
        """How many times a modifier that is written on `layer` applies."""
        if not effect.conditions and not effect.repeats:
            return 1
        # What an option's conditions find depends on the choices around it.
        if isinstance(self._row, Entry) and (self._row.parent_id or self._row.shared):
            return 0
        detachment = self._detachment_node
        if isinstance(layer.row, Trait | Slot):
            trait = layer.record.id if isinstance(layer.row, Trait) else layer.record.target
            return times(effect, detachment.group(detachment.offer.book.trait_slot(trait)))
        return times(effect, detachment.children[0] if detachment.children else detachment)

    @cached_property
    def _faction(self) -> Faction:
        """Its own if players can pick that, and else the first that has the use of it."""
        own = self._scope.faction or self._scope.game.system
        if not own.library:
            return own
        playable = (head for head in self._scope.heads if not head.library)
        return next((head for head in playable if own in self._scope.of(head).factions), own)

    def _detachment(self) -> Any:
        if isinstance(self._row, Detachment):
            return self._layers.chain[0].record
        if isinstance(self._row, Slot):
            return self._row.detachment.record() if self._row.pk else data.Detachment(id="")
        traits = (t for x in self._layers.chain[::-1] for t in getattr(x.record, "traits", ()))
        slot = next((link.target for link in traits if link.primary), None)
        rows = Detachment.objects.filter(faction__in=self._scope.of(self._faction).factions)
        rows = rows.order_by("hidden", "-faction__is_system", "pk")
        row = rows.filter(slots__target=slot).first() or rows.first()
        return data.Detachment(id=(row.target or row.data_id) if row else "")

    @cached_property
    def _detachment_node(self) -> Node:
        """Only the rows at hand make up its game, as reading a whole faction takes seconds."""
        is_unit = isinstance(self._row, Entry)
        entries = tuple(layer.record for layer in self._layers.chain if is_unit)
        system = data.Faction(key="", id="", name="", cost_types=tuple(self._scope.cost_types))
        faction = data.Faction(
            key=self._faction.key,
            id=self._faction.data_id,
            name=self._faction.name,
            detachments=(self._detachment(),),
            units=entries[-1:],
            shared=entries[:-1],
        )
        info = self._scope.game.info
        game = Game.from_data(GameData(info=info, system=system, factions=(faction,)))
        army = Army(
            game=info.slug, faction=faction.key, limits={self._scope.points_id: self.points}
        )
        tree = Tree(army, game)
        detachment = tree.add_detachment(tree.root, tree.book.detachments[0], "d1")
        for offer in tree.book.units.leaves:
            tree.add(detachment, offer, 1, "u1")
        return detachment
