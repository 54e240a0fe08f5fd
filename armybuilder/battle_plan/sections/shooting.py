"""The settings of the shooting section: the weapon, the target, and the friends in its combat."""

from copy import copy
from typing import Any

from django import forms
from django.http import QueryDict
from msgspec.structs import asdict, replace

from armybuilder.battle_plan.sections.base import Section
from armybuilder.battle_plan.sections.measures import measure_name, whole_number
from armybuilder.battle_plan.sections.shooting_figures import volley_figures
from rules.army.battle_plan import MAX_FRIENDS, Defence, ShootingPlan
from rules.army.model import JOINS, Army
from rules.numbers import parse_number
from rules.odds.dice import roll_text
from rules.odds.volleys import entered_defence, find_scene
from rules.odds.weapons import find_weapons, known_defence
from rules.tree.nodes import Node
from rules.tree.report import Report

_COVERS = [("none", "None"), ("soft", "Soft"), ("hard", "Hard")]
_SAVES = [("", "None"), *((str(roll), roll_text(roll)) for roll in range(6, 1, -1))]
_TARGET = ("distance", "cover", "hard_target", "height", "hits")
_STATS = ("resilience", "armour", "special_save")
_PLAIN = (*_TARGET, "moved", "caution", "scapegoat")


class Shooting(Section):
    slug = "shooting"
    template = "battle_plan/shooting.html"
    title = "Shooting"

    @classmethod
    def applies(cls, report: Report) -> bool:
        return bool(find_weapons(report))

    def prepare(self) -> None:
        self.plan = self.report.army.battle_plan.shooting
        self.titles = {unit: unit.tree.distinct_title(unit) for unit in self.report.units}
        self._weapons = {f"{u.ref}/{w.name}": (u, w) for u, w in find_weapons(self.report)}
        scene = self.scene = find_scene(self.report, self._chosen())
        weapon = f"{scene.shooter.ref}/{scene.weapon.name}"
        self.initial.update(
            {name: getattr(self.plan, name) for name in _PLAIN},
            weapon=weapon,
            shown=weapon,
            scapegoat="" if scene.scapegoat is scene.shooter else scene.scapegoat.ref,
            friends=[unit.ref for unit in scene.engaged],
        )
        self._add_target()
        self._add_own_side()
        if self.is_bound:
            self._complete_data()

    def _sent(self, name: str) -> str:
        return str(self.data.get(self.add_prefix(name), ""))

    def _chosen(self) -> ShootingPlan:
        """The choices that decide which fields there are. A reader's are in the form alone."""
        if not isinstance(self.data, QueryDict) or self._sent("weapon") not in self._weapons:
            return self.plan
        unit, weapon = self._weapons[self._sent("weapon")]
        ticked = self.data.getlist(self.add_prefix("friends"))
        return replace(
            self.plan,
            unit=unit.ref,
            weapon=weapon.name,
            friends=dict.fromkeys(ticked, Defence()),
            scapegoat=self._sent("scapegoat"),
        )

    def _complete_data(self) -> None:
        """Fills in the fields that these choices have only now brought onto the page."""
        data: Any = copy(self.data)
        self.data = data
        for name, field in self.fields.items():
            if not isinstance(field, forms.BooleanField | forms.MultipleChoiceField):
                value = self.initial[name]
                data.setdefault(self.add_prefix(name), "" if value is None else str(value))
        if self._sent("shown") != self.initial["shown"]:
            # What was entered for one weapon may be impossible for the next.
            data[self.add_prefix("shown")], data[self.add_prefix("hits")] = (
                self.initial["shown"],
                "",
            )
            data[self.add_prefix("scapegoat")] = self.initial["scapegoat"]
            if "friends" in self.fields:
                data.setlist(self.add_prefix("friends"), self.initial["friends"])
            far = parse_number(self._sent("distance")) or 0
            if far > (self.scene.weapon.reach or 0):
                data[self.add_prefix("distance")] = ""

    def _add_target(self) -> None:
        weapon, fields = self.scene.weapon, self.fields
        names = [(k, f"{w.name} ({self.titles[u]})") for k, (u, w) in self._weapons.items()]
        fields["weapon"] = forms.ChoiceField(label="Weapon", choices=names)
        fields["shown"] = forms.CharField(widget=forms.HiddenInput, required=False)
        fields["moved"] = forms.BooleanField(label="It moved this turn", required=False)
        if weapon.reach is not None:
            label = f"Range, in {measure_name(weapon.rule.measure)}"
            fields["distance"] = whole_number(
                ShootingPlan, "distance", label, weapon.reach, required=False
            )
            fields["distance"].widget.attrs["placeholder"] = weapon.reach // 2
        fields["cover"] = forms.ChoiceField(label="Cover", choices=_COVERS)
        fields["hard_target"] = whole_number(ShootingPlan, "hard_target", "Hard Target")
        fields["height"] = whole_number(ShootingPlan, "height", "Height")
        if weapon.area > 1:
            fields["hits"] = whole_number(
                ShootingPlan, "hits", "Hits of the area", weapon.area, required=False
            )
            fields["hits"].widget.attrs["placeholder"] = f"All {weapon.area}"
        self._add_defence("target", self.plan.target, {})

    def _add_own_side(self) -> None:
        scene, fields = self.scene, self.fields
        # A unit that has joined another is hit as part of it.
        joined = {unit for unit, _ in self.report.related(JOINS)} - set(scene.own)
        others = [
            (unit.ref, title)
            for unit, title in self.titles.items()
            if unit is not scene.shooter and unit not in joined
        ]
        if others and (scene.weapon.into_combat or scene.engaged):
            fields["friends"] = forms.MultipleChoiceField(
                choices=others, required=False, widget=forms.CheckboxSelectMultiple
            )
        if scene.weapon.boost:
            fields["scapegoat"] = forms.ChoiceField(
                label="Shots that go astray strike",
                choices=[("", "Its own unit"), *others],
                required=False,
            )
            fields["caution"] = whole_number(
                ShootingPlan,
                "caution",
                "How much you mind your own losses, in %",
                help_text="At 100, your wound counts as much as the enemy's. At 0, not at all.",
            )
        for unit in scene.own if scene.weapon.boost else scene.engaged:
            known = known_defence(unit, scene.weapon.rule)
            self._add_defence(f"own-{unit.ref}", self._entered(unit), known)

    def _entered(self, unit: Node) -> Defence:
        return entered_defence(unit, self.scene, self.plan)

    def _add_defence(self, owner: str, defence: Defence, known: dict[str, int | None]) -> None:
        fields: dict[str, forms.Field] = {
            "resilience": whole_number(Defence, "resilience", "Resilience"),
            "armour": whole_number(Defence, "armour", "Armour"),
            "special_save": forms.TypedChoiceField(
                label="Special save", choices=_SAVES, coerce=int, empty_value=None, required=False
            ),
        }
        for name, value in asdict(defence).items():
            key = f"{owner}-{name}"
            if name not in known:
                self.fields[key], self.initial[key] = fields[name], value

    def clean_friends(self) -> list[str]:
        refs = list(dict.fromkeys(self.cleaned_data["friends"]))
        if len(refs) > MAX_FRIENDS:
            raise forms.ValidationError(f"Tick at most {MAX_FRIENDS} units.")
        return refs

    def _posted(self, owner: str, defence: Defence) -> Defence:
        keys = {name: f"{owner}-{name}" for name in _STATS}
        data = self.cleaned_data
        return replace(defence, **{name: data[key] for name, key in keys.items() if key in data})

    def apply(self, army: Army) -> Army:
        data, scene = self.cleaned_data, self.scene
        own = {unit: self._posted(f"own-{unit.ref}", self._entered(unit)) for unit in scene.own}
        apart = scene.scapegoat not in (scene.shooter, *scene.engaged)
        plan = replace(
            ShootingPlan(**{name: data[name] for name in _PLAIN if name in data}),
            target=self._posted("target", self.plan.target),
            friends={unit.ref: own[unit] for unit in scene.engaged},
            scapegoat_defence=own[scene.scapegoat] if apart else Defence(),
            crew=own[scene.shooter],
        )
        if data["weapon"] != next(iter(self._weapons)):
            plan = replace(plan, unit=scene.shooter.ref, weapon=scene.weapon.name)
        return replace(army, battle_plan=replace(army.battle_plan, shooting=plan))

    def _bound(self, names: list[str]) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]

    def target_fields(self) -> list[forms.BoundField]:
        return self._bound([*_TARGET, *(f"target-{name}" for name in _STATS)])

    def own_fields(self) -> list[dict[str, Any]]:
        """For each unit of the player's whose stats the data lacks, the fields to enter them."""
        groups = (
            (unit, self._bound([f"own-{unit.ref}-{name}" for name in _STATS]))
            for unit in self.scene.own
        )
        return [{"title": self.titles[u], "fields": fields} for u, fields in groups if fields]

    def figures(self) -> dict[str, Any]:
        return volley_figures(find_scene(self.report, self.plan), self.plan, self.titles)
