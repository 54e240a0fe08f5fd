title: Warhammer 40,000
systems: [sys-352e-adc2-7639-d6a9, "Warhammer 40,000 10th Edition"]
signs: ["faction keyword:", "^other datasheets", "^battle size:", "strike force"]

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

    - kind: leading
      id: pack-leading
      name: Leaders
      text: >-
        A leader may join the units that its datasheet names. A unit takes one leader, unless a
        datasheet allows more.
      abilities: [Leader]

    - kind: capacity
      id: pack-capacity
      name: Transports
      text: A transport carries what its datasheet allows. Leaders ride with their unit.
      opening: transport capacity of

    - kind: terms
      id: pack-terms
      name: Terms
      wound_stats: [W]
      weapon_stats: [Range]
      characters: [Character]
      vehicles: [Vehicle]
      commanders: [Warlord]
      enhancements: [Enhancement]
      army_settings: [Detachment, Detachments]
      totals: [OC]
      saves: [{name: Inv, means: Invulnerable Save}, {name: FNP, means: Feel No Pain}]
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
      headings: [Autres Fiches Techniques, Personnages, Transport Assigné, Unités Alliées]
      unit_headings:
        - {name: Characters, means: Character}
        - {name: Battleline, means: Battleline}
        - {name: Dedicated Transports, means: Dedicated Transport}
        - {name: Other Datasheets}
      remarks: [Army Enhancements, Exporté avec, Secondary]
      labels: [E, Optimisation]
      conjunctions: [et]
      basic_gear: [Close combat weapon]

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
