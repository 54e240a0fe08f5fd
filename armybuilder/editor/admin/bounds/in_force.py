"""Finds the minimum and maximum that hold for a row, and changes them where they are written."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from armybuilder.editor.admin.bounds.layers import Layer, Layers
from armybuilder.editor.admin.bounds.plain_list import PlainList
from armybuilder.games.models import new_id
from rules.catalogue.effects import Effect, compile_effects
from rules.catalogue.logic import Limit, Modifier
from rules.errors import InputError
from rules.numbers import Number, plain, pretty
from rules.tree.arithmetic import calculate

# Whether a limit, taken as a "min" or a "max", is one that the fields stand for.
Belongs = Callable[[Limit, str], bool]
# Gives a limit that counts as the form says, which is the same one if it already does.
Fit = Callable[[Limit], Limit]

_NO_LIMIT = {"min": 0, "max": -1}


@dataclass(frozen=True)
class Source:
    """One limit, taken as a minimum or a maximum, as it stands in a plain list."""

    end: str
    limit: Limit
    layer: Layer
    value: Number
    # The modifiers that apply to it there, in order, and the layers with one that does not.
    applied: tuple[tuple[Effect, Layer], ...]
    dormant: tuple[Layer, ...]

    @property
    def is_on(self) -> bool:
        return self.value > 0 or (self.value == 0 and self.end == "max")

    def forbids(self, number: Number | None) -> bool:
        """None stands for no limit at all."""
        if number is None or not self.is_on:
            return self.is_on
        return self.value < number if self.end == "max" else self.value > number


class InForce:
    def __init__(self, layers: Layers, belongs: Belongs, first_scopes: Collection[str]) -> None:
        """Of limits with one value, the fields show one that has one of the `first_scopes`."""
        self.layers, self._belongs, self._first_scopes = layers, belongs, first_scopes
        self.plain_list = PlainList(layers)

    def sources(self, end: str) -> list[Source]:
        """The tightest first."""
        sign = 1 if end == "max" else -1
        return sorted(
            self._sources(end),
            key=lambda s: (
                not s.is_on,
                sign * s.value,
                s.layer in self.layers.traits,
                s.limit.scope not in self._first_scopes,
            ),
        )

    def tightest(self, end: str) -> Source | None:
        """Where none is on, a minimum of 0 that is written is still shown."""
        return next((source for source in self.sources(end) if source.value >= 0), None)

    def _sources(self, end: str) -> Iterator[Source]:
        for layer in (*self.layers.chain, *self.layers.traits):
            own = (limit for limit in layer.record.limits if not (limit.of or limit.attached))
            for limit in own:
                if limit.type in (end, "exactly") and self._belongs(limit, end):
                    source = self._source(end, limit, layer)
                    if layer in self.layers.chain or self._binds_each_holder(source):
                        yield source

    def _binds_each_holder(self, source: Source) -> bool:
        """Others can make up the minimum of a trait that they share."""
        return source.is_on and (source.end == "max" or not self.layers.is_shared(source.layer))

    def _modifying(self, layer: Layer) -> list[Layer]:
        return self.layers.chain if layer in self.layers.chain else [layer]

    def _source(self, end: str, limit: Limit, layer: Layer) -> Source:
        effects = [
            (effect, holder)
            for holder in self._modifying(layer)
            for effect in compile_effects(holder.record.modifiers)[0].get(limit.id, ())
        ]
        value, applied, dormant = limit.value, [], []
        for effect, holder in sorted(effects, key=lambda pair: pair[0].step):
            if effect.number is not None and (times := self.plain_list.times(effect, holder)):
                value = calculate(effect.type, value, effect.number, times)
                applied.append((effect, holder))
            else:
                dormant.append(holder)
        return Source(end, limit, layer, value, tuple(applied), tuple(dict.fromkeys(dormant)))

    def set(self, blank: Limit, value: Number | None, fit: Fit) -> None:
        """Makes `value` the minimum or maximum in force. `blank` is what a new limit is like."""
        sources = self.sources(blank.type)
        for source in sources:
            if source.forbids(value) and self.layers.is_shared(source.layer):
                raise InputError(
                    f"The trait {source.layer.record.name} allows only {pretty(source.value)}, and "
                    "others have that trait too. Change the trait's own Max first."
                )
        ours = [source for source in sources if not self.layers.is_shared(source.layer)]
        chosen = [source for source in ours if source.forbids(value)]
        if value is not None:
            # One that is off keeps its modifiers, so it is taken up again before one is added.
            usable = [s for s in ours if s.is_on or s.limit.scope == fit(blank).scope]
            chosen += usable[:1] + [
                s for s in usable if s.value == value and fit(s.limit) != s.limit
            ]
            if not chosen:
                self._add(self.layers.own, replace(fit(blank), value=value))
        else:
            chosen += [s for s in ours if s.value == 0 and not s.is_on and not s.layer.inherited]
        for source in {id(source): source for source in chosen}.values():
            self._write(source, value, fit)

    def _write(self, source: Source, value: Number | None, fit: Fit) -> None:
        end, limit, layer = source.end, source.limit, source.layer
        fitted = limit if value is None else fit(limit)
        if limit.type == "exactly" or (layer.inherited and fitted != limit):
            self._give_up(source)
            if value is not None:
                home = self.layers.own if layer.inherited else layer
                self._add(home, replace(fitted, id=new_id(), type=end, value=value))
            return
        wanted = _NO_LIMIT[end] if value is None else value
        # A link that gives the limit a value of its own goes on doing so.
        links = [holder for _, holder in source.applied if holder is not layer]
        if layer.inherited or (links and fitted == limit):
            self._override(source, wanted, links[-1] if links else self.layers.own)
            return
        self._drop_applied(source)
        # A modifier, here or on a link to a shared entry, may still raise it from "no limit".
        needed = value is not None or source.dormant or getattr(layer.row, "shared", False)
        self._swap(layer, limit, replace(fitted, value=wanted) if needed else None)

    def _give_up(self, source: Source) -> None:
        """Ends a limit's part as this minimum or maximum. An exact one lives on as the other."""
        limit, other = source.limit, "max" if source.end == "min" else "min"
        if not source.layer.inherited:
            self._swap(source.layer, limit, replace(limit, type=other))
            return
        self._override(source, -1, self.layers.own)
        if limit.type == "exactly":
            self._add(self.layers.own, replace(limit, id=new_id(), type=other, value=source.value))

    def _override(self, source: Source, value: Number, link: Layer) -> None:
        """Gives a limit a value for one use alone, by modifiers on the link."""
        link = self.layers.own if link.inherited else link
        self._drop_applied(source, only=link)
        rest = self._source(source.end, source.limit, source.layer)
        if rest.value != value:
            # Arithmetic runs after "set", and before these two.
            kinds = ("floor", "ceil") if any(e.step for e, _ in rest.applied) else ("set",)
            new = (Modifier(type=k, field=source.limit.id, value=plain(value)) for k in kinds)
            link.record = replace(link.record, modifiers=(*new, *link.record.modifiers))

    def _drop_applied(self, source: Source, only: Layer | None = None) -> None:
        for effect, holder in source.applied:
            if holder is only or not (only or holder.inherited):
                kept = _without(holder.record.modifiers, effect.modifier)
                holder.record = replace(holder.record, modifiers=kept)

    @staticmethod
    def _swap(layer: Layer, old: Limit, new: Limit | None) -> None:
        limits = (new if limit is old else limit for limit in layer.record.limits)
        layer.record = replace(layer.record, limits=tuple(x for x in limits if x is not None))

    @staticmethod
    def _add(layer: Layer, limit: Limit) -> None:
        layer.record = replace(layer.record, limits=(*layer.record.limits, limit))


def _without(modifiers: tuple[Modifier, ...], gone: Modifier) -> tuple[Modifier, ...]:
    """A group that this empties goes too."""
    kept = []
    for modifier in modifiers:
        members = _without(modifier.modifiers, gone)
        if members == modifier.modifiers and modifier is not gone:
            kept.append(modifier)
        elif members:
            kept.append(replace(modifier, modifiers=members))
    return tuple(kept)
