"""What the admin says about each kind of rule, and about each of its fields."""

from typing import NamedTuple

from armybuilder.editor.admin.army_rules import attacks


class Kind(NamedTuple):
    family: str
    title: str
    purpose: str
    # Under each heading, the label and the help of each field of the record.
    groups: dict[str, dict[str, tuple[str, str]]]


_LIST, _ARRIVAL, _OTHER = "What a list may hold", "How units arrive", "Other"
_WHO = {
    "trait": ("Trait", "Units and detachments with this trait follow the rule."),
    "allies": ("Allied factions", "Their detachments follow it too, when taken as allies."),
}
_FIRST_TURN = ("First turn", "The turn of the first roll.")
_PHASE = ("Phase", "When the roll is made, in a few words.")
_NOUN = ("Called, in the plural", "What the battle plan calls them, such as daemons.")
_MEASURE = ("Unit of distance", 'Such as " or cm.')
_PENALTY = "Taken off the roll to hit."
_BONUS = "Added to the roll to hit."

COMMON = {
    "factions": ("Only in lists of", "With no faction ticked, the rule holds for all."),
    "readings": ("Readings", "Your choices where the rules are unclear, one to a line."),
}
KINDS = {
    "leader": Kind(
        _LIST,
        "Leader",
        "The army needs a general, or some other number of units with a trait.",
        {
            "Who leads": {
                "trait": ("Leader trait", "A unit leads if it or one of its options has this."),
                "title": ("Leader's title", "What messages call a leader, such as General."),
                "min": ("Fewest leaders", "With fewer, the list is illegal."),
                "max": ("Most leaders", "With more, the list is illegal."),
                "stand_in": ("Stand-in trait", "Counts toward the fewest, but not the most."),
            }
        },
    ),
    "allies": Kind(
        _LIST,
        "Allies",
        "Other factions may join a list, up to a share of its points. All the rest are kept out.",
        {
            "Who may join whom": {
                "hosts": ("Host factions", "Lists of these factions may take allies."),
                "allies": ("Allied factions", "Their detachments may be taken as allies."),
                "host_title": ("Title of a host", "For messages, such as a Space Marine Chapter."),
            },
            "How many": {
                "share": ("Largest share", "The most that allies may cost, as in 1/3 or 25%."),
                "base": ("Share of", "A list with no agreed limit uses the points spent."),
            },
            "Further demands": {
                "barred": ("Barred trait", "What has this trait cannot be an ally."),
                "trait_title": (
                    "Title of their common trait",
                    "Such as Curse. If set, all allies need one and the same detachment trait.",
                ),
            },
        },
    ),
    "transport": Kind(
        _LIST,
        "Transports",
        "Some units carry others, within the room that they have.",
        {
            "Who carries what": {
                "carrier": ("Transport trait", "What has it carries its own faction's units."),
                "holds": (
                    "Holds",
                    "One for each kind of room. The value of a trait on a unit, as in "
                    "Capacity (8), is the room given or taken. With no value it is 1.",
                ),
            }
        },
    ),
    "joining": Kind(
        _LIST,
        "Joining units",
        "Characters and attached models join units that have none of three traits.",
        {
            "The three traits": {
                "character": ("Character trait", "What has it may join a unit."),
                "solitary": ("Solitary trait", "What has it neither joins nor is joined."),
                "attached": ("Attached trait", "What has it must join a unit."),
            }
        },
    ),
    "leading": Kind(
        _LIST,
        "Leaders, by their abilities",
        "A unit may join those that one of its abilities names.",
        {
            "Where it is written": {
                "abilities": (
                    "Abilities",
                    "Their names, one to a line. A unit takes one joiner with each.",
                )
            }
        },
    ),
    "capacity": Kind(
        _LIST,
        "Transports, by their abilities",
        "A transport says in a sentence how many models it carries, and which.",
        {"Where it is written": {"opening": ("Opening words", "What comes before the number.")}},
    ),
    "battle-size": Kind(
        _LIST,
        "Battle size",
        "An army setting and the points limit are one thing: setting either sets the other.",
        {
            "The setting": {
                "setting": ("Setting", "Its name, as a list shows it."),
                "sizes": ("Sizes", "The name of each of its options, and that option's limit."),
                "own_limit": ("Own limit", "An option where players type a limit."),
            }
        },
    ),
    "cap": Kind(
        _LIST,
        "Banned or capped units",
        "A list may have each of some units only so often, or not at all.",
        {
            "Which, and how often": {
                "max": ("At most", "Of each unit. 0 bans it."),
                "units": ("Units", "Their names, one to a line."),
                "keywords": ("Or keywords", "With neither, it is about every unit."),
                "unless": ("Except", "Units with one of these keywords."),
            }
        },
    ),
    "optional": Kind(
        _LIST,
        "Optional settings",
        "An army setting may be left empty. Once it has a choice, the data's limits hold.",
        {"Which": {"settings": ("Settings", "Their names, one to a line.")}},
    ),
    "weapons": Kind(
        _LIST,
        "An option that is always there",
        "Everything with a trait has a shared option, such as a hand weapon, and cannot drop it.",
        {
            "Who has what": {
                "traits": ("Traits", "Whatever has one of these has the option."),
                "option": ("Shared option", "Add it under Options first."),
                "melee": ("Close combat trait", "A weapon with it is fought with instead."),
            }
        },
    ),
    "reserve": Kind(
        _ARRIVAL,
        "Arrival from reserve",
        "Units roll a D6 each turn against an arrival table. Players see the odds.",
        {
            "Who starts in reserve": {"trait": _WHO["trait"], "noun": _NOUN} | _WHO,
            "When they arrive": {
                "first_turn": _FIRST_TURN,
                "phase": _PHASE,
                "rolls": ("Arrival table", "The last roll holds for all later turns."),
            },
            "What hastens them": {
                "triggers": (
                    "Triggers",
                    "Events that add a bonus to that turn's roll, for every unit with a trait.",
                )
            },
        },
    ),
    "possession": Kind(
        _ARRIVAL,
        "Possession",
        "A unit arrives in place of the first host model that rolls high enough.",
        {
            "Who replaces whom": {
                "trait": ("Trait", "Units with this trait arrive by possession."),
                "host": ("Host trait", "Each model with this trait rolls a D6 a turn."),
                "noun": _NOUN,
            },
            "When": {
                "first_turn": _FIRST_TURN,
                "roll": ("Roll needed", "A host that rolls this or more is replaced."),
                "phase": _PHASE,
            },
        },
    ),
    "placement": Kind(
        _ARRIVAL,
        "Placement on a marker that scatters",
        "Units arrive on a round marker, which may drift in a random direction.",
        {
            "The marker": {
                "trait": ("Trait", "Units with this trait arrive on the marker."),
                "marker": ("Diameter", "Of the marker."),
                "measure": _MEASURE,
                "hit_faces": ("Faces that hit", "On so many faces of a D6 the marker stays."),
                "dice": ("Dice of drift", "On the others it drifts by the sum of so many D6."),
            }
        },
    ),
    "entry": Kind(
        _ARRIVAL,
        "Entry by a table edge or by teleport",
        "Says where reserves come on: by their own edge, a random one, or by teleport.",
        {
            "Who enters": _WHO,
            "Where": {
                "edges": ("Table edges", "How many a random edge is chosen from."),
                "teleport": ("Teleport trait", "What has this trait teleports in instead."),
            },
        },
    ),
    "vanishing": Kind(
        _ARRIVAL,
        "Vanishing from the table",
        "Models may be drawn toward the edge each turn, and are removed if one crosses it.",
        {
            "Who checks": _WHO
            | {"character": ("Character trait", "An upgrade with it makes no roll of its own.")},
            "The check": {
                "roll": ("Moves on", "A model that rolls this or less on a D6 moves."),
                "dice": ("Dice of movement", "It moves by the sum of so many D6."),
                "measure": _MEASURE,
                "delay": ("Turns before the first check", "Counted from its arrival."),
                "phase": _PHASE,
            },
        },
    ),
    "tag": Kind(
        _OTHER,
        "Give traits to units by name",
        "Ties your rules to imported data without editing its units.",
        {
            "Who gets what": {
                "traits": ("Traits", "Each unit and option named below gets all of these."),
                "units": ("Units", "Their names, one to a line."),
                "options": ("Options", "Their names, one to a line."),
            }
        },
    ),
    "attacks": Kind(_OTHER, "Attacks", "How damage is worked out.", attacks.GROUPS),
    "terms": Kind(
        _OTHER,
        "What the game calls things",
        "Names, one to a line. Where a field is empty, those that most games use are tried.",
        {
            "Columns of stat lines": {
                "wound_stats": ("Wounds", "The play view counts these down."),
                "weapon_stats": ("Weapons", "A line with such a column is a weapon."),
                "vehicle_stats": ("Vehicles", "A line with such a column is a vehicle."),
                "model_stats": ("Models", "A line with such a column is a model's."),
                "text_stats": ("Abilities", "A profile with such a column is an ability."),
                "totals": ("Totals", "The status adds these up over all models."),
                "saves": ("Saves", "Given by a keyword or an ability, and shown as a column."),
            },
            "Keywords": {
                "characters": ("Characters", "Text for events lists these first."),
                "vehicles": ("Vehicles", "These join no unit, unless a rule says so."),
                "transports": ("Transports", "A word in the name of a keyword, rule or column."),
                "faction_prefixes": ("Factions", "How a faction's keyword begins."),
                "not_keywords": ("No keywords", "Categories that datasheets leave out."),
            },
            "Options and settings": {
                "commanders": ("Commander", "The option that marks who commands the army."),
                "enhancements": ("Enhancements", "A word in the names of their option groups."),
                "army_settings": ("Army rules", "The setting that chooses the army's own rules."),
                "setting_slots": ("Slots of settings", "What is in these is no unit."),
                "switches": ("Switches", "Settings that only change what is shown or allowed."),
                "size_options": ("Sizes", "Options that change a unit's size."),
            },
            "Messages": {
                "drops": ("Drops", "What the status calls the number of things to deploy."),
                "wordings": ("Plain words", "For keywords that only the data uses."),
                "app_words": ("Other apps", "The data's sentences with these words are left out."),
            },
            "Games and events": {
                "rounds": ("Round", "What the game calls one go of both players."),
                "scores": ("Scores", "What players score in each turn. Their sum decides a game."),
                "pools": ("Pools", "What they gain and spend, such as command points."),
                "retired": ("Retired units", "Keywords that an event can ban with one tick."),
            },
        },
    ),
    "text": Kind(
        _OTHER,
        "Lists as text",
        "The words that the game's players and apps write, one to a line.",
        {
            "Reading": {
                "other_names": ("Other names", "For a faction, a unit, a setting or an option."),
                "headings": ("Headings", "What stands over a group of units."),
                "remarks": ("Remarks", "How a line begins that needs no pick."),
                "labels": ("Labels", "What may stand before a colon and an option."),
                "basic_gear": (
                    "Basic wargear",
                    "Free gear that apps and the data count differently. Any number of it is read.",
                ),
                "alternatives": (
                    "Settings with alternatives",
                    "Apps list all that the army could choose for these. Only one is taken.",
                ),
                "conjunctions": ("Conjunctions", "Words between two names, besides “and”."),
            },
            "Attached units": {
                "attached_headings": ("Heading", "Over a unit and its leaders, with no number."),
                "role_labels": ("Label of a role", "What stands before each one's role."),
                "host_roles": ("Role of the host", "That of the unit which the others join."),
            },
            "Writing": {
                "styles": ("The game's own styles", "Export offers these first, in this order."),
                "unit_headings": (
                    "Headings over units",
                    "A unit is written under the first that fits. One with no keyword fits all.",
                ),
                "hired_headings": (
                    "Heading over hired detachments",
                    "For detachments with a price of their own. All are read, the first written.",
                ),
            },
        },
    ),
    "restriction": Kind(
        _OTHER,
        "What a trait forbids",
        "A unit's card lists what it cannot do. The list is not checked against it.",
        {
            "What the card says": {
                "trait": ("Trait", "The card of a unit with this trait has these sentences."),
                "whole_unit": ("When every model has it", "One sentence to a line."),
                "each_model": ("For any model that has it", "One sentence to a line."),
            }
        },
    ),
    "shooting": Kind(
        _OTHER,
        "Shooting",
        "Gives players the odds of a volley, from rolls to hit, to wound and to save.",
        {
            "What the game calls a weapon's stats": {
                "aim_stat": ("Aim", "The roll to hit."),
                "range_stat": ("Range", "How far it shoots."),
                "shots_stat": ("Shots", "How many times it shoots."),
                "strength_stat": ("Strength", "Set against resilience, to wound."),
                "piercing_stat": ("Armour piercing", "Taken off the armour."),
                "area_stat": ("Area", "Written as in 3x3."),
                "wounds_stat": ("Wounds", "Written as in 2, D6 or D3+1."),
                "direct_hit": ("Direct hit", "The type of profile that one hit of an area uses."),
                "measure": _MEASURE,
            },
            "What it calls a unit's stats": {
                "health_stat": ("Health", "The wounds that a model can take."),
                "resilience_stat": ("Resilience", "Set against strength."),
                "armour_stat": ("Armour", "Gives the first save."),
                "special_save_stat": ("Special save", "Gives the second save."),
            },
            "Penalties": {
                "long_range": ("At long range", _PENALTY),
                "moved": ("After moving", _PENALTY),
                "soft_cover": ("Soft cover", _PENALTY),
                "hard_cover": ("Hard cover", _PENALTY),
            },
            "Special shooters": {
                "stationary": ("Stationary trait", "What has it cannot both move and shoot."),
                "into_combat": ("Into combat trait", "What has it may shoot into combat."),
                "stray_roll": ("Hits a friend on", "In combat, on this roll or more."),
                "tracking": ("Tracking trait", "Has a bonus against a hard target at long range."),
                "tracking_bonus": ("Tracking bonus", _BONUS),
                "artillery": ("Artillery trait", "Ignores cover, and favours tall targets."),
                "tall_height": ("Tall from", "The least height of a tall target."),
                "tall_bonus": ("Bonus against tall targets", _BONUS),
            },
            "A risky boost": {
                "boost": ("Boost trait", "What has it may add to its rolls after seeing them."),
                "boost_value": ("Value of the trait", "It counts with this value, or with none."),
                "boost_bonus": ("Boost bonus", _BONUS),
                "astray_faces": ("Faces that go astray", "Of a D6. The shots go to a friend."),
                "backfire_faces": ("Faces that backfire", "Of that D6. The shooter is hit."),
                "backfire_hits": ("Backfire hits", "How many hits a backfire deals."),
                "backfire_strength": ("Backfire strength", "Of each of those hits."),
                "backfire_piercing": ("Backfire piercing", "Of each of those hits."),
            },
        },
    ),
}
