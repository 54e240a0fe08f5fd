title: Warhammer Age of Sigmar
systems: [e51d-b1a3-75fc-dc3g, Age of Sigmar 4.0]
signs: ["^drops:", '^regiment \d', "general.s (handbook|regiment)"]

pack:
  usual_limit: 2000
  rules:
    - kind: optional
      id: pack-optional
      name: Battle tactic cards
      text: A list may leave its battle tactic cards to be chosen later. If it names any, it names two.
      settings: [Battle Tactic Cards]

    - kind: terms
      id: pack-terms
      name: Terms
      wound_stats: [Health]
      weapon_stats: [Atk]
      characters: [HERO]
      vehicles: [WAR MACHINE]
      commanders: [General]
      enhancements: [Heroic Trait, Artefact]
      army_settings: [Battle Formation]
      totals: [Control]
      drops: [Drops]
      saves: [{name: Ward, means: Ward}]
      not_keywords: [Regimental Leader]
      setting_slots: [Configuration, Army Composition, Reference]
      switches: [Allow Legends, Hide Core Abilities]
      size_options: [Reinforced]
      wordings:
        - name: Regimental Leader
          noun: hero to lead it
          lacking: the hero who leads its regiment cannot take it
          needs: a regiment of its own
          room: a regiment of its own
        - name: Regimental Option
          lacking: its regiment has no hero who can take it
          needs: a regiment whose hero can take it
      app_words: [click, sidebar, selector]

    - kind: text
      id: pack-text
      name: Lists as text
      styles: [aos-app]
      other_names:
        - {name: Auxiliary Units, means: Auxillary Units}
        - {name: Auxiliaries, means: Auxillary Units}
        - {name: Bendictions of Sickness, means: Benedictions of Sickness}
        - {name: Blood Blesssings of Khorne, means: Blood Blessings of Khorne}
        - {name: Twilight Sorcery, means: Twilit Sorceries}
        - {name: Illusionist, means: Grand Illusionist}
      headings: [Army of Renown, Faction Terrain]
      hired_headings: [Regiments of Renown]
      remarks: [Auxiliaries, Grand Alliance]
