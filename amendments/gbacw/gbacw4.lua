-- Part 1 of the retrofit: Strength Points of 50 men, the density chart, and checks on a d10.

local say = emend.say

emend.replace {
  name = "firing_limit",
  ---@param sp integer
  ---@return integer
  run = function(_, sp)
    if sp > 8 then
      say("Only 8 of the %d SP may fire through one hexside.", sp)
    end
    return math.min(sp, 8)
  end,
}

emend.replace {
  name = "total_strength",
  rule = "9.17",
  ---@param previous fun(strength: Strength): integer
  ---@param strength Strength
  ---@return integer
  run = function(previous, strength)
    local half = math.floor(strength.small_arms / 2)
    if strength.small_arms > 0 then
      local rounded = half * 2 ~= strength.small_arms and ", rounded down (our reading)" or ""
      say("Small arms are halved: %s becomes %d%s.", strength.small_arms, half, rounded)
    end
    return previous { small_arms = half, artillery = strength.artillery }
  end,
}

emend.replace {
  name = "density_shift",
  ---@param target_sp integer
  ---@return integer
  run = function(_, target_sp)
    local shift = emend.lookup { table = "8.35", column = target_sp, quiet = true }
    say("%d SP in the target's hex (%s) give a density shift of %s.", target_sp, shift.column, shift.text)
    return shift.number
  end,
}

emend.replace {
  name = "morale_die",
  ---@return string
  run = function()
    return "d10"
  end,
}

emend.replace {
  name = "rally_effect",
  run = function()
    say("The unit rallies, and that takes no Rally Points.")
  end,
}
