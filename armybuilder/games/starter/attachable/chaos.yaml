# What `import-data --rules chaos` attaches to the community's Warhammer 40,000 3rd edition data.
# Rules and traits come from the built-in chaos game. Names are spelled as that data spells them.
format: 1
factions: [Chaos Space Marines (1999)]

traits:
  - Named Leader

rules:
  - use: Leader
    stand_in: Named Leader
    readings:
      - Abaddon, Ahriman, Kharn or Fabius Bile can lead the army, and can also serve beside a Lord or Prince.
  - use: Summoning
  - use: Placement
  - use: Possession
    readings:
      - Abaddon, Ahriman, Kharn, Fabius Bile and Cypher can be possessed too. Doomrider is a Daemon, and cannot.

  - kind: tag
    name: Lords and Princes
    traits: Leader
    units: [Exalted Champion, Mighty Champion, Daemon Prince]

  - kind: tag
    name: Named leaders
    traits: [Named Leader, Host]
    units: [Abaddon the Despoiler, Ahriman of the Thousand Sons, Kharn the Betrayer, Fabius Bile]

  - kind: tag
    name: Hosts
    traits: Host
    units: [Exalted Champion, Mighty Champion, Chaos Sorcerer, Cypher]
    options: [Aspiring Champion, Demogogue]

  - kind: tag
    name: Greater Daemons
    traits: Greater Daemon
    units: [Bloodthirster, Great Unclean One, Keeper of Secrets, Lord of Change]

  - kind: tag
    name: Daemons of Khorne
    traits: [Summoned, Khorne]
    units: [Bloodletters, Flesh Hounds, Juggernauts of Khorne]

  - kind: tag
    name: Daemons of Nurgle
    traits: [Summoned, Nurgle]
    units: [Plaguebearers, Nurglings, Beasts of Nurgle]

  - kind: tag
    name: Daemons of Slaanesh
    traits: [Summoned, Slaanesh]
    units: [Daemonettes, Fiends of Slaanesh, Steeds of Slaanesh, Doomrider]

  - kind: tag
    name: Daemons of Tzeentch
    traits: [Summoned, Tzeentch]
    units: [Pink and Blue Horrors, Flamers, Disc of Tzeentch]
