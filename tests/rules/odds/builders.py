"""Reserves made without a list, for tests of the mathematics."""

from fractions import Fraction

from rules.catalogue.army_rules import PossessionRule, ReserveRule, Trigger
from rules.odds.forecast import Host, Reserve

GODS = {name: Trigger(name=name, trait=name) for name in ("War", "Rot", "Lust", "Fate")}
SUMMONING = ReserveRule(
    id="summoning", name="Summoning", first_turn=2, rolls=(4, 3, 2), triggers=tuple(GODS.values())
)
POSSESSION = PossessionRule(id="p", name="Possession", trait="greater", host="host", first_turn=2)


def fractions(text):
    return tuple(map(Fraction, text.split()))


def hosts(count, prefix="h"):
    return tuple(
        Host(id=f"{prefix}{n}", ref=f"{prefix}{n}", name="Host", title="Host", points=30)
        for n in range(count)
    )


def pack(god="War", points=75, rule=SUMMONING, name="Pack"):
    triggers = (GODS[god],) if god else ()
    return Reserve(
        id="", refs=(), names=(), title=name, points=points, rule=rule, triggers=triggers
    )


def daemon(line, points=140, rule=POSSESSION, name="Daemon"):
    return Reserve(id="", refs=(), names=(), title=name, points=points, rule=rule, hosts=line)
