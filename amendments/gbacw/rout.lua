-- Module 4 of the retrofit: a routed unit leaves the map.

local say = emend.say

emend.input("fire", {
  name = "state",
  choices = { "steady", "disordered" },
  default = "steady",
  help = "before the fire; a routed unit is off the map",
})

emend.replace {
  name = "rout",
  ---@param unit Unit
  run = function(_, unit)
    say("The unit routs: it leaves the map for the box of routed units, with its strength chit.")
    unit.state, unit.removed = "routed", true
  end,
}

emend.replace {
  name = "rally_effect",
  ---@param previous fun()
  run = function(previous)
    previous()
    say("A unit in the box must wait for a later player turn, with its Brigade Leader 4 hexes from the enemy.")
  end,
}
