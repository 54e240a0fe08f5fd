name: Cursed Founding
unverified: &points No source was found for the points of this list.

traits:
  - name: Apparitions
    text: As allies, they teleport in rather than entering from a table edge.
  - Berserkers
  - Ossific Blades
  - Aura of Doom
  - Immolation
  - Augmented Skeleton

# The Chapter Traits. They are free, and optional in a Cursed Founding army.
detachment_traits: [Apparitions, Berserkers, Ossific Blades, Aura of Doom, Immolation, Augmented Skeleton]

info:
  - rule: Vanishing
    text: >-
      For allies only. As the Space Marine turn begins, roll a D6 for every allied squad and
      vehicle on the table. One that rolls a 1 goes 4D6 cm toward the closest edge, and if a model
      crosses it the detachment is gone. This does not count as withdrawing, so it may stop within
      15 cm of the enemy unharmed, need not rally, and can still take its action.

detachments:
  - name: Tactical
    points: 275
    squads: {name: Tactical Squad, count: 6, traits: {Infantry: 1}}
    slots: &upgrades [{Command: 0-1}, Upgrades]
    unverified: *points

  - name: Assault
    points: 175
    squads: {name: Assault Squad, count: 4, traits: {Infantry: 1}}
    slots: *upgrades
    unverified: *points

  - name: Devastator
    points: 250
    squads: {name: Devastator Squad, count: 4, traits: {Infantry: 1}}
    slots: *upgrades
    unverified: *points

  - name: Scout
    points: 150
    squads: {name: Scout Squad, count: 4, traits: {Infantry: 1}}
    slots: *upgrades
    unverified: *points

  - name: Terminator
    points: 350
    squads: {name: Terminator Squad, count: 4, traits: {Infantry: 2}}
    slots: *upgrades
    unverified: *points

  - name: Bike
    points: 150
    squads: {name: Bike Squad, count: 5, traits: {Infantry: 1}}
    slots: *upgrades
    unverified: *points

  - name: Land Speeder
    points: 200
    squads: {name: Land Speeder, count: 5, traits: {Vehicle: 1}}
    slots: *upgrades
    unverified: *points

  - name: Predator
    points: 250
    squads: {name: Predator, count: 4, traits: {Vehicle: 1}}
    slots: *upgrades
    unverified: *points

  - name: Vindicator
    points: 200
    squads: {name: Vindicator, count: 4, traits: {Vehicle: 1}}
    slots: *upgrades
    unverified: *points

  - name: Whirlwind
    points: 275
    squads: {name: Whirlwind, count: 4, traits: {Vehicle: 1}}
    slots: *upgrades
    unverified: *points

  - name: Land Raider
    points: 325
    squads: {name: Land Raider, count: 4, traits: {Vehicle: 1.5}}
    slots: *upgrades
    unverified: *points

  - name: Cursed Knights
    points: 350
    traits: Never Allied
    squads: {name: Cursed Knight Squad, count: 4, traits: {Infantry: 1}}
    slots: *upgrades
    unverified: *points

  - name: Abominations
    points: 225
    traits: Never Allied
    squads: {name: Abomination Squad, count: 4, traits: {Infantry: 1}}
    slots: *upgrades
    unverified: *points

  - name: Thunderhawk
    points: 200
    traits: [Flyer, {Infantry Capacity: 8}]
    squads: Thunderhawk
    unverified: *points

  - name: Landing Craft
    points: 350
    traits: [Flyer, {Infantry Capacity: 12}, {Vehicle Capacity: 6}]
    squads: Landing Craft
    unverified: *points
