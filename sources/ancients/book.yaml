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
