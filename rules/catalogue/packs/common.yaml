# What most games call things. These hold wherever a game's own terms say nothing.
kind: terms
id: common
name: Common terms
wound_stats: [W, Wounds, HP, Health, Health Points, Hull Points]
weapon_stats: [Range, Rng, AP, Rend]
vehicle_stats: [Front]
characters: [Character, Characters, Hero, HQ]
vehicles: [Vehicle, Tank]
transports: [transport, capacity, carry, carries, embark, passenger, howdah]
commanders: [Warlord]
enhancements: [Enhancement]
army_settings: [Detachment]
headings:
  - Allied Units
  - Battleline
  - Character
  - Characters
  - Configuration
  - Dedicated Transport
  - Dedicated Transports
  - Other Datasheets
  - Regiments of Renown
