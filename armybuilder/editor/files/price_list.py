"""Every price in a draft, read straight from its rows."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from armybuilder.games.models import Detachment, Entry, Faction, Game, Trait
from rules.catalogue.book import points_type
from rules.catalogue.data import CostType
from rules.catalogue.logic import Modifier
from rules.catalogue.release import digest
from rules.catalogue.sentences import Sentences
from rules.formats.price_sheet import Price, PriceList
from rules.numbers import Number, parse_number

_VERBS = {"set": "Becomes this", "increment": "Goes up by this", "decrement": "Goes down by this"}
_KINDS = {"upgrade": "option", "link": "option", "unit-group": "group"}
_COLUMNS = ("pk", "faction_id", "parent_id", "data_id", "name", "target", "costs", "modifiers")


class Source(NamedTuple):
    """Where a price is stored."""

    model: type[Entry] | type[Detachment]
    row: int
    faction: Faction
    data_id: str
    # For a modifier, its position in each list on the way down to it.
    modifier: tuple[int, ...] = ()


class _PriceRow(NamedTuple):
    pk: int
    faction: int
    parent: int | None
    data_id: str
    name: str
    target: str
    costs: dict[str, Any]
    modifiers: list[dict[str, Any]]
    kind: str = "detachment"
    shared: bool = False


def _rows(model: type[Entry] | type[Detachment], game: Game, *more: str) -> list[_PriceRow]:
    rows = model.objects.filter(faction__game=game).values_list(*_COLUMNS, *more)
    return [_PriceRow(*values) for values in rows]


def _amounts(row: _PriceRow) -> dict[str, Number]:
    return msgspec.convert(row.costs, dict[str, Number]) if row.costs else {}


class DraftPrices:
    """`listed` has free things too, so that a sheet can give them a price."""

    def __init__(self, game: Game) -> None:
        self.factions = list(game.factions.order_by("-is_system", "name").defer("shared_info"))
        tables: dict[type[Entry] | type[Detachment], list[_PriceRow]] = {
            Detachment: _rows(Detachment, game),
            Entry: _rows(Entry, game, "kind", "shared"),
        }
        self._cost_types = self._read_cost_types()
        self.listed = PriceList([], self._cost_types)
        self.sources: dict[str, Source] = {}
        self.of_faction: defaultdict[int, list[Price]] = defaultdict(list)

        self._names = self._cost_types | {
            faction.data_id: faction.name for faction in self.factions
        }
        self._names |= Trait.objects.filter(game=game).values_list("data_id", "name")
        # By id, and by faction and id, as ids repeat and a faction sees its own first.
        self._by_id: dict[str | tuple[int, str], _PriceRow] = {}
        self._children: defaultdict[tuple[Any, ...], list[_PriceRow]] = defaultdict(list)
        for model, rows in tables.items():
            for row in rows:
                self._children[model, row.faction, row.parent].append(row)
                for key in (row.data_id, (row.faction, row.data_id)):
                    if key not in self._by_id or (row.parent is None and self._by_id[key].parent):
                        self._by_id[key] = row
        self._seen: Counter[str] = Counter()
        for faction in self.factions:
            for model in tables:
                key = "" if faction.is_system else faction.key
                self._add_children(model, faction, None, f"{model.__name__}/{key}", ())
            self.listed.prices.extend(self.of_faction[faction.pk])

    def _read_cost_types(self) -> dict[str, str]:
        types = [msgspec.convert(f.cost_types, list[CostType]) for f in self.factions]
        return {t.id: t.name for own in ([points_type(types[0])], *types) for t in own}

    def _find(self, faction: int, data_id: str) -> _PriceRow | None:
        return self._by_id.get((faction, data_id)) or self._by_id.get(data_id)

    def _name_of(self, faction: int, data_id: str) -> str:
        row = self._find(faction, data_id)
        if row and not row.name and row.target:
            row = self._find(faction, row.target)
        return row.name if row else self._names.get(data_id, "")

    def _new_id(self, path: str) -> str:
        """From the data's own ids, to outlast a renaming. No spreadsheet takes it for a number."""
        self._seen[path] += 1
        return "p-" + hashlib.sha256(f"{path}/{self._seen[path]}".encode()).hexdigest()[:14]

    def _add_children(
        self,
        model: type[Entry] | type[Detachment],
        faction: Faction,
        parent: int | None,
        path: str,
        above: tuple[str, ...],
    ) -> None:
        rows = self._children.get((model, faction.pk, parent), [])
        for row in sorted(rows, key=lambda row: row.shared):
            price = self._price(row, faction, self._new_id(f"{path}/{row.data_id}"), above)
            source = Source(model, row.pk, faction, row.data_id)
            if price.kind != "group" or not price.is_free:
                self._add(faction, price, source)
            for position, modifier, when in self._modifiers(row.modifiers, faction.pk):
                amount = parse_number(modifier.value)
                assert amount is not None
                identity = digest(msgspec.structs.replace(modifier, value=""))
                changed = price._replace(
                    id=self._new_id(f"{price.id}/{identity}"),
                    kind="modifier",
                    when=when,
                    amounts={modifier.field: amount},
                )
                self._add(faction, changed, source._replace(modifier=position))
            self._add_children(model, faction, row.pk, price.id, (*above, price.name))

    def _add(self, faction: Faction, price: Price, source: Source) -> None:
        self.of_faction[faction.pk].append(price)
        self.sources[price.id] = source

    def _price(
        self, row: _PriceRow, faction: Faction, price_id: str, above: tuple[str, ...]
    ) -> Price:
        target = self._find(faction.pk, row.target) if row.target else None
        name = row.name or (target.name if target else row.target or row.data_id)
        kind = target.kind if target else row.kind
        amounts = {k: n for k, n in _amounts(row).items() if k in self._cost_types}
        if target and amounts:
            # A 0 over a target that is free anyway says nothing.
            replaced = _amounts(target)
            points = self.listed.points
            if not any(n or replaced.get(k) for k, n in amounts.items()):
                amounts = {}
            amounts = {k: n for k, n in amounts.items() if n or k == points or replaced.get(k)}
        is_unit = row.parent is None and (kind in ("unit", "model") or not row.shared)
        return Price(
            id=price_id,
            faction=str(faction),
            unit=above[0] if above else name if is_unit and kind != "detachment" else "",
            under=" > ".join(above[1:]),
            name=name,
            kind=_KINDS.get(kind, kind),
            when="",
            amounts=amounts,
            is_link=bool(row.target),
        )

    def _modifiers(
        self,
        modifiers: list[dict[str, Any]],
        faction: int,
        position: tuple[int, ...] = (),
        around: dict[str, list[Any]] | None = None,
    ) -> Iterator[tuple[tuple[int, ...], Modifier, str]]:
        """Those that set or add a price, each with the conditions of the groups around it."""
        for index, stored in enumerate(modifiers):
            is_price = stored["type"] in _VERBS and stored.get("field") in self._cost_types
            if not is_price and stored["type"] != "group":
                continue
            tests = {
                key: [*(around or {}).get(key, ()), *stored.get(key, ())]
                for key in ("conditions", "repeats")
            }
            here = (*position, index)
            if not is_price:
                yield from self._modifiers(stored.get("modifiers", []), faction, here, tests)
            elif parse_number(stored.get("value", "")) is not None:
                modifier = msgspec.convert(stored | tests, Modifier)
                yield here, modifier, self._when(modifier, faction)

    def _when(self, modifier: Modifier, faction: int) -> str:
        words = Sentences(lambda data_id: self._name_of(faction, data_id), self.listed.points)
        parts = [_VERBS[modifier.type], " and ".join(map(words.repeat, modifier.repeats))]
        tests = [
            f"({words.condition(c)})"
            if c.type == "or" and modifier.conditions[1:]
            else words.condition(c)
            for c in modifier.conditions
        ]
        parts.append(f"if {' and '.join(tests)}" if tests else "")
        return " ".join(filter(None, parts)) + words.reach(modifier)
