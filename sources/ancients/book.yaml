# An invented set of ancients rules, with two sheets in the notation of Wargames Research Group.
# To use your own copy of WRG's 7th edition and its published sheets, see `emend init --recipe wrg7`.
format: 1
title: Spear and Standard
base: rules.md
version: "1.1"
date: 2020-03

sheets:
  - ../../amendments/ancients/2020-11.txt
  - ../../amendments/ancients/2021-06.txt

procedures:
  - casualties.lua

examples:
  - name: The spearmen
    rule: "9"
    run: casualties figures=8 factor=1
    expect: {casualties: 12}

qrs:
  - heading: The turn
  - rule: p.4, para 1
    title: Sequence of play
  - rule: p.4, para 2
    title: Orders
    summary: |
      - Attack: move at least half a move toward the enemy.
      - Hold: turn or wheel, but do not advance.
      - Retire: move toward your own table edge.
  - rule: p.1, para 5
    title: Fortune dice
    summary: Light die minus dark die, from -2 to +2.
  - heading: Movement and charges
  - table: Movement table
  - rule: p.6, para 2
    title: Evading
  - rule: p.6, para 4
    title: Disorder
  - heading: Shooting
  - rule: p.7, para 1
    title: Ranges and targets
  - rule: p.7, para 3
    title: Factor
    as-of: "1.2"
    summary: 2 against foot, 3 against mounted, plus the fortune dice.
  - rule: p.7, para 4
  - heading: Combat
  - rule: p.8, para 2
    title: Factor
    as-of: "1.2"
    summary: 3 for lancers and two-handed weapons, 1 for skirmishers, 2 for the rest, plus the fortune dice.
  - rule: p.8, para 4
  - rule: p.8, para 3
    title: Results
  - table: Casualty table
  - heading: Morale
  - rule: p.10, para 1
    title: Test
    summary: One die. Veterans pass on 2 or more, trained on 3, raw on 4. Failing shakes a unit, or breaks a shaken one.
  - rule: p.10, para 2
    title: When to test
