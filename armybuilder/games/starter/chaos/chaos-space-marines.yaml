name: Chaos Space Marines

units:
  # HQ
  - name: Chaos Lord
    slot: HQ
    traits: [Leader, Host]
    options:
      - group: Rank
        min: 1
        max: 1
        default: Exalted Champion
        options:
          - {name: Exalted Champion, points: 60, stats: {Unit: [5, 5, 4, 4, 3, 5, 3, 10, 3+]}}
          - {name: Mighty Champion, points: 45, stats: {Unit: [5, 5, 4, 4, 2, 5, 3, 10, 3+]}}
      - {name: Sorcerer Lord, points: 10, max: 1, traits: Psyker, not_with: Mark of Khorne}
      - use: Mark of Chaos
      - use: Weapons
      - use: Wargear

  - name: Daemon Prince
    slot: HQ
    points: 75
    traits: [Leader, Psyker, {Invulnerable Save: 5+}]
    stats: {Unit: [6, 3, 5, 4, 3, 5, 3, 10, '-']}
    options:
      - {use: Mark of Chaos, min: 1, default: Chaos Undivided}
      - group: Daemonic Gifts
        max: 3
        max_points: 100
        each: {max: 1}
        options:
          - {name: Daemon Weapon, points: 30}
          - {name: Daemonic Armour, points: 25}
          - {name: Poison-Barbed Tail, points: 20}
          - {name: Rune of Chaos, points: 25}
          - {name: Terrifying Appearance, points: 30}
          - {name: Wings, points: 10}
          - {name: Rage of Khorne, points: 20, only_with: Mark of Khorne}
          - {name: Nurgling Infestation, points: 20, only_with: Mark of Nurgle}
          - {name: Lashing Tongue, points: 15, only_with: Mark of Slaanesh}
          - {name: Eye of Tzeentch, points: 25, only_with: Mark of Tzeentch}
          - {name: Staff of Tzeentch, points: 10, only_with: Mark of Tzeentch}
      - use: Psychic Powers

  - name: Chaos Sorcerer
    slot: HQ
    points: 30
    traits: [Host, Psyker]
    stats: {Unit: [5, 5, 4, 4, 1, 5, 2, 9, 3+]}
    options:
      - use: Mark of Chaos
      - use: Weapons
      - use: Wargear

  - name: Bloodthirster
    slot: HQ
    points: 140
    traits: [Greater Daemon, {Invulnerable Save: 5+}]
    stats: {Unit: [9, 0, 8, 6, 4, 4, 5, 10, '-']}

  - name: Great Unclean One
    slot: HQ
    points: 80
    traits: [Greater Daemon, {Invulnerable Save: 5+}]
    stats: {Unit: [5, 3, 7, 5, 6, 2, 3, 10, '-']}

  - name: Keeper of Secrets
    slot: HQ
    points: 105
    traits: [Greater Daemon, {Invulnerable Save: 5+}]
    stats: {Unit: [7, 0, 7, 6, 4, 4, 5, 10, '-']}

  - name: Lord of Change
    slot: HQ
    points: 115
    traits: [Greater Daemon, {Invulnerable Save: 5+}]
    stats: {Unit: [8, 4, 6, 6, 4, 6, 3, 10, '-']}

  # Troops
  - name: Chaos Space Marines
    slot: Troops
    size: 5-10
    models:
      - {name: Chaos Space Marine, points: 15, stats: {Unit: [4, 4, 4, 4, 1, 4, 1, 9, 3+]}}
      - name: Aspiring Champion
        points: 30
        max: 1
        traits: Host
        stats: {Unit: [4, 4, 4, 4, 1, 4, 2, 10, 3+]}
        options: &armoury [{use: Mark of Chaos}, {use: Weapons}, {use: Wargear}]
    info: [Boltgun, Bolt Pistol]
    options:
      - group: Special Weapon
        max: 1
        options:
          - {name: Flamer, points: 3, info: Flamer}
          - {name: Plasma Pistol, points: 5, info: Plasma Pistol}
          - {name: Plasma Gun, points: 6, info: Plasma Gun}
          - {name: Meltagun, points: 10, info: Meltagun}
      - group: Heavy Weapon
        max: 1
        options:
          - {name: Heavy Bolter, points: 5, info: Heavy Bolter}
          - {name: Autocannon, points: 10, info: Autocannon}
          - {name: Missile Launcher, points: 10, info: [Frag Missile, Krak Missile]}
          - {name: Lascannon, points: 15, info: Lascannon}
      - use: Frag Grenades
      - use: Krak Grenades
      - use: Chaos Rhino

  - name: Cultists
    slot: Troops
    size: 10-50
    models:
      - {name: Cultist, points: 3, stats: {Unit: [2, 2, 3, 3, 1, 3, 1, 7, '-']}}
      - name: Demagogue
        points: 7
        max: 1
        traits: Host
        stats: {Unit: [2, 2, 3, 3, 1, 3, 2, 8, '-']}
        options:
          - group: Armoury
            max_points: 40
            options: [{use: Mark of Chaos}, {use: Weapons}, {use: Wargear}]
    options:
      - group: Firearms
        one_per: 1
        options:
          - {name: Autogun, points: 1, info: Autogun}
          - {name: Autopistol, points: 1, info: Autopistol}
          - {name: Shotgun, points: 1, info: Shotgun}
      - group: Special Weapons
        one_per: 10
        options:
          - {name: Flamer, points: 2, info: Flamer}
          - {name: Heavy Stubber, points: 4, info: Heavy Stubber}
          - {name: Autocannon, points: 6, info: Autocannon}
          - {name: Heavy Bolter, points: 6, info: Heavy Bolter}
          - {name: Meltagun, points: 6, info: Meltagun}
          - {name: Plasma Gun, points: 6, info: Plasma Gun}
          - {name: Grenade Launcher, points: 8, info: [Frag Grenade Launcher, Krak Grenade Launcher]}

  - name: Bloodletters
    slot: Troops
    traits: [Summoned, Khorne, {Invulnerable Save: 5+}]
    size: 5-10
    models: {name: Bloodletter, points: 15, stats: {Unit: [4, 0, 5, 4, 1, 4, 2, 10, '-']}}

  - name: Plaguebearers
    slot: Troops
    traits: [Summoned, Nurgle, {Invulnerable Save: 5+}]
    size: 5-10
    models: {name: Plaguebearer, points: 15, stats: {Unit: [4, 0, 4, 5, 1, 4, 2, 10, '-']}}

  - name: Daemonettes
    slot: Troops
    traits: [Summoned, Slaanesh, {Invulnerable Save: 5+}]
    size: 5-10
    models: {name: Daemonette, points: 15, stats: {Unit: [4, 0, 4, 4, 1, 4, 3, 10, '-']}}

  - name: Horrors
    slot: Troops
    traits: [Summoned, Tzeentch, {Invulnerable Save: 5+}]
    size: 5-10
    models: {name: Horror, points: 15, stats: {Unit: [4, 0, 5, 4, 1, 4, 2, 10, '-']}}
    info: [Magic Flames]

  - name: Nurglings
    slot: Troops
    traits: [Summoned, Nurgle, {Invulnerable Save: 5+}]
    size: 3-10
    models: {name: Nurgling Base, points: 9, stats: {Unit: [3, 0, 3, 3, 3, 3, 3, 7, '-']}}

  # Elites
  - name: Terminators
    slot: Elites
    traits: [{Invulnerable Save: 5+}]
    size: 5-10
    models:
      - {name: Terminator, points: 36, stats: {Unit: [4, 4, 4, 4, 1, 4, 2, 10, 2+]}}
      - name: Aspiring Champion
        points: 51
        max: 1
        traits: Host
        stats: {Unit: [4, 4, 4, 4, 1, 4, 2, 10, 2+]}
        options: *armoury
    options:
      - group: Heavy Weapon
        max: 1
        options:
          - {name: Heavy Flamer, points: 15, info: Heavy Flamer}
          - {name: Autocannon, points: 20, info: Autocannon}
      - group: In place of a Combi-bolter
        one_per: 1
        options:
          - {name: Combi-flamer, points: 2, info: [Boltgun, Flamer]}
          - {name: Combi-meltagun, points: 3, info: [Boltgun, Meltagun]}
      - group: In place of a Power Weapon
        one_per: 1
        options:
          - {name: Lightning Claw, points: 5}
          - {name: Power Fist, points: 5}
          - {name: Chainfist, points: 8}

  - name: Veterans
    slot: Elites
    size: 5-10
    models:
      - {name: Veteran, points: 18, stats: {Unit: [4, 4, 4, 4, 1, 4, 1, 9, 3+]}}
      - name: Aspiring Champion
        points: 33
        max: 1
        traits: Host
        stats: {Unit: [4, 4, 4, 4, 1, 4, 2, 10, 3+]}
        options: *armoury
    info: [Boltgun, Bolt Pistol]
    options:
      - group: Special and Heavy Weapons
        max: 2
        options:
          - {name: Flamer, points: 3, info: Flamer}
          - {name: Plasma Pistol, points: 5, info: Plasma Pistol}
          - {name: Plasma Gun, points: 6, info: Plasma Gun}
          - {name: Meltagun, points: 10, info: Meltagun}
          - {name: Heavy Bolter, points: 10, info: Heavy Bolter}
          - {name: Autocannon, points: 20, info: Autocannon}
          - {name: Missile Launcher, points: 20, info: [Frag Missile, Krak Missile]}
          - {name: Lascannon, points: 35, info: Lascannon}
      - use: Frag Grenades
      - use: Krak Grenades
      - use: Chaos Rhino

  - name: Plague Marines
    slot: Elites
    size: 5-10
    models:
      - {name: Plague Marine, points: 20, stats: {Unit: [4, 4, 4, 5, 1, 4, 1, 9, 3+]}}
      - name: Aspiring Champion
        points: 40
        max: 1
        traits: Host
        stats: {Unit: [4, 4, 4, 5, 1, 4, 2, 10, 3+]}
        options: *armoury
    info: [Boltgun, Bolt Pistol]
    options:
      - group: Special Weapon
        max: 1
        options:
          - {name: Flamer, points: 3, info: Flamer}
          - {name: Plasma Pistol, points: 5, info: Plasma Pistol}
          - {name: Plasma Gun, points: 6, info: Plasma Gun}
          - {name: Meltagun, points: 10, info: Meltagun}
      - {name: Blight Grenades, points_per_model: 3, max: 1}
      - use: Chaos Rhino

  - name: Thousand Sons
    slot: Elites
    size: 5-10
    models:
      - {name: Thousand Son, points: 20, stats: {Unit: [4, 4, 4, 4, 2, 4, 1, 9, 3+]}}
    info: [Boltgun]
    options:
      - use: Chaos Rhino

  - name: Possessed
    slot: Elites
    size: 5-10
    models:
      - {name: Possessed Marine, points: 20, stats: {Unit: [4, 4, 4, 4, 1, 4, 1, 9, 3+]}}
    info: [Boltgun, Bolt Pistol]
    options:
      - use: Chaos Rhino

  - name: Berzerkers
    slot: Elites
    size: 5-20
    models:
      - {name: Berzerker, points: 20, stats: {Unit: [4, 4, 4, 4, 1, 4, 2, 9, 3+]}}
      - name: Aspiring Champion
        points: 38
        max: 1
        traits: Host
        stats: {Unit: [4, 4, 4, 4, 1, 4, 3, 10, 3+]}
        options: *armoury
    info: [Bolt Pistol]
    options:
      - {name: Plasma Pistol, points: 5, max: 2, info: Plasma Pistol}
      - use: Frag Grenades
      - use: Krak Grenades
      - use: Chaos Rhino

  # Fast Attack
  - name: Bikers
    slot: Fast Attack
    size: 3-10
    models:
      - {name: Biker, points: 40, stats: {Unit: [4, 4, 4, 5, 1, 4, 2, 9, 3+]}}
      - name: Aspiring Champion
        points: 52
        max: 1
        traits: Host
        stats: {Unit: [4, 4, 4, 5, 1, 4, 3, 10, 3+]}
        options: *armoury
    info: [Boltgun]
    options:
      - group: Special Weapons
        max: 2
        options:
          - {name: Meltagun, points: 10, info: Meltagun}
          - {name: Plasma Gun, points: 15, info: Plasma Gun}
      - use: Frag Grenades
      - use: Krak Grenades

  - name: Raptors
    slot: Fast Attack
    per_army: 1
    size: 5-10
    models:
      - {name: Raptor, points: 35, stats: {Unit: [4, 4, 4, 4, 1, 4, 1, 9, 3+]}}
      - name: Aspiring Champion
        points: 50
        max: 1
        traits: Host
        stats: {Unit: [4, 4, 4, 4, 1, 4, 2, 10, 3+]}
        options: *armoury
    info: [Bolt Pistol]
    options:
      - group: Special Weapon
        max: 1
        options:
          - {name: Flamer, points: 3, info: Flamer}
          - {name: Plasma Gun, points: 6, info: Plasma Gun}
          - {name: Meltagun, points: 10, info: Meltagun}
      - {name: Plasma Pistol, points: 6, max: 2, info: Plasma Pistol}

  - name: Flesh Hounds
    slot: Fast Attack
    traits: [Summoned, Khorne, {Invulnerable Save: 5+}]
    size: 5-10
    models: {name: Flesh Hound, points: 15, stats: {Unit: [4, 0, 5, 4, 1, 5, 1, 10, '-']}}

  - name: Fiends
    slot: Fast Attack
    traits: [Summoned, Slaanesh, {Invulnerable Save: 5+}]
    size: 5-10
    models: {name: Fiend, points: 15, stats: {Unit: [4, 0, 4, 4, 1, 5, 2, 10, '-']}}

  - name: Flamers
    slot: Fast Attack
    traits: [Summoned, Tzeentch, {Invulnerable Save: 5+}]
    size: 5-10
    models: {name: Flamer of Tzeentch, points: 15, stats: {Unit: [4, 0, 4, 4, 1, 5, 1, 10, '-']}}
    info: [Magic Flames]

  - name: Steeds
    slot: Fast Attack
    traits: [Summoned, Slaanesh, {Invulnerable Save: 5+}]
    size: 3-10
    models: {name: Steed, points: 20, stats: {Unit: [4, 0, 4, 4, 1, 5, 3, 10, '-']}}

  - name: Beasts
    slot: Fast Attack
    traits: [Summoned, Nurgle, {Invulnerable Save: 5+}]
    size: 3-10
    models: {name: Beast, points: 20, stats: {Unit: [4, 0, 4, 5, 1, 5, 2, 10, '-']}}

  - name: Discs
    slot: Fast Attack
    traits: [Summoned, Tzeentch, {Invulnerable Save: 5+}]
    size: 3-10
    models: {name: Disc, points: 20, stats: {Unit: [4, 0, 4, 4, 1, 5, 2, 10, '-']}}

  - name: Juggernauts
    slot: Fast Attack
    traits: [Summoned, Khorne, {Invulnerable Save: 5+}]
    size: 1-5
    models: {name: Juggernaut, points: 45, stats: {Unit: [4, 0, 5, 6, 2, 5, 4, 10, '-']}}

  # Heavy Support
  - name: Havocs
    slot: Heavy Support
    size: 5-10
    models:
      - {name: Havoc, points: 15, stats: {Unit: [4, 4, 4, 4, 1, 4, 1, 9, 3+]}}
      - name: Aspiring Champion
        points: 30
        max: 1
        traits: Host
        stats: {Unit: [4, 4, 4, 4, 1, 4, 2, 10, 3+]}
        options: *armoury
    info: [Boltgun, Bolt Pistol]
    options:
      - group: Heavy Weapons
        max: 3
        options:
          - {name: Heavy Bolter, points: 15, info: Heavy Bolter}
          - {name: Autocannon, points: 20, info: Autocannon}
          - {name: Missile Launcher, points: 20, info: [Frag Missile, Krak Missile]}
          - {name: Lascannon, points: 35, info: Lascannon}
      - use: Chaos Rhino

  - name: Noise Marines
    slot: Heavy Support
    size: 5-10
    models:
      - {name: Noise Marine, points: 30, stats: {Unit: [4, 4, 4, 4, 1, 4, 1, 9, 3+]}}
      - name: Aspiring Champion
        points: 45
        max: 1
        traits: Host
        stats: {Unit: [4, 4, 4, 4, 1, 4, 2, 10, 3+]}
        options: *armoury
    info: [Sonic Blaster]
    options:
      - group: Sonic Weapons
        max: 3
        options:
          - {name: Doom Siren, points: 5, info: Doom Siren}
          - {name: Blastmaster, points: 20, info: [Blastmaster (varied), Blastmaster (single)]}
      - use: Frag Grenades
      - use: Krak Grenades
      - use: Chaos Rhino

  - name: Obliterators
    slot: Heavy Support
    per_army: 1
    size: 3-6
    models:
      - {name: Obliterator, points: 60, stats: {Unit: [4, 4, 5, 4, 1, 4, 2, 9, 2+]}}
    info: [Assault Cannon, Flamer, Heavy Bolter, Lascannon, Meltagun, Multi-melta, Storm Bolter]

  - name: Dreadnought
    slot: Heavy Support
    points: 75
    stats: {Walker: [4, 4, 6(10), 12, 12, 10, 4, 3]}
    options:
      - group: Gun Arm
        min: 1
        max: 1
        default: Twin-linked Heavy Bolter
        options:
          - {name: Twin-linked Heavy Bolter, points: 30, info: Heavy Bolter}
          - {name: Twin-linked Autocannon, points: 35, info: Autocannon}
          - {name: Multi-melta, points: 40, info: Multi-melta}
          - {name: Plasma Cannon, points: 40, info: Plasma Cannon}
          - {name: Twin-linked Lascannon, points: 50, info: Lascannon}
      - group: Other Arm
        min: 1
        max: 1
        default: Close Combat Arm with Twin-linked Bolter
        options:
          - {name: Close Combat Arm with Twin-linked Bolter, info: Boltgun}
          - {name: Missile Launcher, points: 10, info: [Frag Missile, Krak Missile]}
          - {name: Close Combat Arm with Heavy Flamer, points: 12, info: Heavy Flamer}
      - {name: Havoc Missile Launcher, points: 25, max: 1, info: Havoc Launcher}

  - name: Predator
    slot: Heavy Support
    points: 85
    stats: {Vehicle: [13, 11, 10, 4]}
    options:
      - group: Turret
        min: 1
        max: 1
        default: Autocannon
        options:
          - {name: Autocannon, points: 15, info: Autocannon}
          - {name: Twin-linked Lascannon, points: 35, info: Lascannon}
      - group: Sponsons
        max: 1
        options:
          - {name: Heavy Bolters, points: 10, info: Heavy Bolter}
          - {name: Lascannons, points: 25, info: Lascannon}
      - use: Vehicle Upgrades

  - name: Land Raider
    slot: Heavy Support
    points: 250
    stats: {Vehicle: [14, 14, 14, 4]}
    info: [Lascannon, Heavy Bolter]
    options:
      - use: Vehicle Upgrades

shared:
  - {name: Frag Grenades, points_per_model: 1, max: 1}
  - {name: Krak Grenades, points_per_model: 2, max: 1}

  - name: Chaos Rhino
    points: 60
    max: 1
    stats: {Transport: [11, 11, 10, 4, 10]}
    info: Storm Bolter
    options:
      - use: Vehicle Upgrades

  - group: Vehicle Upgrades
    each: {max: 1}
    options:
      - {name: Searchlight, points: 1}
      - {name: Smoke Launchers, points: 3}
      - {name: Dozer Blade, points: 5}
      - {name: Extra Armour, points: 5}
      - {name: Pintle-mounted Combi-bolter, points: 10}
      - {name: Daemonic Possession, points: 50}

  - group: Mark of Chaos
    max: 1
    options:
      - Chaos Undivided
      - {name: Mark of Khorne, points: 5, not_for: Chaos Sorcerer}
      - {name: Mark of Nurgle, points: 10}
      - {name: Mark of Slaanesh, points: 5}
      - {name: Mark of Tzeentch, points: 5}

  - group: Weapons
    max: 2
    each: {max: 1}
    options:
      - {name: Bolt Pistol, points: 1, info: Bolt Pistol, not_with: Terminator Armour}
      - {name: Close Combat Weapon, points: 1, not_with: Terminator Armour}
      - {name: Plasma Pistol, points: 15, info: Plasma Pistol, not_with: Terminator Armour}
      - {name: Power Weapon, points: 15}
      - {name: Lightning Claw, points: 25}
      - {name: Power Fist, points: 25}
      - group: Two-handed Weapon
        options:
          - {name: Bolter, points: 2, info: Boltgun, not_with: Terminator Armour}
          - {name: Combi-bolter, points: 3}
          - {name: Combi-flamer, points: 10, info: [Boltgun, Flamer]}
          - {name: Combi-meltagun, points: 15, info: [Boltgun, Meltagun]}
          - {name: Pair of Lightning Claws, points: 30}

  - group: Wargear
    max_points: 100
    options:
      - group: Equipment
        each: {max: 1}
        options:
          - {id: own-frag-grenades, name: Frag Grenades, points: 1, not_with: Terminator Armour}
          - {id: own-krak-grenades, name: Krak Grenades, points: 2, not_with: Terminator Armour}
          - {name: Melta Bombs, points: 5, not_with: Terminator Armour}
          - {name: Spiky Bits, points: 5}
          - {name: Teleport Homer, points: 5}
          - {name: Bionics, points: 10, not_with: Terminator Armour}
          - {name: Master-crafted Weapon, points: 15, max: 2}
          - {name: Chaos Armour, points: 20, not_with: Terminator Armour}
      - group: Mount or Terminator Armour
        max: 1
        options:
          - {name: Jump Pack, points: 20}
          - {name: Terminator Armour, points: 25}
          - {name: Chaos Space Marine Bike, points: 45}
          - {name: Juggernaut of Khorne, points: 50, only_with: Mark of Khorne}
          - {name: Steed of Slaanesh, points: 20, only_with: Mark of Slaanesh}
          - {name: Disc of Tzeentch, points: 10, only_with: Mark of Tzeentch}
      - group: Gifts of the Gods
        each: {max: 1}
        options:
          - {name: Axe of Khorne, points: 20, only_with: Mark of Khorne}
          - {name: Collar of Khorne, points: 30, only_with: Mark of Khorne}
          - {name: Plague Knife, points: 5, only_with: Mark of Nurgle}
          - {name: Nurgle's Rot, points: 10, only_with: Mark of Nurgle}
          - {name: Plague Sword, points: 25, only_with: Mark of Nurgle}
          - {name: Doom Siren, points: 15, info: Doom Siren, only_with: Mark of Slaanesh}
      - use: Psychic Powers

  - group: Psychic Powers
    # Unless the model is a psyker, or has bought the means to be one.
    modifiers:
      - type: set
        field: hidden
        value: true
        conditions:
          - {type: notInstanceOf, of: Psyker}
          - {type: lessThan, value: 1, of: Sorcerer Lord}
    each: {max: 1}
    options:
      - {name: Doom Bolt, points: 20, stats: {Weapon: [18", 5, 4, Assault 3]}}
      - {name: Stream of Corruption, points: 15, only_with: Mark of Nurgle}
      - {name: Fleshy Curse, points: 20, only_with: Mark of Slaanesh}
      - name: Flames of Tzeentch
        points: 30
        only_with: Mark of Tzeentch
        stats: {Weapon: [48", 9, 2, Heavy 1]}

shared_info:
  - {profile: Assault Cannon, type: Weapon, stats: [24", 6, 4, Heavy 3]}
  - {profile: Autocannon, type: Weapon, stats: [48", 7, 4, Heavy 2]}
  - {profile: Autogun, type: Weapon, stats: [24", 3, '-', Rapid Fire]}
  - {profile: Autopistol, type: Weapon, stats: [12", 3, '-', Pistol]}
  - {profile: Blastmaster (single), type: Weapon, stats: [36", 8, 4, Heavy 1 Blast]}
  - {profile: Blastmaster (varied), type: Weapon, stats: [36", 5, 5, Assault 2]}
  - {profile: Bolt Pistol, type: Weapon, stats: [12", 4, 5, Pistol]}
  - {profile: Boltgun, type: Weapon, stats: [24", 4, 5, Rapid Fire]}
  - {profile: Doom Siren, type: Weapon, stats: [Template, 4, 5, Assault 1]}
  - {profile: Flamer, type: Weapon, stats: [Template, 4, 5, Assault 1]}
  - {profile: Frag Grenade Launcher, type: Weapon, stats: [24", 3, 6, Assault 1 Blast]}
  - {profile: Frag Missile, type: Weapon, stats: [48", 4, 6, Heavy 1 Blast]}
  - {profile: Havoc Launcher, type: Weapon, stats: [48", 4, 6, Heavy 2 Blast]}
  - {profile: Heavy Bolter, type: Weapon, stats: [36", 5, 4, Heavy 3]}
  - {profile: Heavy Flamer, type: Weapon, stats: [Template, 5, 4, Assault 1]}
  - {profile: Heavy Stubber, type: Weapon, stats: [36", 4, 6, Heavy 3]}
  - {profile: Krak Grenade Launcher, type: Weapon, stats: [24", 6, 4, Assault 1]}
  - {profile: Krak Missile, type: Weapon, stats: [48", 8, 3, Heavy 1]}
  - {profile: Lascannon, type: Weapon, stats: [48", 9, 2, Heavy 1]}
  - {profile: Magic Flames, type: Weapon, stats: [12", 4, 6, Assault 2]}
  - {profile: Meltagun, type: Weapon, stats: [12", 8, 1, Assault 1]}
  - {profile: Multi-melta, type: Weapon, stats: [24", 8, 1, Heavy 1]}
  - {profile: Plasma Cannon, type: Weapon, stats: [36", 7, 2, Heavy 1 Blast]}
  - {profile: Plasma Gun, type: Weapon, stats: [24", 7, 2, Rapid Fire]}
  - {profile: Plasma Pistol, type: Weapon, stats: [12", 7, 2, Pistol]}
  - {profile: Shotgun, type: Weapon, stats: [12", 3, '-', Assault 2]}
  - {profile: Sonic Blaster, type: Weapon, stats: [24", 4, 5, Assault 2 or Heavy 3]}
  - {profile: Storm Bolter, type: Weapon, stats: [24", 4, 5, Assault 2]}
