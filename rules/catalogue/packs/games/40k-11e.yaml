title: Warhammer 40,000
systems: [sys-352e-adc2-7639-d610, "Warhammer 40,000 11th Edition"]
signs: ["detachment points", "force dispositions?:", "^attached unit", "faction keyword:", "^other datasheets", "^battle size:", "strike force"]

pack:
  usual_limit: 2000
  traits:
    - {id: pack-aeldari, name: Aeldari, hidden: true}
    - {id: pack-astartes, name: Adeptus Astartes, hidden: true}
  rules:
    - kind: battle-size
      id: pack-battle-size
      name: Battle size
      text: The battle size sets the points limit, and the limit sets the battle size.
      setting: Battle Size
      sizes:
        - {name: 1. Incursion (1000 Point limit), points: 1000}
        - {name: 2. Strike Force (2000 Point limit), points: 2000}
        - {name: 3. Onslaught (3000 Point limit), points: 3000}
      own_limit: Points limit

    - kind: leading
      id: pack-leading
      name: Leaders
      text: >-
        A leader or a support unit may join the units that its datasheet names. A unit takes one of
        each, unless a datasheet allows more.
      abilities: [Leader, Support]

    - kind: capacity
      id: pack-capacity
      name: Transports
      text: A transport carries what its datasheet allows. Leaders ride with their unit.
      opening: transport capacity of

    - kind: terms
      id: pack-terms
      name: Terms
      rounds: [Round]
      scores: [Victory points]
      pools: [Command points]
      wound_stats: [W]
      weapon_stats: [Range]
      characters: [Character]
      vehicles: [Vehicle]
      commanders: [Warlord]
      enhancements: [Enhancement]
      army_settings: [Detachment, Detachments]
      totals: [OC]
      saves: [{name: InSv, means: Invulnerable Save}, {name: FNP, means: Feel No Pain}]
      setting_slots: [Configuration, Order of Battle]
      switches: [Show/Hide Options, Order of Battle]

    - kind: text
      id: pack-text
      name: Lists as text
      styles: [40k-app, wtc]
      other_names:
        - {name: Imperial Agents, means: Agents of the Imperium}
        - {name: Heretic Astartes, means: Chaos Space Marines}
        - {name: Legiones Daemonica, means: Chaos Daemons}
        - {name: Asuryani, means: Aeldari}
        - {name: Ynnari, means: Aeldari}
        - {name: Chevaliers du Chaos, means: Chaos Knights}
        - {name: Chevaliers Impériaux, means: Imperial Knights}
        - {name: Tyranides, means: Tyranids}
        - {name: Force de Frappe, means: Strike Force}
        - {name: Seigneur de Guerre, means: Warlord}
        - {name: Nuncio-acquila, means: Nuncio-aquila}
        - {name: Pledge to Eternal Servitude, means: Pledge of Eternal Servitude}
        - {name: Runtherd tools, means: Grot-smacka}
        - {name: Detachment Rule, means: Detachment}
        - {name: Disposition, means: Force Disposition}
        - {name: Dispositions des Forces, means: Force Disposition}
        - {name: Prendre et Tenir, means: Take and Hold}
        - {name: "Éliminez l'Adversaire", means: Purge the Foe}
        - {name: "Plus de Dakka !", means: "More Dakka!"}
      headings: [Autres Fiches Techniques, Personnages, Transport Assigné, Unités Alliées, Attached Units, Unités Attachées]
      unit_headings:
        - {name: Characters, means: Character}
        - {name: Battleline, means: Battleline}
        - {name: Dedicated Transports, means: Dedicated Transport}
        - {name: Other Datasheets}
      remarks: [Army Enhancements, Exporté avec, Secondary]
      labels: [E, Optimisation]
      conjunctions: [et]
      basic_gear: [Close combat weapon]
      alternatives: [Force Disposition]
      attached_headings: [Attached Unit, Unité Attachée]
      role_labels: [Attached as, Attachée en tant que]
      host_roles: [Bodyguard, Gardes du Corps]

    # Keywords that transports ask for, and that the data leaves off these units.
    - kind: tag
      id: pack-aeldari-keyword
      name: The keyword Aeldari
      traits: [pack-aeldari]
      units: [Howling Banshees]

    - kind: tag
      id: pack-astartes-keyword
      name: The keyword Adeptus Astartes
      traits: [pack-astartes]
      units: [Sternguard Veteran Squad]

    - kind: attacks
      id: pack-attacks
      name: Attacks
      text: Roll to hit, to wound and to save. Damage beyond a model is lost. Saves are resolved from the lowest roll up.
      readings:
        - The most numerous models take attacks first, and leaders last. The unit has its bodyguards' best Toughness.
        - Only failed rolls are re-rolled. Precision, and what Hazardous does to the bearer, are left out.
      range_stat: Range
      melee_range: Melee
      attacks_stat: A
      hit_stats: [BS, WS]
      strength_stat: S
      piercing_stat: AP
      damage_stat: D
      keywords_stat: Keywords
      profile_mark: ➤
      toughness_stat: T
      save_stat: Sv
      health_stat: W
      invulnerable_stat: InSv
      ignore_stat: FNP
      stealth: Stealth
      shoots_all: [Monster, Vehicle]
      cover: skill
      stealth_gives_cover: true
      sorted_saves: true
      auto_wound_is_optional: true
      keywords:
        - {name: "Torrent", effect: auto-hit}
        - {name: "Rapid Fire {X}", effect: attacks-at-half-range}
        - {name: "Melta {X}", effect: damage-at-half-range}
        - {name: "Blast", effect: attacks-per-five}
        - {name: "Heavy", effect: hit-if-stationary}
        - {name: "Lance", effect: wound-if-charged}
        - {name: "Sustained Hits {X}", effect: extra-hits}
        - {name: "Lethal Hits", effect: auto-wound}
        - {name: "Twin-linked", effect: reroll-wounds}
        - {name: "Anti-{K} {X}+", effect: critical-against}
        - {name: "Devastating Wounds", effect: devastating}
        - {name: "Ignores Cover", effect: ignores-cover}
        - {name: "Pistol", effect: sidearm}
        - {name: "Extra Attacks", effect: extra-weapon}
        - {name: "Blast {X}", effect: attacks-per-five}
        - {name: "Cleave {X}", effect: attacks-per-five}
        - {name: "Close-quarters", effect: sidearm}
        - {name: "Assault", effect: none}
        - {name: "Hazardous", effect: none}
        - {name: "Indirect Fire", effect: none}
        - {name: "One Shot", effect: none}
        - {name: "Precision", effect: none}
        - {name: "Psychic", effect: none}
      targets:
        - {name: Light infantry, models: 10, wounds: 1, toughness: 3, save: 5+, points: 60, keywords: Infantry}
        - {name: Armoured infantry, models: 5, wounds: 2, toughness: 4, save: 3+, points: 80, keywords: Infantry}
        - {name: Elite infantry, models: 5, wounds: 3, toughness: 5, save: 2+, invulnerable: 4+, points: 170, keywords: Infantry}
        - {name: Transport, models: 1, wounds: 10, toughness: 9, save: 3+, points: 75, keywords: Vehicle}
        - {name: Monster, models: 1, wounds: 14, toughness: 11, save: 3+, invulnerable: 4+, points: 250, keywords: Monster}
        - {name: Heavy tank, models: 1, wounds: 16, toughness: 12, save: 2+, points: 230, keywords: Vehicle}
      weapons:
        - {name: Rifle, hit: 3, strength: 4, piercing: 1}
        - {name: Plasma, hit: 3, strength: 8, piercing: 3, damage: 2}
        - {name: Anti-tank gun, hit: 3, strength: 12, piercing: 3, damage: 4}
