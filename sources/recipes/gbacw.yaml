# Russ Gifford's GBACW4 retrofit, as published, over the owner's copy of SPI's standard rules.
# A book that uses this recipe names those two files; `emend init --recipe gbacw` writes it.
format: 1
extends: gbacw
title: Great Battles of the American Civil War
base: null

# How the retrofit is known: it has all of these.
marks:
  - [Gifford, GBACW 1.0, Morale Thoughts, Casualty Thoughts, Module 1 Facing, Module 2 Reaction Movement]

modules:
  gbacw4:
    title: The GBACW4 retrofit
    file: null
    part: main
    cites: {book: series, only: 4.12 to 4.14}
    passages:
      # The fire and range tables are the original game's, and are printed apart from its rules.
      - {passage: "9.16", as: reprint, supersedes: ["9.16, table | none", "9.16, legend | none"]}
      - {passage: "9.25", as: reprint, supersedes: ["9.25, table | none", "9.25, legend | none"]}
      - {passage: "8.35", supersedes: "8.35, table | none"}
      - {passage: "9.3", supersedes: "9.3, para 1"}
      - {passage: Example 1, with: "9.17"}
      - {passage: Example 2, with: "9.81 | 9.0"}
      - {passage: Example 3, with: "9.17"}
      - {passage: Example 4, with: "9.83 | 9.0"}
      - {passage: Example 5, through: Last Question, with: "13.52 | 13.0"}

  facing:
    file: null
    in: gbacw4
    part: module-1
    passages:
      - {with: "7.0 | 5.0"}
    imports:
      - {book: series, rules: 7.0 to 7.23, with: "7.0 | 5.0"}

  reaction:
    file: null
    in: gbacw4
    part: module-2
    passages:
      - {with: "5.0"}
      - {passage: This is a very, as: commentary, with: "5.0"}
      - {passage: The rules are very, as: commentary, with: "5.0"}
    imports:
      - {book: series, rules: 9.6 to 9.63, with: "5.0"}

  disorder:
    file: null
    in: gbacw4
    part: module-3
    passages:
      - {passage: In Part 1, as: commentary, with: "13.0"}
      - {passage: Any call for, through: Any Disordered Unit, with: ["13.21 | 13.0", "9.87 | none"]}
      - passage: "Any # result"
        through: Any P/R check
        with: ["9.16", "9.81 | none", "9.83 | none"]
        supersedes: "9.16, legend"
      - {passage: Rallies, through: When a unit rallies from Rout, with: "13.52 | 13.0"}
      - {passage: This offers great, as: commentary, with: "13.0"}

  rout:
    file: null
    in: gbacw4
    part: module-4
    cites: {book: series, except: "13.52"}
    passages:
      - {passage: GBACW 4 treats, through: However, as: commentary, with: "13.0"}
      - {passage: When a Disordered, with: "13.21 | 13.0"}
      - {passage: Beginning in the, with: "13.52 | 13.0"}

  command:
    file: null
    in: gbacw4
    part: module-5
    passages:
      - {passage: This one will, as: commentary, with: "4.0"}
      - {passage: Read Rule Sections, with: "4.0"}
      - {passage: If you need, as: commentary, with: "4.0"}

  los:
    file: null
    in: gbacw4
    part: module-5b
    cites: series
    passages:
      - {with: "10.0 | 9.0"}
      - {passage: The rules are NOT, through: If you get, as: commentary, with: "10.0 | 9.0"}

examples:
  - name: Example 1
    rule: "9.25"
    run: fire sp=10 weapon=R range=2 target_sp=8 morale=6
    with: gbacw4
    expect: {multiplier: 2, column: 7 to 10}
