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
      rounds: [Round]
      scores: [Victory points]
      pools: [Command points]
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

    - kind: attacks
      id: pack-attacks
      name: Attacks
      text: Roll to hit, to wound and to save. A ward is rolled for each point of damage, and the rest spills from model to model.
      readings:
        - Cover is -1 to hit. Only failed rolls are re-rolled.
      range_stat: Rng
      attacks_stat: Atk
      hit_stats: [Hit]
      strength_stat: Wnd
      piercing_stat: Rnd
      damage_stat: Dmg
      keywords_stat: Ability
      save_stat: Save
      health_stat: Health
      ignore_stat: Ward
      wounding: weapon
      spills: true
      cover: hit
      guns: all
      melee_weapons: all
      champion: Champion
      keywords:
        - {name: "Crit (2 Hits)", effect: extra-hits}
        - {name: "Crit (Auto-wound)", effect: auto-wound}
        - {name: "Crit (Mortal)", effect: mortal}
        - {name: "Anti-{K} (+{X} Rend)", effect: piercing-against}
        - {name: "Charge (+{X} Damage)", effect: damage-if-charged}
        - {name: "Companion", effect: no-bonuses}
        - {name: "Shoot in Combat", effect: none}
      targets:
        - {name: Horde, models: 20, wounds: 1, save: 6+, points: 150, keywords: Infantry}
        - {name: Armoured infantry, models: 10, wounds: 2, save: 3+, points: 200, keywords: Infantry}
        - {name: Cavalry, models: 5, wounds: 4, save: 3+, points: 240, keywords: Cavalry}
        - {name: Hero, models: 1, wounds: 6, save: 4+, points: 130, keywords: "Hero, Infantry"}
        - {name: Monster, models: 1, wounds: 14, save: 4+, ignores: 5+, points: 380, keywords: Monster}
      weapons:
        - {name: Hand weapon, hit: 4, strength: 4}
        - {name: Great weapon, hit: 3, strength: 3, piercing: 1, damage: 2}
        - {name: Monster's jaws, hit: 4, strength: 2, piercing: 2, damage: 3}
