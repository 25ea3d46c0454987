# Wargames Research Group's amendment sheets, as published, over the owner's copy of its 7th edition ancient rules.
# A book that uses this recipe names those two files; `emend init --recipe wrg7` writes it.
format: 1
extends: ancients
title: WRG Ancient Rules, 7th edition
base: null
sheets: null
fixes: ../../amendments/wrg7/suggested.fixes

# These name the sample's own rules. Its procedure stays, and reads the owner's casualty table.
examples: null
qrs: null
