format: 1
slug: chaos
name: Chaos Space Marines
edition: Warhammer 40,000, 3rd edition (1999)
description: Traitor legions whose daemons arrive by summoning and possession. A core selection of the army.
source: Figures from the community data ksnyder1986/Warhammer-40k-3rd-Edition
usual_limit: 1500

system:
  profile_types:
    - {name: Unit, stats: [WS, BS, S, T, W, I, A, Ld, Sv]}
    - {name: Vehicle, stats: [Front, Side, Rear, BS]}
    - {name: Transport, stats: [Front, Side, Rear, BS, Capacity]}
    - {name: Walker, stats: [WS, BS, S, Front, Side, Rear, I, A]}
    - {name: Weapon, stats: [Range, S, AP, Type]}

  traits:
    - HQ
    - Troops
    - Elites
    - Fast Attack
    - Heavy Support
    - Leader
    - Host
    - Psyker
    - name: Invulnerable Save
      text: May be taken in place of an armour save, and no weapon denies it.
    - name: Summoned
      text: >-
        Waits in reserve, whatever the mission, and rolls to arrive from turn 2. To place it, put
        the 5" blast marker against any Chaos model and roll for scatter: a Hit (one time in three)
        leaves it there, and an arrow moves it 2D6". Stand the pack anywhere on the marker. It may
        assault straight away.
    - name: Greater Daemon
      text: >-
        Is not summoned, and no trigger helps it. It comes into play by possessing one of your
        characters, who is removed as a casualty.
    - name: Khorne
      text: +1 to its summoning roll if Chaos troops begin the assault phase within 6" of an enemy.
    - name: Nurgle
      text: +1 to its summoning roll if this turn's shooting slew an enemy model or wrecked an enemy vehicle.
    - name: Slaanesh
      text: +1 to its summoning roll in a turn when an enemy unit has failed a Morale check.
    - name: Tzeentch
      text: +1 to its summoning roll in a turn when a psychic power has been used.

  detachments:
    - name: Standard Chart
      slots: [{HQ: 1-2}, {Troops: 2-6}, {Elites: 0-3}, {Fast Attack: 0-3}, {Heavy Support: 0-3}]

rules:
  - kind: leader
    name: Leader
    text: One Chaos Lord or one Daemon Prince must lead the army.
    trait: Leader
    title: Chaos Lord or Daemon Prince
    readings:
      - A second Lord, or a second Prince, conflicts just as a Lord and a Prince do.

  - kind: reserve
    name: Summoning
    noun: daemons
    text: >-
      Packs, beasts and cavalry of daemons wait in reserve, while a Daemon Prince deploys as
      normal. At the start of your assault phase, roll a D6 for each waiting unit. It has to come
      in on 4+ in turn 2, 3+ in turn 3 and 2+ after that. Add 1 if its god's trigger has happened
      this turn.
    trait: Summoned
    first_turn: 2
    rolls: [4, 3, 2]
    phase: Start of the assault phase
    unverified: The rolls needed come from community data.
    triggers:
      - {name: Khorne, trait: Khorne, text: Chaos troops begin the assault phase within 6" of an enemy}
      - {name: Nurgle, trait: Nurgle, text: Shooting slew an enemy model or wrecked an enemy vehicle}
      - {name: Slaanesh, trait: Slaanesh, text: The enemy has failed a Morale check}
      - {name: Tzeentch, trait: Tzeentch, text: Someone has used a psychic power}
    readings:
      - A roll of 1 can succeed, so a trigger makes a 2+ certain.
      - Nurglings are summoned like any other pack, although the community data does not summon them.

  - kind: possession
    name: Possession
    noun: daemons
    text: >-
      From turn 2, at the start of your assault phase, either before or after summoning, roll a D6
      for one character after another, Daemons excepted, in any order you like. The first to roll
      a 6 is slain, and the Greater Daemon stands where he stood. If none does, roll again next
      turn.
    trait: Greater Daemon
    host: Host
    first_turn: 2
    roll: 6
    phase: Start of the assault phase
    readings:
      - The Lord, Sorcerers and squad champions can be possessed. Losing one costs his own price and his wargear.
      - Several Greater Daemons take turns in list order, and each rolls only for the characters still left.
      - Characters roll from the cheapest up, and in list order at equal prices, since that risks the fewest points.

  - kind: placement
    name: Placement
    text: >-
      Put the 5" blast marker against any Chaos model and roll for scatter. A Hit, which is two
      faces of the six, leaves it there. An arrow moves it 2D6" that way. Stand the pack anywhere
      on the marker. It may assault straight away.
    trait: Summoned
    marker: 5
    hit_faces: 2
    dice: 2
    measure: '"'
    readings:
      - Drift is measured from the marker's centre, and every direction is as likely as any other.

  - kind: attacks
    name: Attacks
    text: >-
      Shots hit on 7 less the BS. In combat, hit on 3+ with the higher WS, on 5+ against more than
      double, and else on 4+. An AP at or under the save denies it, as does a power weapon, and
      double the Toughness slays outright. Vehicle armour, templates and blasts are not covered.
    unverified: From general knowledge of the rules.
    readings:
      - Each model on foot fires one weapon. A charge adds one attack, and a second hand weapon adds none.
    range_stat: Range
    strength_stat: S
    piercing_stat: AP
    keywords_stat: Type
    toughness_stat: T
    save_stat: Sv
    health_stat: W
    invulnerable_stat: Inv
    shooting_skill_stat: BS
    fighting_skill_stat: WS
    fighting_attacks_stat: A
    wounding: difference
    max_deficit: 3
    piercing: denies
    max_modifier: 0
    criticals: false
    slays_outright: true
    charge_attacks: 1
    guns: one
    keywords:
      - {name: "Assault {X}", effect: attacks}
      - {name: "Heavy {X}", effect: attacks}
      - {name: "Rapid Fire", effect: attacks-at-half-range}
      - {name: "Pistol", effect: none}
      - {name: "Blast", effect: not-covered}
      - {name: "Template", effect: not-covered}
    gear:
      - {name: "Power Weapon", effect: no-armour}
      - {name: "Lightning Claw", effect: no-armour}
      - {name: "Pair of Lightning Claws", effect: no-armour}
      - {name: "Daemon Weapon", effect: no-armour}
      - {name: "Terminators", effect: no-armour}
      - {name: "Power Fist", effect: no-armour}
      - {name: "Chainfist", effect: no-armour}
      - {name: "Power Fist", effect: double-strength}
      - {name: "Chainfist", effect: double-strength}
    targets:
      - {name: Light infantry, models: 10, wounds: 1, toughness: 3, save: 5+, skill: 3, points: 60}
      - {name: Armoured infantry, models: 10, wounds: 1, toughness: 4, save: 3+, skill: 4, points: 150}
      - {name: Elite infantry, models: 5, wounds: 1, toughness: 4, save: 2+, invulnerable: 5+, skill: 4, points: 200}
      - {name: Monster, models: 1, wounds: 4, toughness: 6, save: 3+, skill: 5, points: 150}
    weapons:
      - {name: Rifle, hit: 3, strength: 4, piercing: 5}
      - {name: Plasma, hit: 3, strength: 7, piercing: 2}
