name: Vermin Swarm

units:
  # Characters
  - name: Ruinous Dictator
    slot: Characters
    points: 500
    per_army: 1
    traits: [General, Solitary, Callous]
    options:
      - group: Mortal Origin
        max: 1
        each: &older
          max: 1
          unverified: &old This option and its price come from older community data.
        options:
          - Pontifex Maximus
          - {name: Supreme Augur, points: 30}
          - {name: Lord of the Legions, points: 70}
      - group: Patron Deity
        max: 1
        each: *older
        options:
          - Girded by Acratos
          - {name: Fortified by Udius, points: 20}
          - {name: Enlightened by Favana, points: 40}
      - group: Melee Weapon
        max: 1
        not_with: Enlightened by Favana
        each: &melee {<<: *older, traits: Close Combat Weapon}
        options:
          - {name: Great Weapon, points: 30}
          - {name: Halberd, points: 30}
          - {name: Paired Weapons, points: 30}

  - name: Vermin Senator
    slot: Characters
    points: 90
    traits: Callous
    options:
      - group: Rank
        max: 1
        options:
          - {name: Captain and Attached, traits: Attached}
          - {name: General, points: 30, traits: General}
      - {name: Senatorial Litter, points: 30, max: 1, traits: Mount}
      - {use: Special Equipment, max_points: 200}

  - name: House Prefect
    slot: Characters
    points: 60
    traits: Callous
    options:
      - group: Rank
        max: 1
        options:
          - {name: Captain and Attached, traits: Attached}
          - {name: General, points: 25, traits: General}
      - {name: Praetorian Brute, points: 55, max: 1, traits: Mount}
      - name: Solitary
        max: 1
        traits: Solitary
        unverified: Characters of other armies have this option. No source gives it to this one.
      - group: Clan
        max: 1
        each: {<<: *older, per_army: 2}
        options:
          - Fetthis Fleshmaster
          - {name: Rakachit Technocrat, points: 30}
          - {name: Skorchit Alchemist, points: 30}
          - {name: Stygian Overseer, points: 40}
      - group: Ranged Weapon
        max: 1
        each: *older
        options:
          - {name: Jezail, points: 10, only_with: Rakachit Technocrat}
          - {name: Rotary Gun, points: 10, only_with: Rakachit Technocrat}
          - {name: Deepfire Thrower, points: 25, only_with: Skorchit Alchemist}
          - {name: Canister Launcher, points: 45, only_with: Skorchit Alchemist}
      - {<<: *older, name: Shield, points: 15}
      - {use: Special Equipment, max_points: 100}

  - name: Bloodfur Legate
    slot: Characters
    points: 150
    traits: Callous
    options:
      - group: Rank
        max: 1
        options:
          - {name: General, traits: General}
          - {name: Battle Standard Bearer, points: 50, traits: Battle Standard Bearer}
      - group: Mount
        max: 1
        options:
          - {name: Praetorian Brute, points: 55, traits: Mount}
          - {name: Triumphal Platform, points: 260, traits: [Mount, Construct, Attached]}
      - group: Melee Weapon
        max: 1
        each: *melee
        options:
          - Paired Weapons
          - {name: Spear, points: 5}
          - {name: Halberd, points: 10}
      - {<<: *older, name: Pistol, points: 5}
      - {<<: *older, name: Shield, points: 5}
      - use: Special Equipment
        max_points: 150
        options:
          - {use: Banner Enchantment, only_with: Battle Standard Bearer}

  - name: Swarm Priest
    slot: Characters
    points: 200
    traits: Callous
    options:
      - {name: General, max: 1, traits: General}
      - {name: Wizard Master, points: 150, max: 1}
      - {name: Sacred Platform, points: 220, max: 1, traits: [Mount, Construct, Attached]}
      - group: Church
        max: 1
        each: *older
        options:
          - Caelysian Pantheon
          - {name: Cult of Errahman, points: 5}
      - group: Path of Magic
        max: 1
        each: *older
        options:
          - {name: Occultism, not_with: Cult of Errahman}
          - Thaumaturgy
          - {name: Witchcraft, not_with: Caelysian Pantheon}
      - {<<: *older, name: Shield, points: 15}
      - {use: Special Equipment, max_points: 100}

  - name: Duskblade Assassin
    slot: Characters
    points: 125
    traits: [Attached, Callous]

  # Core
  - name: Vermin Legionaries
    slot: Core
    points: -5
    size: 25-60
    models: {name: Vermin Legionary, points: 7}
    options:
      - use: Musician
      - use: Standard Bearer
      - {<<: *melee, name: Spear}
      - &banner {use: Banner Enchantment, only_with: Standard Bearer}

  - name: Blackfur Veterans
    slot: Core
    size: 20-40
    models: {name: Blackfur Veteran, points: 10}
    options: [{use: Musician}, {use: Standard Bearer}, *banner]

  - name: Plague Cultists
    slot: Core
    points: -25
    size: 20-40
    models: {name: Plague Cultist, points: 12}
    options: [{use: Musician}, {use: Standard Bearer}, *banner]

  - name: Vermin Slaves
    slot: Core
    points: 70
    size: 30-60
    models: {name: Vermin Slave, points: 3}
    options:
      - use: Musician
      - {<<: *older, name: Tunnel Digger, points: 20}

  - name: Vermin Slingers
    slot: Core
    points: 50
    traits: Callous
    size: 20-30
    models: {name: Vermin Slinger, points: 5}
    options: [{use: Musician}, {use: Standard Bearer}]

  # Special
  - name: Vermin Artillery
    slot: Special
    points: 180
    per_army: 3
    traits: [Solitary, Emplacement, Callous, Tracking Telescope, {Maniacal Enthusiasm: to hit}]
    stats: {Defence: {Health: 5, Resilience: 4, Armour: 0}}
    options:
      - group: Artillery Weapon
        min: 1
        max: 1
        default: Skorchit Ordnance
        each: {traits: Artillery}
        options:
          - name: Skorchit Ordnance
            stats:
              Ranged Weapon: {Aim: 5+, Range: 48", Shots: 1, Strength: 4, AP: 1, Area: 3x3}
          - name: Rakachit Mauss Rifle
            points: 35
            text: One of its hits uses the Direct Hit figures.
            stats:
              Ranged Weapon: {Aim: 5+, Range: 48", Shots: 1, Strength: 5, AP: 2, Area: 1x3}
              Direct Hit: {Strength: 10, AP: 4, Wounds: D3+1}

  - name: Vermin Brutes
    slot: Special
    points: -90
    size: 6-12
    models: {name: Vermin Brute, points: 55}

  - name: Giant Rats
    slot: Special
    points: 50
    traits: [Beast, Solitary]
    size: 10-30
    models: {name: Giant Rat, points: 4}

  - name: Rat Swarm
    slot: Special
    points: 90
    traits: [Beast, Solitary, {Hard Target: 1}]
    size: 3-6
    models: {name: Swarm Base, points: 20}

  - name: Shadowfur Stalkers
    slot: Special
    points: 80
    traits: [Callous, {Hard Target: 1}]
    size: 10-15
    models: {name: Shadowfur Stalker, points: 7}
    options:
      - group: Ranged Weapon
        min: 1
        max: 1
        default: Throwing Weapons
        each: *older
        options: [Throwing Weapons, Pistol]
      - {use: Musician, points: 15, unverified: *old}

  - name: Ignifier Grenadiers
    slot: Special
    points: 80
    traits: [Callous, {Hard Target: 1}]
    size: 5-10
    models: {name: Ignifier Grenadier, points: 10}

  - name: Legionary Drill Team
    slot: Special
    points: 80
    per_army: 2
    traits: [Construct, Attached]

  - name: Doomspark Device
    slot: Special
    points: 230
    traits: [Construct, Solitary, Callous]

  # Bread and Games
  - name: Arena Beast
    slot: Bread and Games
    points: 280
    traits: [Beast, Solitary, Callous]
    options:
      - {name: Halberd, min: 1, max: 1, traits: Close Combat Weapon}
      - {<<: *older, name: Underworld Beast, points: 15}

  - name: Dreadmill Chariots
    slot: Bread and Games
    points: 20
    per_army: 2
    traits: [Construct, Solitary, Callous]
    size: 1-3
    models: {name: Dreadmill Chariot, points: 80}

  - name: Stygian Earthbreaker
    slot: Bread and Games
    points: 260
    per_army: 2
    traits: [Construct, Solitary]

shared:
  - {name: Musician, points: 10, max: 1}
  - {name: Standard Bearer, points: 10, max: 1}

  - group: Banner Enchantment
    max: 1
    each: {<<: *older, per_army: 2}
    options:
      - {name: Aether Icon, points: 10}
      - {name: Banner of Discipline, points: 20, per_army: 3}
      - {name: Bell of the Deep Roads, points: 20}
      - {name: Flaming Standard, points: 20}
      - {name: Distortion Emblem, points: 25, per_army: 1}
      - {name: Sheltering Standard, points: 30}
      - {name: Stalker's Standard, points: 35}
      - {name: Banner of Speed, points: 45, per_army: 3}
      - {name: Sacred Aquila, points: 60, per_army: 1}

  - group: Special Equipment
    options:
      - group: Weapon Enchantment
        max: 1
        each: &unique {<<: *older, per_army: 1}
        options:
          - {name: Giant Slayer, points: 25}
          - {name: Eldritch Inscriptions, points: 30}
          - {name: Touch of Greatness, points: 30}
          - {name: King Slayer, points: 35}
          - {name: Vorpal Binding, points: 70}
      - group: Armour Enchantment
        max: 1
        each: *unique
        options:
          - {name: Basalt Infusion, points: 35}
          - {name: Warding of Unity, points: 40}
          - {name: Destiny's Call, points: 70}
          - {name: Death Cheater, points: 100}
      - group: Artefact
        max: 1
        each: *unique
        options:
          - {name: Tarina's Lyre, points: 10}
          - {name: Obsidian Rock, points: 20}
          - {name: Tome of the Ratking, points: 30}
          - {name: Darkstone Detonator, points: 45}
          - {name: Talisman of Shielding, points: 45}
          - {name: Crown of Hubris, points: 85}
      - group: Potion or Scroll
        max: 1
        each: *unique
        options:
          - {name: Potion of Swiftness, points: 20}
          - {name: Troll Tonic, points: 20}
          - {name: Favanite Powder, points: 25}
          - {name: Scroll of Power, points: 35}
          - {name: Dragon's Brew, points: 40}
          - {name: Binding Scroll, points: 55, per_army: 2}
