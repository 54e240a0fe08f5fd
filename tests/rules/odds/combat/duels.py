"""One unit against another, on data that is laid out as each game's own is."""

from rules.catalogue.army_rules import TermsRule
from rules.catalogue.attack_rule import AttackRule
from rules.catalogue.packs import pack_files
from rules.odds.combat.question import exact_damage
from tests.rules.xml_games import band, between, category, entry, game, has, model, profile, unit

TENTH, ELEVENTH = "Warhammer 40,000 10th Edition", "Warhammer 40,000 11th Edition"
SIGMAR = "Age of Sigmar 4.0"
KEYWORDS = ("Character", "Vehicle", "Infantry", "CHAMPION", "WARD (6+)")


def rules_of(system):
    pack = next(file.pack for file in pack_files() if system in file.systems)
    return tuple(rule for rule in pack.rules if isinstance(rule, AttackRule | TermsRule))


def weapon(name="Gun", A=1, hit="3+", S=4, AP=0, D=1, keywords="-", reach='24"'):
    stats = {"Range": reach, "A": A, "BS": hit, "S": S, "AP": AP, "D": D, "Keywords": keywords}
    return profile(name, kind="Weapons", **stats)


def sigmar_weapon(name="Axe", Atk=1, Hit="3+", Wnd="3+", Rnd="-", Dmg=1, Ability="-"):
    stats = {"Atk": Atk, "Hit": Hit, "Wnd": Wnd, "Rnd": Rnd, "Dmg": Dmg, "Ability": Ability}
    return profile(name, kind="Melee Weapon", **stats)


def ability(name, text):
    return profile(name, kind="Abilities", Description=text)


def models(name, count, *contents, **stats):
    parts = [
        entry(f"{name}'s {n}", each, *between(1, 1))
        if "Weapon" in each.attributes.get("typeName", "")
        else each
        for n, each in enumerate(contents)
    ]
    stats = stats or {"T": 4, "SV": "3+", "W": 1}
    return model(name, profile(f"{name} ", **stats), *between(count, count), *parts)


def leader(name, *contents, **stats):
    return models(name, 1, has("Character"), *contents, **stats)


def armies(system, attackers, targets):
    """A list with the units Us and Them."""
    units = unit("Us", *attackers), unit("Them", *targets)
    return band(game(*units, *map(category, KEYWORDS), rules=rules_of(system)), "Us", "Them")


def duel(system, attackers, targets, *switches, melee=False, weapons=()):
    report = armies(system, attackers, targets)
    return exact_damage(report, "Us", report, "Them", melee, weapons, switches)
