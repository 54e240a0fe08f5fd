# What most games call things. These hold wherever a game's own terms say nothing.
- kind: terms
  id: common-terms
  name: Common terms
  wound_stats: [W, Wounds, HP, Health, Health Points, Hull Points]
  weapon_stats: [Range, Rng, AP, Rend]
  vehicle_stats: [Front, Front Armor]
  model_stats: [Speed, Move, Adv, Att, Height]
  text_stats: [Description, Effect]
  saves:
    - {name: Inv, means: Invulnerable Save}
    - {name: FNP, means: Feel No Pain}
    - {name: Ward, means: Ward}
  faction_prefixes: ["Faction:"]
  characters: [Character, Characters, Hero, HQ]
  vehicles: [Vehicle, Tank]
  transports: [transport, capacity, carry, carries, embark, passenger, howdah]
  commanders: [Warlord]
  enhancements: [Enhancement]
  army_settings: [Detachment]
  setting_slots: [Configuration, Army Composition]
  switches: [Show/Hide Options]
  rounds: [Turn]
  scores: [Score]
  retired: [Legends]

- kind: text
  id: common-text
  name: Common words in lists
  headings: [Allied Units, Allies, Battleline, Characters, Configuration, Dedicated Transports, Other Datasheets, Units]
  remarks: [Drops, Models, Number of units, Units, Wounds]
  labels: [Enhancement, Equipment, Option, Upgrade, Wargear]
  conjunctions: [and, with]
