name: Space Marines

detachments:
  - name: Tactical
    points: 275
    squads: {name: Tactical Squad, count: 6, traits: {Infantry: 1}}
    slots: &upgrades [{Command: 0-1}, Upgrades]

  - name: Assault
    points: 175
    squads: {name: Assault Squad, count: 4, traits: {Infantry: 1}}
    slots: *upgrades

  - name: Devastator
    points: 250
    squads: {name: Devastator Squad, count: 4, traits: {Infantry: 1}}
    slots: *upgrades

  - name: Scout
    points: 150
    squads: {name: Scout Squad, count: 4, traits: {Infantry: 1}}
    slots: *upgrades

  - name: Terminator
    points: 350
    squads: {name: Terminator Squad, count: 4, traits: {Infantry: 2}}
    slots: *upgrades

  - name: Bike
    points: 150
    squads: {name: Bike Squad, count: 5, traits: {Infantry: 1}}
    slots: *upgrades

  - name: Land Speeder
    points: 200
    squads: {name: Land Speeder, count: 5, traits: {Vehicle: 1}}
    slots: *upgrades

  - name: Predator
    points: 250
    squads: {name: Predator, count: 4, traits: {Vehicle: 1}}
    slots: *upgrades

  - name: Vindicator
    points: 200
    squads: {name: Vindicator, count: 4, traits: {Vehicle: 1}}
    slots: *upgrades

  - name: Whirlwind
    points: 275
    squads: {name: Whirlwind, count: 4, traits: {Vehicle: 1}}
    slots: *upgrades

  - name: Land Raider
    points: 325
    squads: {name: Land Raider, count: 4, traits: {Vehicle: 1.5}}
    slots: *upgrades

  - name: Thunderhawk
    points: 200
    traits: [Flyer, {Infantry Capacity: 8}]
    squads: Thunderhawk

  - name: Landing Craft
    points: 350
    traits: [Flyer, {Infantry Capacity: 12}, {Vehicle Capacity: 6}]
    squads: Landing Craft
