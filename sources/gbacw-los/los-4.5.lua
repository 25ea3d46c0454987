-- Version 4.5 lost the two plateau rules, gave their numbers to others, and has a new slope rule.

emend.replace { name = "troops_count", rule = "10.27" }
emend.replace { name = "hexside", rule = "10.28" }

emend.replace {
  name = "blind_area",
  ---@return boolean blocks
  run = function()
    return false
  end,
}

emend.replace {
  name = "slope",
  rule = "10.25",
  ---@param line Line
  ---@param side integer
  ---@return boolean blocks
  run = function(_, line, side)
    local kind = line.slopes[side]
    if line.high == line.low then
      emend.say("Neither unit is higher, so the %s slope does not block.", kind)
      return false
    end
    local past_half = 2 * side - 1 - line.range
    local where = past_half > 0 and "nearer the lower unit" or past_half == 0 and "halfway" or "nearer the higher unit"
    emend.say("The %s slope is %s, and %s.", kind, where, past_half > 0 and "blocks" or "does not block")
    return past_half > 0
  end,
}
