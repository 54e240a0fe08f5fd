format: 1
slug: epic
name: Epic Space Marines
edition: Epic, with Cursed Founding allies
description: Space Marine Chapters whose cursed allies come unbidden and may vanish again. A core selection of each army.
source: Points from the NetEA tournament lists
usual_limit: 3000

system:
  traits:
    - Command
    - Upgrades
    - name: Flyer
      text: >-
        Carries detachments of its own faction, other flyers excepted. When it waits in reserve,
        one roll brings it and everyone aboard.
    # Room in a flyer, and the room that one squad or vehicle takes.
    - Infantry Capacity
    - Vehicle Capacity
    - Infantry
    - Vehicle
    - name: Never Allied
      text: Serves in a Cursed Founding army, but cannot be taken as an ally.

  # Upgrades, for any detachment that has their slots.
  units:
    - name: Commander
      slot: Command
      points: 50
      unverified: &cap How many a detachment may take has no firm source.
    - {name: Supreme Commander, slot: Command, points: 100, per_army: 1, unverified: *cap}
    - {name: Dreadnought, slot: Upgrades, points: 50, max: 2, traits: {Infantry: 2}, unverified: *cap}
    - {name: Hunter, slot: Upgrades, points: 75, max: 1, traits: {Vehicle: 1}, unverified: *cap}
    - {name: Razorback, slot: Upgrades, points: 25, max: 3, traits: {Vehicle: 1}, unverified: *cap}

rules:
  - kind: allies
    name: Cursed Founding allies
    text: >-
      A Space Marine Chapter may add Cursed Founding detachments, other than Cursed Knights and
      Abominations. They all share one Chapter Trait, and with their upgrades they may make up a
      third of the army's value.
    allies: Cursed Founding
    hosts: Space Marines
    host_title: a Space Marine Chapter
    trait_title: Chapter Trait
    barred: Never Allied
    share: 1/3
    base: limit
    readings:
      - The army's value is the limit that the players agreed. A list with no limit uses its own total.

  - kind: transport
    name: Transport
    text: >-
      A Thunderhawk has room for 8 infantry, and a Landing Craft for 12 infantry and 6 vehicles.
      A bike takes the room of one infantry squad, and Terminators or a Dreadnought that of two.
      A Land Raider takes the room of one and a half vehicles.
    carrier: Flyer
    holds:
      - {name: infantry, capacity: Infantry Capacity, load: Infantry}
      - {name: vehicles, capacity: Vehicle Capacity, load: Vehicle}
    readings:
      - A Commander takes no room. A Land Speeder, Hunter or Razorback takes the room of one vehicle.

  - kind: reserve
    name: Unseen allies
    noun: allies
    text: >-
      Allies wait in reserve, whatever the mission. At the start of every turn, roll a D6 for each
      detachment, or one for a flyer and its passengers: 5+ brings it in turn 1, 4+ in turn 2, 3+
      in turn 3 and 2+ after that. It comes on from your table edge, or from a random one if you
      have none. Apparitions teleport in. Once in play, allies may vanish again.
    allies: Cursed Founding
    first_turn: 1
    rolls: [5, 4, 3, 2]
    phase: Start of the turn

  - kind: entry
    name: Entering the table
    text: >-
      An ally comes on from your table edge, or from a random one if you have none. Apparitions
      teleport in.
    allies: Cursed Founding
    teleport: Apparitions
    edges: 4
    readings:
      - Passengers come in with their flyer, in whichever way it enters.

  - kind: vanishing
    name: Vanishing
    text: >-
      As the Space Marine turn begins, roll a D6 for every allied squad and vehicle on the table.
      One that rolls a 1 goes 4D6 cm toward the closest edge, and if a model crosses it the
      detachment is gone. This does not count as withdrawing, so it may stop within 15 cm of the
      enemy unharmed, need not rally, and can still take its action.
    allies: Cursed Founding
    character: Command
    roll: 1
    dice: 4
    measure: cm
    delay: 1
    phase: Start of the turn
    readings:
      - A detachment first rolls for vanishing in the turn after it arrives. One that you deploy first rolls in turn 2.
      - The squad that rolled the 1 moves alone, and stays where it ends up.
      - A model leaves the table if it rolls more than its distance from the edge, and its whole detachment goes with it.
      - A Dreadnought, Hunter or Razorback rolls like any other vehicle. A Commander is part of a squad, and does not roll.
      - A flyer and each detachment that it brought check separately.
