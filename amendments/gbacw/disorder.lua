-- Module 3 of the retrofit: disorder takes the place of pins, and is the step before a rout.

local say, steps = emend.say, emend.steps

emend.input("fire", {
  name = "state",
  choices = { "steady", "disordered", "routed" },
  default = "steady",
  help = "before the fire",
})

---@param unit Unit
local function disorder(unit)
  if unit.state == "steady" then
    say("The unit is disordered.")
    unit.state = "disordered"
  else
    say("The unit is %s already.", unit.state)
  end
end

emend.replace {
  name = "after_loss",
  ---@param unit Unit
  ---@param starred boolean
  run = function(_, unit, starred)
    if starred then
      say("The starred result is taken as a plain numbered one (our reading).")
    end
    disorder(unit)
    if unit.modifier ~= 0 then
      say("Only the modifier for having lost over half its SP applies here; modifier= is taken to be that.")
    end
    if not Check(unit, "the Disorder Check") then
      steps.rout(unit)
    end
  end,
}

emend.replace {
  name = "pin_or_rout",
  ---@param unit Unit
  run = function(_, unit)
    if Check(unit, "the Disorder Check") then
      disorder(unit)
    else
      steps.rout(unit)
    end
  end,
}

emend.replace {
  name = "possible_pin",
  ---@param unit Unit
  run = function(_, unit)
    if Check(unit, "the Disorder Check") then
      return
    elseif unit.state == "steady" then
      disorder(unit)
    else
      say("It was %s already.", unit.state)
      steps.rout(unit)
    end
  end,
}

emend.replace {
  name = "rally_effect",
  ---@param previous fun()
  run = function(previous)
    previous()
    say("A unit that rallies from a rout is left disordered; one that rallies from disorder is steady again.")
  end,
}
