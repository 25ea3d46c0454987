# A digest of the original GBACW rules, with Russ Gifford's retrofit as modules. All of it is unofficial.
# To use your own rulebook and the retrofit as published, see `emend init --recipe gbacw`.
format: 1
title: Great Battles of the American Civil War (unofficial digest)
base: rules.md

books:
  series:
    title: the GBACW series rules of 2021

modules:
  gbacw4:
    title: The GBACW4 retrofit
    file: ../../amendments/gbacw/gbacw4.md
    passages:
      - {passage: "8.35", supersedes: "8.35"}
      - {passage: "9.3", supersedes: "9.3"}
      - {passage: "13.11", supersedes: "13.11"}
  facing:
    title: Facing
    file: ../../amendments/gbacw/facing.md
    requires: gbacw4
    cites: series
    imports:
      - {book: series, rules: 7.0 to 7.23, with: "5.43"}
  reaction:
    title: Reaction movement
    file: ../../amendments/gbacw/reaction.md
    requires: gbacw4
    cites: series
    imports:
      - {book: series, rules: 9.6 to 9.63, with: "5.52"}
  disorder:
    title: Disorder in place of pins
    file: ../../amendments/gbacw/disorder.md
    requires: gbacw4
    passages:
      - {passage: "9.16", supersedes: "9.16, last paragraph"}
      - {passage: "9.81", supersedes: "9.81"}
      - {passage: "9.83", supersedes: "9.83"}
      - {passage: "9.87", supersedes: "9.87"}
  rout:
    title: The newer rout
    file: ../../amendments/gbacw/rout.md
    requires: [gbacw4, disorder]
    passages:
      - {passage: "13.3", supersedes: "13.3"}
  command:
    title: Command chits
    file: ../../amendments/gbacw/command.md
    requires: gbacw4
    cites: series
    imports:
      - {book: series, rules: 4.0 to 6.0, with: "4.0"}
  los:
    title: The newer line of sight
    file: ../../amendments/gbacw/los.md
    requires: gbacw4

procedures:
  - fire.lua
  - rally.lua
  - {file: ../../amendments/gbacw/gbacw4.lua, with: gbacw4}
  - {file: ../../amendments/gbacw/facing.lua, with: facing}
  - {file: ../../amendments/gbacw/disorder.lua, with: disorder}
  - {file: ../../amendments/gbacw/rout.lua, with: rout}

# The retrofit's Example 1 disagrees with its own range chart. The recipe has it, and `emend check` reports it there.
examples:
  - name: Examples 3 and 4
    run: fire sp=7 weapon=M range=1 target_sp=10 morale=6
    with: gbacw4
    dice: [4, 7]
    expect: {multiplier: 2, strength: 7, column: 7 to 10, cell: P/R, state: routed}
  - name: Example 5, with the leader near
    run: rally unit=3624 leader=3526 range=4 enemy=3725 facing=3625
    with: gbacw4
    expect: {rallies: true}
  - name: Example 5, with the enemy between
    run: rally unit=3624 leader=3827 range=4 enemy=3725 facing=3625
    with: gbacw4
    expect: {rallies: false, distance: 5}

# The recipe shares this list, so it names only rules whose numbers the retrofit gives.
qrs:
  - heading: The turn
  - {steps: "4.0", title: Sequence of play}

  - heading: Fire
  - {table: "9.16", title: Fire Combat Results Table}
  - {table: "9.25", title: Range Effects Chart}
  - rule: "9.3"
    title: Who fires
    summary: Up to 4 SP through each frontal hexside.
    without: gbacw4
  - rule: "9.3"
    title: Who fires
    summary: Up to 8 SP through each frontal hexside.
    with: gbacw4
  - rule: ["9.16", "9.25"]
    title: Procedure
    also: [gbacw4, disorder]
    summary: |
      - SP × the multiplier for range (9.25); add up all who fire.
      - Find the column (9.16). Artillery reads Grapeshot, unless it fires at artillery.
      - Shift for density, formation, facing and terrain.
      - Roll a d6. On a 1, check ammunition.
  - rule: "9.17"
    title: Small arms
    summary: Halve their strength, after range and before shifts. Never halve artillery.
    with: gbacw4
  - {table: "8.35", title: Density, with: gbacw4}

  - heading: Morale
  - rule: "13.21"
    title: Morale Check
    summary: Roll a d6. Above the unit's Morale fails.
    without: gbacw4
  - rule: ["13.11", "13.21"]
    title: Morale Check
    summary: Roll a d10 (0 is 10). Above the unit's Cohesion fails.
    with: gbacw4
    also: [disorder, rout]
  - rule: ["9.81", "9.83", "9.87"]
    title: Results
    also: gbacw4
    without: disorder
    summary: |
      - A loss: check, and rout on a failure.
      - P/R: check. Pinned on a pass, routed on a failure.
      - P or R: check. A failure pins or routs.
  - rule: ["9.81", "9.83", "9.87"]
    title: Results
    with: disorder
    summary: |
      - A loss, or P/R: disordered, then check, and rout on a failure.
      - R: check. A failure disorders and routs.
      - P: check. A failure disorders, or routs a unit that is disordered already.
  - rule: "13.21"
    title: Rout
    summary: End the phase 3 hexes away, toward your own lines, by the way of least enemy fire and fewest Movement Points.
    also: [gbacw4, disorder]
    without: rout
  - module: rout
    title: Rout
    summary: Take the unit off the map, with its chit. From the next player turn it may rally, if its Brigade Leader is 4 hexes from an enemy.
  - rule: "12.27"
    title: Green units
    summary: Pass an extra d10 check to enter melee, unless stacked with their Brigade Leader or a higher commander.
    with: gbacw4

  - heading: Rally
  - rule: "13.52"
    title: Routed units
    without: gbacw4
    summary: |
      Unless it is independent, a unit needs one of these in its own Rally Phase:
      - A leader in its hex.
      - Its Brigade Leader within his Effectiveness Radius, by a path clear of the enemy and their ZOCs. This takes Rally Points.
  - rule: "13.52"
    title: Routed units
    with: gbacw4
    also: [disorder, rout]
    summary: |
      Unless it is independent, a unit needs one of these in its own Rally Phase:
      - A leader in its hex.
      - Its Brigade Leader within his Command Range, by a path clear of the enemy and their ZOCs. This takes no Rally Points.
  - rule: "13.52"
    title: Disorder
    summary: Rally from it as from rout. A unit that rallies from rout is left disordered.
    with: disorder
    also: rout

  - heading: Movement
  - rule: "5.20"
    title: Movement Points
    summary: Infantry 6, artillery 8, cavalry 9. Costs and heights are on each game's terrain chart.
    with: gbacw4
  - module: facing
    title: Facing
    summary: |
      - Face a vertex. ZOC and fire go through its two hexes.
      - Move only into a hex that you face.
      - One vertex is free at the start and in each hex entered; more cost MP. About face: 1 MP, and reverse the stack.
      - Turning is free in road movement, and after a rally.
  - module: reaction
    title: Reaction
    summary: Once in the enemy's turn, change facing (mounted cavalry and artillery may be able to move). Check Cohesion on a d10 first; a failure disorders.

  - heading: Line of sight
  - {term: Line of Sight (LOS), with: gbacw4, optional: true}
  - {term: Blocking Terrain, with: gbacw4, optional: true}
