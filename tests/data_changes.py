"""Changes to a game's data, as its keeper might make them."""

from msgspec.structs import replace

from rules.catalogue.data import walk_detachments, walk_entries
from rules.catalogue.logic import Limit


def changed(data, change):
    """The game with each entry and detachment passed through `change`. None removes it."""

    def each(records, inner):
        records = filter(None, map(change, records))
        return tuple(replace(r, **{inner: each(getattr(r, inner), inner)}) for r in records)

    def faction(old):
        return replace(
            old,
            units=each(old.units, "entries"),
            shared=each(old.shared, "entries"),
            detachments=each(old.detachments, "detachments"),
        )

    return replace(data, system=faction(data.system), factions=tuple(map(faction, data.factions)))


def edited(data, called, **fields):
    return changed(data, lambda r: replace(r, **fields) if r.name == called else r)


def without(data, *names):
    return changed(data, lambda record: None if record.name in names else record)


def without_faction(data, key):
    return replace(data, factions=tuple(f for f in data.factions if f.key != key))


def with_new_points_id(data):
    old = data.system.cost_types[0]
    new = replace(old, id=f"{old.id}-2")
    data = changed(
        data,
        lambda r: replace(r, costs={new.id if k == old.id else k: v for k, v in r.costs.items()}),
    )
    return replace(data, system=replace(data.system, cost_types=(new, *data.system.cost_types[1:])))


def random_change(data, random, used):
    """One change, to a faction or to a record whose name is in `used`."""
    files = (data.system, *data.factions)
    records = [r for f in files for r in walk_entries(f.units + f.shared) if r.name in used]
    detachments = [d for f in files for d in walk_detachments(f.detachments) if d.name in used]
    kind = random.choice(["record"] * 10 + ["detachment"] * 3 + ["faction", "points"])
    if kind == "points":
        return with_new_points_id(data)
    if kind == "faction" and data.factions:
        faction = random.choice(data.factions)
        successors = [
            (),
            (replace(faction, name=f"New {faction.name}"),),
            (replace(faction, key=f"{faction.key}-2"),),
            (replace(faction, key="heirs", id="heirs", name="Heirs"),),
        ]
        others = [f for f in data.factions if f.key not in (faction.key, "heirs")]
        return replace(data, factions=(*others, *random.choice(successors)))
    target = random.choice((detachments if kind == "detachment" else records) or [None])
    if target is None:
        return data
    limit = Limit(id="new-limit", type=random.choice(["min", "max"]), value=random.randrange(3))
    outcome = random.choice(
        [
            None,
            replace(target, costs={data.system.cost_types[0].id: random.randrange(200)}),
            replace(target, name=f"Greater {target.name}"),
            replace(target, id=f"{target.id}-2"),
            replace(target, id=f"{target.id}-3", name=f"{target.name} Mk II"),
            replace(target, limits=(*target.limits, limit)),
        ]
    )
    return changed(data, lambda record: outcome if record is target else record)
