-- Fire combat and the Morale Check in the original rules. Every figure comes from the tables of 9.16 and 9.25.

---@alias State "steady"|"pinned"|"disordered"|"routed"

---@class Unit
---@field morale integer
---@field modifier integer added to each of its checks
---@field state State
---@field removed? boolean it has left the map

---@class FireInput
---@field sp integer[]
---@field weapon string[]
---@field range integer[]
---@field target_sp integer
---@field morale integer
---@field shift integer
---@field target "infantry"|"cavalry"|"artillery"
---@field state State
---@field modifier integer

---@class Strength
---@field small_arms number
---@field artillery number

local say, steps = emend.say, emend.steps

emend.step {
  name = "firing_limit",
  rule = "9.3",
  ---@param sp integer
  ---@return integer
  run = function(sp)
    if sp > 4 then
      say("Only 4 of the %d SP may fire through one hexside.", sp)
    end
    return math.min(sp, 4)
  end,
}

emend.step {
  name = "unit_strength",
  rule = "9.25",
  ---@param sp integer
  ---@param weapon string
  ---@param range integer
  ---@return number strength, boolean is_artillery
  run = function(sp, weapon, range)
    local reach = emend.lookup { table = "9.25", row = weapon, column = "Max Range", quiet = true }
    if range > reach.number then
      emend.refuse("%s cannot fire at %d hexes: its Max Range is %s", reach.row, range, reach.text)
    end
    local multiplier = emend.lookup { table = "9.25", row = weapon, column = range, quiet = true }
    if not multiplier.number then
      emend.refuse("%s has no multiplier at %d hexes, so it may not fire", reach.row, range)
    end
    local strength = sp * multiplier.number
    emend.record("multiplier", multiplier.number)
    say("%s at range %d has a multiplier of %s: %d SP × %s = %s.", reach.row, range, multiplier.text, sp,
      multiplier.text, strength)
    if multiplier.column_note ~= "" then
      say("Fire at this range calls for a further check (see 22.0), which is left to the players.")
    end
    return strength, reach.group:lower():find("artillery") ~= nil
  end,
}

emend.step {
  name = "total_strength",
  rule = "9.16",
  ---@param strength Strength
  ---@return integer
  run = function(strength)
    local total = strength.small_arms + strength.artillery
    if total % 1 ~= 0 then
      say("The table has only whole strengths, so %s is rounded down (our reading).", total)
    end
    return math.floor(total)
  end,
}

emend.step {
  name = "fire_scale",
  rule = "9.16",
  ---@param strength Strength
  ---@param target string
  ---@return string
  run = function(strength, target)
    if strength.artillery == 0 or target == "artillery" then
      return "Small-arms"
    elseif strength.small_arms > 0 then
      emend.warn("the sources give no scale for guns and small arms together; our reading is the Small-arms scale")
      return "Small-arms"
    end
    return "Grapeshot"
  end,
}

emend.step {
  name = "density_shift",
  rule = "8.35",
  ---@param _ integer the SP in the target's hex
  ---@return integer
  run = function(_)
    emend.warn("no density shift is applied, since the sources do not give the original chart; add yours to shift=")
    say("No shift for density is applied.")
    return 0
  end,
}

emend.step {
  name = "morale_die",
  rule = "13.21",
  ---@return string
  run = function()
    return "d6"
  end,
}

---Makes a check, and cites the rule of the step that calls for it.
---@param unit Unit
---@param purpose string
---@return boolean passes
function Check(unit, purpose)
  local roll = emend.roll(steps.morale_die(), purpose)
  local total = roll + unit.modifier
  local shown = unit.modifier == 0 and roll or ("%d %+d = %d"):format(roll, unit.modifier, total)
  local passes = total <= unit.morale
  say(passes and "%s is not above %d: the unit passes." or "%s is above %d: the unit fails.", shown, unit.morale)
  return passes
end

emend.step {
  name = "rout",
  rule = "13.0",
  ---@param unit Unit
  run = function(unit)
    say("The unit routs: it takes a Rout marker and falls back 3 hexes.")
    unit.state = "routed"
  end,
}

---@param unit Unit
local function pin(unit)
  if unit.state == "routed" then
    say("It is routed already, and stays so.")
  else
    say("It is pinned.")
    unit.state = "pinned"
  end
end

emend.step {
  name = "after_loss",
  rule = "9.81",
  ---@param unit Unit
  ---@param starred boolean
  run = function(unit, starred)
    if not Check(unit, "the Morale Check") then
      steps.rout(unit)
    elseif starred and not Check(unit, "the star's second check") then
      pin(unit)
    end
  end,
}

emend.step {
  name = "pin_or_rout",
  rule = "9.83",
  ---@param unit Unit
  run = function(unit)
    if Check(unit, "the P/R check") then
      pin(unit)
    else
      steps.rout(unit)
    end
  end,
}

emend.step {
  name = "possible_pin",
  rule = "9.87",
  ---@param unit Unit
  run = function(unit)
    if not Check(unit, "the pin check") then
      pin(unit)
    end
  end,
}

emend.step {
  name = "possible_rout",
  rule = "9.87",
  ---@param unit Unit
  run = function(unit)
    if not Check(unit, "the rout check") then
      steps.rout(unit)
    end
  end,
}

---A list of one value serves every firer.
---@param input FireInput
---@return Strength
local function add_firers(input)
  local firers = math.max(#input.sp, #input.weapon, #input.range)
  for _, name in ipairs { "sp", "weapon", "range" } do
    if #input[name] ~= 1 and #input[name] ~= firers then
      emend.refuse("%s= has %d values for %d firers; give one, or one for each", name, #input[name], firers)
    end
  end
  local strength = { small_arms = 0, artillery = 0 }
  for i = 1, firers do
    local sp = steps.firing_limit(input.sp[i] or input.sp[1])
    local own, guns = steps.unit_strength(sp, input.weapon[i] or input.weapon[1], input.range[i] or input.range[1])
    local arm = guns and "artillery" or "small_arms"
    strength[arm] = strength[arm] + own
  end
  if firers > 1 then
    say("The %d firers add up to %s.", firers, strength.small_arms + strength.artillery)
  end
  return strength
end

---@param input FireInput
---@return emend.Found
local function roll_for_effect(input)
  local strength = add_firers(input)
  local total = steps.total_strength(strength)
  local query = { table = "9.16", scale = steps.fire_scale(strength, input.target), column = total }
  ---@param shift integer
  ---@return string
  local function column(shift)
    local any_row = { table = "9.16", scale = query.scale, column = total, shift = shift, row = 1, quiet = true }
    return emend.lookup(any_row).column
  end
  emend.record("strength", total)
  say("A strength of %d is column %s on the %s scale.", total, column(0), query.scale)
  query.shift = steps.density_shift(input.target_sp) + input.shift
  if query.shift ~= 0 or input.shift ~= 0 then
    say("A net shift of %+d gives column %s.", query.shift, column(query.shift))
  end
  emend.record("column", column(query.shift))
  local found = emend.roll_on(query)
  emend.record("cell", found.text)
  if found.roll == 1 then
    say("A roll of 1 calls for an ammunition check on the firer.")
  end
  return found
end

local CHECKS = { ["P/R"] = "pin_or_rout", P = "possible_pin", R = "possible_rout" }

emend.procedure {
  name = "fire",
  rule = "9.16",
  help = "one or more units fire at a hex",
  inputs = {
    { name = "sp", type = "integer", min = 1, list = true, help = "each firer's Strength Points" },
    { name = "weapon", type = "text", list = true, help = "its code on the Range Effects Chart" },
    { name = "range", type = "integer", min = 1, list = true, help = "its range in hexes" },
    { name = "target_sp", type = "integer", min = 1, help = "Strength Points in the target's hex" },
    { name = "morale", type = "integer", min = 0, max = 10, help = "the target's Morale or Cohesion" },
    { name = "shift", type = "integer", default = 0, help = "columns for formation, facing and terrain" },
    { name = "target", choices = { "infantry", "cavalry", "artillery" }, default = "infantry", help = "its arm" },
    { name = "state", choices = { "steady", "pinned", "routed" }, default = "steady", help = "before the fire" },
    { name = "modifier", type = "integer", default = 0, help = "added to the roll of each of its checks" },
  },
  results = { "column", "loss", "state" },
  ---@param input FireInput
  run = function(input)
    local found = roll_for_effect(input)
    ---@type Unit
    local unit = { morale = input.morale, modifier = input.modifier, state = input.state }
    local loss = math.min(found.number or 0, input.target_sp)
    if loss == input.target_sp then
      say("The target loses all its %d SP, so no unit is left to make a check.", loss)
    elseif loss > 0 then
      say("The target loses %d SP.", loss)
      steps.after_loss(unit, found.rest == "*")
    elseif CHECKS[found.rest] then
      steps[CHECKS[found.rest]](unit)
    elseif found.rest == "-" or found.number == 0 then
      say("The fire has no effect.")
    else
      emend.refuse("the table's result %q is none that its legend explains", found.text)
    end
    return {
      column = found.column,
      loss = loss,
      state = unit.state,
      eliminated = loss == input.target_sp or nil,
      removed = unit.removed,
    }
  end,
}

emend.procedure {
  name = "morale",
  rule = "13.21",
  help = "a Morale Check",
  inputs = {
    { name = "morale", type = "integer", min = 0, max = 10, help = "the unit's Morale or Cohesion" },
    { name = "modifier", type = "integer", default = 0, help = "added to the roll" },
  },
  results = { "passes" },
  ---@param input { morale: integer, modifier: integer }
  run = function(input)
    local unit = { morale = input.morale, modifier = input.modifier, state = "steady" }
    return { passes = Check(unit, "the Morale Check") }
  end,
}
