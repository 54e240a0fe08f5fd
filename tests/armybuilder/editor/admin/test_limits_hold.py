"""For each kind of limit that the forms write, a list just inside is legal, and not outside."""

import random
from contextlib import contextmanager
from itertools import cycle, product

import pytest
from django.db import transaction

from tests.armybuilder.editor.admin.logic_page import LogicPage
from tests.armybuilder.editor.admin.warband import LIMIT, PRICE, Warband, band, holding
from tests.factories import TraitFactory


@pytest.fixture
def game(db):
    return Warband()


@pytest.fixture
def dice(request):
    return random.Random(request.node.name)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def faults(game, thing, place, least, most, filled_to=0):
    """How the published game differs from allowing `least` to `most`. None is no limit."""
    game.publish()
    inside = most if least is None else least
    expected = {0: set(), 12: set()}
    if least is not None:
        expected |= {0: {"too-few"}, least - 1: {"too-few"}, least: set()}
    if most is not None:
        expected |= {most: set(), most + 1: {"too-many"}, 12: {"too-many"}}
    lists = {n: holding(thing, place, n, inside or 0, filled_to) for n in expected}
    found = {n: game.codes(detachments) for n, detachments in lists.items()}
    return {n: codes for n, codes in found.items() if codes != expected[n]}


_WIDE = {"Its detachment": "detachment", "The army": "army", "Its faction": "army"}
_OF_UNITS = {"Its parent": "detachment", **_WIDE}
_OF_OPTIONS = {
    "Its parent": "unit",
    "Its unit": "unit",
    "The nearest unit above it": "unit",
} | _WIDE
# For each thing, what the choices under "Where" mean.
_PLACES = {
    "unit": _OF_UNITS | {"Anything above it": "detachment"},
    "linked_unit": _OF_UNITS,
    "trait": _WIDE,
    "slot": _OF_UNITS | {"Itself": "detachment"},
    "option": _OF_OPTIONS | {"Mob": "unit"},
    "linked_option": _OF_OPTIONS,
    "model": _OF_OPTIONS,
    "group": _OF_OPTIONS | {"Itself": "unit"},
    "detachment": {"Its parent": "army", "The army": "army", "Its faction": "army"},
}
# The fields, how much one pick comes to, and how many picks make up the whole.
_MEASURES = [
    ({"field": "Number taken"}, 1, 0),
    ({"field": "Points spent"}, PRICE, 0),
    ({"field": "Points limit", "percent": "on"}, 1, 0),
    ({"field": "Points spent", "percent": "on"}, 5, 20),
]
_KINDS = ["At least", "At most", "Exactly"]


def bounds(kind, number):
    return None if kind == "At most" else number, None if kind == "At least" else number


@pytest.mark.parametrize("thing", _PLACES)
def test_a_limit_of_the_logic_form_holds(game, admin_client, dice, thing):
    """Each place meets each kind of limit, and the measures take turns."""
    measures = _MEASURES + [({"field": "Number of detachments"}, 1, 0)] * (thing == "detachment")
    turns = cycle(dice.sample(measures, len(measures)))
    for (where, place), kind in product(_PLACES[thing].items(), _KINDS):
        has_filler = place != "unit" and where != "Itself"
        fields, each, whole = next(turn for turn in turns if has_filler or not turn[2])
        number = dice.randint(1, 6)
        with undone():
            page = LogicPage(admin_client, getattr(game, thing))
            page.add("limit", type=kind, value=number * each, scope=where, **fields)
            found = faults(game, thing, place, *bounds(kind, number), whole)
            assert found == {}, (kind, number, where, fields)


@pytest.mark.parametrize("kind", _KINDS)
@pytest.mark.parametrize(("field", "each"), [("Number taken", 1), ("Points spent", PRICE)])
def test_a_limit_on_what_is_inside_holds(game, admin_client, dice, kind, field, each):
    number = dice.randint(1, 6)
    for row, thing, place in [(game.mob, "model", "unit"), (game.band, "unit", "detachment")]:
        with undone():
            page = LogicPage(admin_client, row)
            page.add("limit", type=kind, value=number * each, scope="Itself", field=field)
            assert faults(game, thing, place, *bounds(kind, number)) == {}, row


def test_a_limit_on_the_agreed_points_holds(game, admin_client):
    for kind, value, codes in [
        ("At least", LIMIT, set()),
        ("At least", LIMIT + 1, {"too-few"}),
        ("At most", LIMIT, set()),
        ("At most", LIMIT - 1, {"too-many"}),
    ]:
        with undone():
            page = LogicPage(admin_client, game.unit)
            page.add("limit", type=kind, value=value, field="Points limit")
            game.publish()
            assert game.codes([band(["Troll"])]) == codes


@pytest.mark.parametrize(
    ("thing", "fields", "error"),
    [
        ("unit", {"scope": "The nearest model above it"}, "never apply"),
        ("slot", {"scope": "Its unit"}, "never apply"),
        ("detachment", {"scope": "Its slot"}, "never apply"),
        ("option", {"field": "Number of detachments"}, "no detachment"),
        ("trait", {"type": "At least", "scope": "Its parent"}, "would escape"),
    ],
)
def test_a_limit_that_could_not_hold_is_refused(game, admin_client, thing, fields, error):
    (message,) = LogicPage(admin_client, getattr(game, thing)).submit("add=limit", **fields)
    assert error in message


class Fields:
    """The plain Min and Max of a thing, on the page where an admin finds them."""

    def __init__(self, editor, game, thing, names=("fewest", "most")):
        self.editor, self.names = editor, names
        self.row = getattr(game, thing)
        self.owner = game.band if thing == "slot" else game.mob if self.row_is_option else self.row

    @property
    def row_is_option(self):
        return bool(getattr(self.row, "parent_id", None))

    def open(self):
        """The page, and what its fields' names start with."""
        page = self.editor.page(self.owner)
        if self.owner is self.row:
            return page, ""
        (name,) = page.html.xpath(
            "//input[@value=$key][substring(@name, string-length(@name) - 2) = '-id']/@name",
            key=str(self.row.pk),
        )
        return page, name.removesuffix("id")

    def enter(self, values, **more):
        """Gives the values that were shown."""
        page, prefix = self.open()
        shown = [page.html.xpath("//input[@name=$n]", n=prefix + n)[0].value for n in self.names]
        changes = dict(zip(self.names, values, strict=True)) | more
        typed = {prefix + name: "" if value is None else value for name, value in changes.items()}
        assert page.send(**typed) == []
        return tuple(int(value) if value else None for value in shown)


def _cap(value, scope, kind="max", key="cap"):
    limit = {"id": key, "type": kind, "value": value, "scope": scope}
    return limit | {"deep": scope != "parent", "child_forces": scope == "roster"}


def _change(way, value, **more):
    return {"type": way, "field": "cap", "value": str(value), **more}


def write_cap(game, thing, way, scope):
    """Caps a thing at 3 in one of the ways that data has. Gives the minimum that goes with it."""
    row = getattr(game, thing)
    target = {"linked_unit": game.shared_unit, "linked_option": game.shared_option}.get(thing)
    row.refresh_from_db()
    home = row
    if way.startswith("target"):
        home = target
        home.refresh_from_db()
    elif way == "trait":
        home = TraitFactory(faction=game.faction)
        row.traits = [{"target": home.data_id}]
    home.limits = [_cap(3, scope, "exactly" if way.endswith("exactly") else "max")]
    if way == "twice":
        row.limits += [_cap(4, scope, key="again")]
    elif way.endswith("set"):
        home.limits, row.modifiers = [_cap(-1, scope)], [_change("set", 3)]
    elif way.endswith("raised"):
        home.limits, row.modifiers = [_cap(1, scope)], [_change("increment", 2)]
    elif way == "by points":
        large = {"type": "atLeast", "field": "limit::pts", "scope": "roster", "value": LIMIT}
        home.limits, row.modifiers = [_cap(1, scope)], [_change("set", 3, conditions=[large])]
    home.save()
    row.save()
    return 3 if way.endswith("exactly") else None


_OWN = ["own", "twice", "set", "raised", "exactly"]
_LINKED = ["own", "trait", "target", "target set", "target raised", "target exactly"]
_WAYS = {
    "unit": [*_OWN, "trait", "by points"],
    "linked_unit": _LINKED,
    "trait": _OWN,
    "detachment": _OWN,
    "slot": _OWN,
    "option": [*_OWN, "trait"],
    "model": ["own"],
    "group": _OWN,
    "linked_option": _LINKED,
}
_AREAS = {"roster": "army", "force": "detachment"}


def some_bounds(dice):
    least, most = sorted((dice.randint(1, 7), dice.randint(1, 7)))
    return dice.choice([(least, most), (None, most), (least, None), (None, dice.randint(4, 7))])


@pytest.mark.parametrize("thing", _WAYS)
def test_the_plain_fields_show_and_edit_the_limit_in_force(game, editor, dice, thing):
    fields, has_areas = Fields(editor, game, thing), thing in ("unit", "linked_unit", "trait")
    usual = {"slot": "detachment", "detachment": "army"}.get(thing, "unit")
    for way in ["none", *_WAYS[thing]]:
        scope = "roster" if thing == "detachment" else "parent"
        scope = dice.choice(list(_AREAS)) if has_areas else scope
        with undone():
            before = (None, None) if way == "none" else (write_cap(game, thing, way, scope), 3)
            for after in (some_bounds(dice), dice.choice([(None, None), some_bounds(dice)])):
                area = {"counted_per": dice.choice(list(_AREAS))} if has_areas else {}
                assert fields.enter(after, **area) == before, (way, scope)
                place = _AREAS.get(area.get("counted_per"), usual)
                assert faults(game, thing, place, *after) == {}, (way, scope, before, after, area)
                before = after


@pytest.mark.parametrize(("base", "each", "whole"), [("limit", 1, 0), ("total", 5, 20)])
def test_a_slots_share_holds(game, editor, base, each, whole):
    fields = Fields(editor, game, "slot", ("least_share", "most_share"))
    assert fields.enter((2 * each, 5 * each), share_of=base) == (None, None)
    assert faults(game, "slot", "army", 2, 5, whole) == {}
    assert fields.enter((None, 6 * each)) == (2 * each, 5 * each)
    assert faults(game, "slot", "army", None, 6, whole) == {}


def test_a_links_maximum_leaves_other_uses_alone(game, editor):
    write_cap(game, "linked_option", "target", "parent")
    Fields(editor, game, "linked_option").enter((None, 5))
    game.publish()
    camp = {"name": "Camp", "options": [{"name": "Drum", "count": 4}]}
    assert game.codes([band([camp])]) == {"too-many"}


def test_a_cap_that_others_share_is_changed_on_its_trait(game, editor):
    Fields(editor, game, "trait").enter((None, 3))
    game.unit.traits = [{"target": game.trait.data_id}]
    game.unit.save()
    assert "Change the trait" in editor.change(game.unit, most="4")[0]
    assert Fields(editor, game, "unit").enter((None, 2)) == (None, 3)
    assert faults(game, "unit", "army", None, 2) == {}
    assert faults(game, "trait", "army", None, 3) == {}


@pytest.mark.parametrize("more", [{"of": "model"}, {"attached": True}, {"scope": "elsewhere"}])
def test_a_limit_on_something_else_is_not_the_maximum(game, editor, more):
    game.option.limits = [_cap(1, "root-entry") | more]
    game.option.save()
    (other,) = game.option.record().limits
    assert Fields(editor, game, "option").enter((None, 2)) == (None, None)
    game.option.refresh_from_db()
    assert game.option.record().limits[0] == other
