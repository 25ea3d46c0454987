# Two versions of the GBACW line-of-sight rules, in new words, after Jim Dauphinais's commentary. All of it is unofficial.
format: 1
title: GBACW line of sight (unofficial digest)

editions:
  - {version: "4.4", base: 4.4.md}
  - {version: "4.5", base: 4.5.md}

modules:
  commentary:
    title: Clarifications and extensions
    file: ../../amendments/gbacw-los/commentary.md
    since: "4.5"
    passages: {passage: An unofficial, as: commentary}
  clear-hexsides:
    title: Clear hexsides
    file: ../../amendments/gbacw-los/clear-hexsides.md
    since: "4.5"
    passages: {passage: An unofficial, as: commentary}

procedures:
  - los.lua
  - {file: los-4.5.lua, since: "4.5"}
  - {file: ../../amendments/gbacw-los/commentary.lua, with: commentary}
  - {file: ../../amendments/gbacw-los/clear-hexsides.lua, with: clear-hexsides}

qrs:
  - heading: Tracing
  - {rule: Tracing}
  - {rule: Blocking hexes}
  - {rule: Heights}
  - {rule: Along a hexside}
  - heading: What blocks
  - {rule: Higher ground between, without: commentary}
  - rule: Higher ground between
    title: Ground between
    with: ["4.5", commentary]
    summary: |
      A hex higher than both units blocks. When the units' levels differ, a hex level with the higher unit blocks if:
      - It is nearer the lower unit (the midpoint is not).
      - Behind a crest: it is further from the higher unit than the count of same-level hexes directly behind that unit.
      - Lower ground parts it from the higher unit.
      - It holds blocking terrain.
  - {rule: Looking down, without: "4.5"}
  - {rule: Looking up, without: "4.5"}
  - {rule: Slope hexsides, with: "4.5"}
  - {rule: Troops in the way}
  - {rule: Both ways, with: "4.5"}
  - heading: Artillery
  - {rule: Gun depression}
