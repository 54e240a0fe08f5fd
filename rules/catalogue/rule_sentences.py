"""An army rule or an arrival rule, summed up in a sentence."""

from collections.abc import Callable, Iterable

from rules.catalogue import army_rules as kinds
from rules.catalogue.attack_rule import AttackRule
from rules.numbers import pretty
from rules.words import counted, listing


def rule_sentence(rule: kinds.AnyRule, name_of: Callable[[str], str]) -> str:
    """`name_of` gives the name for a trait's or an entry's id or a faction's key, or else ""."""
    words = _Words(name_of)
    clause = words.clause(rule)
    if rule.factions:
        return f"{clause}. Only in lists of {words.factions(rule.factions)}."
    return f"{clause}."


def _roll(needed: int) -> str:
    return "6" if needed == 6 else f"{needed}+"


class _Words:
    def __init__(self, name_of: Callable[[str], str]) -> None:
        self._name_of = name_of

    def name(self, some_id: str) -> str:
        return self._name_of(some_id) or "something that does not exist"

    def names(self, ids: Iterable[str], conjunction: str = "and") -> str:
        return listing(map(self.name, ids), conjunction)

    def factions(self, keys: Iterable[str], conjunction: str = "or") -> str:
        return listing((self._name_of(key) or key for key in keys), conjunction, most=4)

    def who(self, trait: str, allies: tuple[str, ...] = ()) -> str:
        parts = [f"units with {self.name(trait)}"] if trait else []
        parts += [f"allies from {self.factions(allies)}"] if allies else []
        subject = " and ".join(parts) or "no units"
        return subject[0].upper() + subject[1:]

    def clause(self, rule: kinds.AnyRule) -> str:
        match rule:
            case kinds.LeaderRule():
                span = (
                    f"exactly {rule.min}" if rule.min == rule.max else f"{rule.min} to {rule.max}"
                )
                units = "unit" if rule.min == rule.max == 1 else "units"
                return f"The army needs {span} {units} with {self.name(rule.trait)}"
            case AttackRule():
                return f"Damage is worked out, with {len(rule.keywords)} weapon keywords"
            case kinds.AllyRule():
                base = "points limit" if rule.base == "limit" else "points spent"
                share = f", for at most {rule.share} of the {base}" if rule.share else ""
                allies, hosts = self.factions(rule.allies, "and"), self.factions(rule.hosts)
                return f"{allies} may join a list of {hosts}{share}"
            case kinds.TransportRule():
                holds = listing(hold.name for hold in rule.holds) or "nothing"
                return f"{self.who(rule.carrier)} have room for {holds}"
            case kinds.JoiningRule():
                return (
                    f"{self.who(rule.character)} may join another unit, those with "
                    f"{self.name(rule.attached)} must, and those with {self.name(rule.solitary)} "
                    "cannot"
                )
            case kinds.LeadingRule():
                abilities = listing((f"“{name}”" for name in rule.abilities), "or")
                return f"A unit may join those that are named in its {abilities} ability"
            case kinds.CapacityRule():
                return f"Transports carry what follows the words “{rule.opening}”"
            case kinds.BattleSizeRule():
                limits = listing((pretty(size.points) for size in rule.sizes), "or")
                return f"{rule.setting} sets the limit to {limits}"
            case kinds.CapRule():
                marked = (f"{keyword} units" for keyword in rule.keywords)
                which = listing((*rule.units, *marked), "or", most=100)
                but = f", except for {listing(rule.unless)} units" if rule.unless else ""
                if rule.max:
                    return f"At most {rule.max} of {which or 'any one unit'}{but}"
                return f"No {which or 'units'}{but}"
            case kinds.OptionalRule():
                return f"{listing(rule.settings) or 'Nothing'} may be left empty"
            case kinds.TextRule():
                return "Says how the game's players write their lists"
            case kinds.TermsRule():
                return "Says what the game calls its columns, keywords and options"
            case kinds.WeaponsRule():
                traits = self.names(rule.traits, "or")
                return f"Whatever has {traits} always has {self.name(rule.option)}"
            case kinds.ReserveRule():
                rolls = ", then ".join(map(_roll, rule.rolls))
                events = listing(trigger.name for trigger in rule.triggers)
                return (
                    f"{self.who(rule.trait, rule.allies)} arrive from turn {rule.first_turn} "
                    f"on {rolls}{f', with triggers for {events}' if events else ''}"
                )
            case kinds.PossessionRule():
                return (
                    f"{self.who(rule.trait)} replace the first model with {self.name(rule.host)} "
                    f"that rolls {_roll(rule.roll)}, from turn {rule.first_turn}"
                )
            case kinds.PlacementRule():
                return (
                    f"{self.who(rule.trait)} arrive on a {rule.marker}{rule.measure} marker, which "
                    f"drifts {rule.dice}D6{rule.measure} on {6 - rule.hit_faces} rolls in 6"
                )
            case kinds.EntryRule():
                teleport = f", or teleport with {self.name(rule.teleport)}" if rule.teleport else ""
                return f"{self.who(rule.trait, rule.allies)} enter by a table edge{teleport}"
            case kinds.VanishingRule():
                return (
                    f"{self.who(rule.trait, rule.allies)} move {rule.dice}D6{rule.measure} toward "
                    f"the edge on a roll of {rule.roll}{' or less' if rule.roll > 1 else ''}, and "
                    "vanish if they cross it"
                )
            case kinds.TagRule():
                named = listing((*rule.units, *rule.options), most=4) or "nothing"
                return f"Gives {self.names(rule.traits)} to {named}"
            case kinds.RestrictionRule():
                number = counted(len(rule.whole_unit) + len(rule.each_model), "restriction")
                return f"{self.who(rule.trait)} have {number} on their card"
            case kinds.ShootingRule():
                return (
                    f"Weapons hit by {rule.aim_stat}, wound by {rule.strength_stat} against "
                    f"{rule.resilience_stat}, and are saved by {rule.armour_stat}"
                )
