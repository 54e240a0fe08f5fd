title: Warhammer 40,000
systems: [sys-352e-adc2-7639-d610, "Warhammer 40,000 11th Edition"]
signs: ["faction keyword:", "^other datasheets", "^battle size:", "strike force"]

pack:
  usual_limit: 2000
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
      wound_stats: [W]
      weapon_stats: [Range]
      characters: [Character]
      vehicles: [Vehicle]
      commanders: [Warlord]
      enhancements: [Enhancement]
      army_settings: [Detachment]
