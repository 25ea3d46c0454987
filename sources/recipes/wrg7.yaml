# Wargames Research Group's amendment sheets, as published, over the owner's copy of its 7th edition ancient rules.
# A book that uses this recipe names those two files; `emend init --recipe wrg7` writes it.
format: 1
extends: ancients
title: WRG Ancient Rules, 7th edition
base: null
sheets: null
fixes: ../../amendments/wrg7/suggested.fixes

# How its sheets are known: each has all of one of these lists.
marks:
  - [WRG, 7th edition, October 1988, July 1991, P.13. Para 2. Line 6, P.15. Para 11. Line 4]
  - [WRG, 7th edition, Nov 1987, Sept 1988, P.4. Para 8. Line 4, P.6. Para 9. Line 4]

# These name the sample's own rules. Its procedure stays, and reads the owner's casualty table.
examples: null
qrs: null
