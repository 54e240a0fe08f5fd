"""The rows on which data can write a limit that holds for one row."""

import json
from dataclasses import dataclass
from typing import Any

from armybuilder.editor.admin.scope import Scope
from armybuilder.games.models import Detachment, Entry, Slot, Trait
from rules.caching import cached_property
from rules.catalogue import data


@dataclass(eq=False)
class Layer:
    row: Any
    # The row's record, with the changes made so far.
    record: Any
    # True for what a link or a slot leads to. It has other uses, so it is overridden, not changed.
    inherited: bool = False


def _target_of(record: Any, scope: Scope) -> Any:
    target = getattr(record, "target", "")
    if isinstance(record, data.TraitLink):
        return scope.limited_traits.get(target)
    if isinstance(record, data.Detachment) and target:
        return Detachment.objects.filter(data_id=target, faction__in=scope.factions).first()
    return scope.entry(target)


class Layers:
    def __init__(self, row: Any, record: Any, scope: Scope, link: Entry | None = None) -> None:
        """`link` is the unit that led to the page of a shared entry."""
        self.scope = scope
        self.own = Layer(row, record)
        # Innermost first, which is the order in which their modifiers run.
        self.chain = [self.own, *([Layer(link, link.record())] if link else [])]
        while row := _target_of(self.chain[0].record, scope):
            if any(row == layer.row for layer in self.chain):
                break
            self.chain.insert(0, Layer(row, row.record(), inherited=True))
        ids = dict.fromkeys(t.target for x in self.chain for t in getattr(x.record, "traits", ()))
        rows = (scope.limited_traits.get(trait_id) for trait_id in ids)
        self.traits = [Layer(trait, trait.record()) for trait in rows if trait]
        self._shared: dict[Layer, bool] = {}

    def changed_rows(self) -> list[Any]:
        """The rows besides its own that have changed, each holding its new record."""
        others = (layer for layer in (*self.chain, *self.traits) if layer is not self.own)
        return [x.row for x in others if x.record != x.row.record() and x.row.hold(x.record)]

    def is_shared(self, layer: Layer) -> bool:
        """Whether it is a trait that other things have too, so that its limits are not ours."""
        if layer in self.traits and layer not in self._shared:
            self._shared[layer] = self._has_other_holders(layer.row)
        return self._shared.get(layer, False)

    def _has_other_holders(self, trait: Trait) -> bool:
        game, quoted = self.scope.game, json.dumps(trait.data_id)
        if Slot.objects.filter(detachment__faction__game=game, target=trait.data_id).exists():
            return True
        for model in (Entry, Detachment):
            rows = model._default_manager.filter(faction__game=game)
            for row in rows.filter(traits__icontains=quoted).select_related("parent"):
                if not self._is_ours(row):
                    return True
            # A modifier can give the trait, and so can a detachment's squads.
            for column in ("modifiers", "details"):
                for row in rows.filter(**{f"{column}__icontains": quoted}):
                    if _gives(getattr(row, column), trait.data_id) and not self._is_ours(row):
                        return True
        return False

    @cached_property
    def _ids(self) -> set[str]:
        return {layer.row.data_id for layer in self.chain}

    def _is_ours(self, row: Any) -> bool:
        """The same thing by another link or in another faction, or a part of it."""
        if row.data_id in self._ids or row.target in self._ids:
            return True
        if row.name == self.chain[0].record.name:
            return True
        return isinstance(row, Entry) and row.parent is not None and self._is_ours(row.parent)


def _gives(plain: Any, trait_id: str) -> bool:
    if isinstance(plain, dict):
        if plain.get("target") == trait_id or plain.get("value") == trait_id:
            return plain.get("type") not in ("remove", "unset-primary")
        plain = list(plain.values())
    return isinstance(plain, list) and any(_gives(member, trait_id) for member in plain)
