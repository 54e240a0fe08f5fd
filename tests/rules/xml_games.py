"""Tiny games in BattleScribe's XML. An entry's id is also its name."""

from xml.sax.saxutils import escape, quoteattr

from rules.catalogue.army_rules import RuleSet
from rules.catalogue.game import Game, GameData, GameInfo
from rules.formats.battlescribe.data import read_data_file
from rules.tree.profiles import readings
from tests.starter.lists import check, pick

_PLURALS = {"selectionEntry": "selectionEntries", "forceEntry": "forceEntries"}
_PLURALS["categoryEntry"] = "categoryEntries"


class Tag:
    """An element that puts each of its children into the container for that kind."""

    def __init__(self, tag, *children, **attributes):
        self.tag, self.children, self.attributes = tag, children, attributes
        self.container = _PLURALS.get(tag, f"{tag}s")

    def __str__(self):
        values = {
            k: str(v).lower() if isinstance(v, bool) else v for k, v in self.attributes.items()
        }
        text = escape(str(values.pop("text", "")))
        head = "".join(f" {key}={quoteattr(str(value))}" for key, value in values.items())
        containers = {}
        for child in self.children:
            containers[child.container] = containers.get(child.container, "") + str(child)
        body = "".join(f"<{name}>{content}</{name}>" for name, content in containers.items())
        return f"<{self.tag}{head}>{text}{body}</{self.tag}>"


def _named(tag, name, children, pts=None, **more):
    costs = [] if pts is None else [cost(pts)]
    return Tag(tag, *children, *costs, **{"id": name, "name": name} | more)


def cost(value, kind="pts"):
    return Tag("cost", typeId=kind, value=value)


def entry(name, *children, type="upgrade", **more):
    return _named("selectionEntry", name, children, type=type, **more)


def unit(name, *children, **more):
    return entry(name, *children, type="unit", **more)


def model(name, *children, **more):
    return entry(name, *children, type="model", **more)


def group(name, *children, default="", **more):
    return _named("selectionEntryGroup", name, children, defaultSelectionEntryId=default, **more)


def link(name, target, *children, **more):
    return _named("entryLink", name, children, targetId=target, **more)


def shared(tag):
    tag.container = f"shared{tag.container[0].upper()}{tag.container[1:]}"
    return tag


def force(name, *children, **more):
    return _named("forceEntry", name, children, **more)


def category(name, *children):
    return _named("categoryEntry", name, children)


def has(name, *children, primary=False):
    """A category link: a trait on an entry, and a slot on a force."""
    return Tag("categoryLink", *children, id=f"has-{name}", targetId=name, primary=primary)


def limit(type, value, scope="parent", field="selections", **more):
    attributes = {"id": type, "type": type, "value": value, "scope": scope, "field": field}
    return Tag("constraint", **attributes | more)


def between(fewest, most):
    return limit("min", fewest), limit("max", most)


def modifier(type, field, value, *children, **more):
    return Tag("modifier", *children, type=type, field=field, value=value, **more)


def when(type, value=1, of="", scope="force", **more):
    more = {"includeChildSelections": True} | more
    return Tag("condition", type=type, value=value, childId=of, scope=scope, **more)


def conditions(type, *members, **more):
    return Tag("conditionGroup", *members, type=type, **more)


def per(of, scope="parent", value=1, **more):
    return Tag("repeat", childId=of, scope=scope, value=value, repeats=1, **more)


def rule(name, *children, **more):
    return _named("rule", name, children, **more)


def profile(name, *children, kind="Unit", **stats):
    cells = (Tag("characteristic", name=k, typeId=k, text=v) for k, v in stats.items())
    return _named("profile", name, (*children, *cells), typeName=kind)


def game(*contents, rules=(), **cost_limits):
    """One faction, Orcs. Unless `contents` has a force, its one detachment is Band."""
    detachments = [] if any(tag.tag == "forceEntry" for tag in contents) else [force("Band")]
    cost_types = [
        Tag("costType", id=name, name=name, defaultCostLimit=cost_limits.get(name, -1))
        for name in ("pts", "CP")
    ]
    system = Tag("gameSystem", *cost_types, id="system", name="Skirmish")
    orcs = Tag("catalogue", *detachments, *contents, id="orcs", name="Orcs", gameSystemId="system")
    system, orcs = (read_data_file(str(file).encode()).faction for file in (system, orcs))
    info = GameInfo(slug="skirmish", name="Skirmish")
    return Game.from_data(
        GameData(info=info, system=system, factions=(orcs,), rules=RuleSet(rules=rules))
    )


def band(game, *units, **more):
    """The report on a list with one Band."""
    return check(game, "Orcs", pick("Band", units=units), **more)


def said(report, *codes):
    """Each problem as (code, refs, message), or only those with one of `codes`."""
    return [(p.code, p.refs, p.message) for p in report.problems if not codes or p.code in codes]


def contents(node):
    """How many of each option a pick has."""
    found = {}
    for child in node.children:
        found[child.name] = found.get(child.name, 0) + child.number
    return found


def shown(node):
    """The values of each of a pick's profiles and rules that is not hidden, by name."""
    return {r.name: [stat.value for stat in r.stats] for r in readings(node) if not r.hidden}
