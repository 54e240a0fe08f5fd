format: 1
slug: vermin
name: Vermin Swarm
edition: The 9th Age, 3rd edition
description: Legions of ratfolk, and war machines that endanger both sides. A core selection of the army.
source: Prices from community data of April 2026, caps from that of October 2024, and other options from BSData/The-9th-Age
usual_limit: 4000

system:
  profile_types:
    - {name: Defence, stats: [Health, Resilience, Armour]}
    - {name: Ranged Weapon, stats: [Aim, Range, Shots, Strength, AP, Area]}
    - {name: Direct Hit, stats: [Strength, AP, Wounds]}

  traits:
    - Characters
    - Core
    - Special
    - Bread and Games
    - name: General
      text: Leads the army, which needs exactly one.
    - name: Battle Standard Bearer
      text: An army may have one.
      per_army: 1
    - name: Solitary
      text: Cannot join a unit, and nothing can join it.
    - name: Attached
      text: >-
        Has to start the game inside a rank-and-file unit. A model that is also Solitary cannot be
        deployed, and is lost as a casualty.
    - name: Beast
      text: &innate Always has Innate Weapons.
    - {name: Construct, text: *innate}
    - {name: Mount, text: *innate}
    - name: Emplacement
      text: >-
        A unit made up wholly of such models cannot charge, march or pursue, even as part of a
        random move, and cannot choose Flee as a reaction. If it is made to flee, remove it. It
        can see all round from anywhere on its base, and the middle of its base decides which
        facing of a target it shoots at. A model with this rule cannot both move and shoot in one
        turn.
    - name: Callous
      text: >-
        May shoot at an enemy that is in combat. Your own units in that fight block its sight but
        are not cover. Roll a D6 for every hit: on 4+ it strikes one of your units fighting the
        target, picked at random.
    - name: Tracking Telescope
      text: At long range, add 1 to its rolls to hit a Hard Target.
    - name: Maniacal Enthusiasm
      text: >-
        Once the rolls named in brackets are made, and any re-rolls, you may add 2 to every one of
        them. If you do, roll a D6. 1-2: the attacks or the spell strike one of your own units in
        range; you pick which, and this unit is always allowed. 3-4: after the attack, this unit
        suffers 3 hits of Strength 4 and AP 10, which nothing modifies. 5-6: no ill effect. Our
        readings: the bonus cannot rescue a natural 1, it can make a 7 to hit, and shots that go
        astray are not rolled again.
    - name: Hard Target
      text: Shots at it take the number in brackets off their rolls to hit.
    - name: Artillery
      text: >-
        Takes no penalty for cover, and adds 1 to hit a target of Height 5. The number of hits from
        its area depends on the ranks and files of the target.
    - {name: Close Combat Weapon, hidden: true}

  detachments:
    - name: Army
      slots:
        - {trait: Characters, max: 40%}
        - {trait: Core, min: 25%}
        - Special
        - {trait: Bread and Games, max: 25%}

  shared:
    - name: Innate Weapons
      max: 1
      text: Cannot be given up. A model part fights with them only if it has no other weapon.

  info:
    - rule: Shooting
      text: &shooting >-
        Roll the weapon's Aim to hit. Take off 1 beyond half range, 1 for having moved, 1 for soft
        cover or 2 for hard, and X for Hard Target (X). A natural 1 always misses, and a shot that
        needs a 7 cannot hit. To wound needs 4+ when Strength matches Resilience, and is one easier
        or harder for each point between them, from 2+ to 6+. An armour save needs 7, less Armour,
        plus AP, and always fails on a natural 1. A special save comes last.

rules:
  - kind: leader
    name: General
    text: The army needs one General, and cannot have two.
    trait: General
    title: General

  - kind: joining
    name: Joining units
    text: >-
      A character or an Attached model can join a rank-and-file unit, which is any unit that is
      not a character, Solitary or Attached. An Attached model needs such a unit in the army.
    character: Characters
    solitary: Solitary
    attached: Attached

  - kind: weapons
    name: Innate Weapons
    text: Every Beast, Construct and Mount has Innate Weapons, and cannot give them up.
    traits: [Beast, Construct, Mount]
    option: Innate Weapons
    melee: Close Combat Weapon

  - kind: restriction
    name: Emplacement
    text: An Emplacement holds its ground.
    trait: Emplacement
    whole_unit:
      - Cannot charge, march or pursue, even in a random move.
      - Cannot choose Flee as a reaction. If it is made to flee, remove it.
    each_model:
      - Cannot shoot in a turn in which it moved.

  - kind: shooting
    name: Shooting
    text: *shooting
    long_range: 1
    moved: 1
    soft_cover: 1
    hard_cover: 2
    stationary: Emplacement
    into_combat: Callous
    stray_roll: 4
    tracking: Tracking Telescope
    tracking_bonus: 1
    artillery: Artillery
    tall_height: 5
    tall_bonus: 1
    boost: Maniacal Enthusiasm
    boost_value: to hit
    boost_bonus: 2
    astray_faces: 2
    backfire_faces: 2
    backfire_hits: 3
    backfire_strength: 4
    backfire_piercing: 10
    readings:
      - The +2 of Maniacal Enthusiasm cannot rescue a natural 1, but it can make a 7 to hit, or an 8 from a natural 6.
      - Shots that go astray keep their rolls, +2 included, and make as many hits as they would on the enemy. All of them strike the friend that you pick.
      - In a combat, Callous rolls for each hit of an area separately, the stronger one too.
      - Wounds are counted after saves. They are not capped at a unit's Health, and D3+1 wounds are rolled after the saves.

  - kind: text
    name: Lists as text
    styles: [9th-age]
