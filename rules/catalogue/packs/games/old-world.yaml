title: "Warhammer: The Old World"
systems: [sys-31d1-bf57-53ea-ad55, Warhammer The Old World]

pack:
  usual_limit: 2000
  traits:
    - {id: pack-general, name: General, hidden: true}
  rules:
    - kind: tag
      id: pack-general-option
      name: The General option
      traits: [pack-general]
      options: [General]

    - kind: leader
      id: pack-general-needed
      name: General
      text: One of the army's characters must be its General.
      trait: pack-general
      title: General

    - kind: terms
      id: pack-terms
      name: Terms
      wound_stats: [W]
      weapon_stats: [R]
      characters: [Characters, Named Characters]
      commanders: [General]
      saves: [{name: Ward, means: Ward Save}, {name: Regen, means: Regeneration}]

    - kind: text
      id: pack-text
      name: Lists as text
      styles: [9th-age]
      headings: [Core Units, Special Units, Rare Units, Mercenaries]
