"""What the damage form offers, and what it has asked for."""

from dataclasses import dataclass

from django.http import QueryDict

from rules.catalogue.attack_rule import AttackRule
from rules.odds.combat.fighters import Fighter, fighters, typical
from rules.odds.combat.rules_of import attack_rule
from rules.odds.combat.situation import Situation, situation
from rules.tree.report import Report

PHASES = {"shooting": (False,), "melee": (True,), "both": (False, True)}
_TICKS = {
    "half-range": "Within half range",
    "stationary": "Stationary",
    "charged": "Charged",
    "cover": "Target in cover",
}
_MINUS = "\N{MINUS SIGN}"


def _steps(name: str, *amounts: int) -> dict[str, str]:
    return {f"{name}{n:+}": f"{n:+}".replace("-", _MINUS) for n in amounts}


def _rerolls(roll: str) -> dict[str, str]:
    return {f"reroll-{roll}-ones": "Ones", f"reroll-{roll}s": "Failures"}


def _rolls(name: str, *faces: int) -> dict[str, str]:
    return {f"{name}={face}": f"{face}+" for face in faces}


_SWITCHES = {
    "To hit": _steps("hit", 1, -1),
    "Re-roll hits": _rerolls("hit"),
    "Critical hits on": _rolls("critical-hits", 5, 4),
    "To wound": _steps("wound", 1, -1),
    "Re-roll wounds": _rerolls("wound"),
    "Critical wounds on": _rolls("critical-wounds", 5, 4),
    "Attacks": _steps("attacks", 2, 1, -1),
    "Skill": _steps("skill", 1, -1),
    "Strength": _steps("strength", 2, 1, -1),
    "Piercing": _steps("piercing", 2, 1, -1),
    "Damage": _steps("damage", 1, -1) | {"half-damage": "Halved"},
    "Their toughness": _steps("toughness", 1, -1),
    "Their save": _steps("save", 1, -1),
    "They re-roll saves": _rerolls("save"),
    "They are invulnerable on": _rolls("invulnerable", 4, 5, 6),
    "They ignore wounds on": _rolls("ignores", 4, 5, 6),
    "They charged": {"target-charged": "Yes"},
}


@dataclass(frozen=True)
class Asked:
    rule: AttackRule
    # Each by a key that says whose it is.
    mine: dict[str, Fighter]
    theirs: dict[str, Fighter]
    typical: dict[str, Fighter]
    phase: str
    switches: list[str]
    keyword: str

    @property
    def everyone(self) -> dict[str, Fighter]:
        return self.mine | self.theirs | self.typical

    @property
    def phases(self) -> tuple[bool, ...]:
        return PHASES[self.phase]

    @property
    def situation(self) -> Situation:
        return situation([*self.switches, f"keyword={self.keyword}" if self.keyword else ""])

    @property
    def ticks(self) -> list[tuple[str, str, bool]]:
        return [(value, label, value in self.switches) for value, label in _TICKS.items()]

    @property
    def selects(self) -> list[tuple[str, list[tuple[str, str, bool]]]]:
        return [
            (title, [(value, label, value in self.switches) for value, label in options.items()])
            for title, options in _SWITCHES.items()
        ]

    @property
    def switched(self) -> int:
        return len(set(self.switches) - _TICKS.keys()) + bool(self.keyword)


def asked(data: QueryDict, report: Report, opponent: Report | None) -> Asked:
    rule = attack_rule(report.tree)
    theirs = fighters(opponent, attack_rule(opponent.tree)) if opponent else []
    switches = [switch for switch in data.getlist("with") if switch]
    if "phase" not in data and rule.moved:
        switches += ["half-range", "stationary"]  # what a stat line takes for granted
    return Asked(
        rule,
        {f"m-{each.ref}": each for each in fighters(report, rule)},
        {f"o-{each.ref}": each for each in theirs},
        {f"t-{number}": typical(each) for number, each in enumerate(rule.targets)},
        phase if (phase := data.get("phase", "")) in PHASES else "both",
        switches,
        data.get("keyword", "").strip(),
    )
