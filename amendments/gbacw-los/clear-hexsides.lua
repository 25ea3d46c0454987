-- The retrofit's ruling: a line along a hexside is clear if either side is.

emend.replace {
  name = "hexside",
  ---@param first boolean
  ---@param second boolean
  ---@return boolean
  run = function(_, first, second)
    if first ~= second then
      emend.say("The line follows a hexside, and passes since one side is clear.")
    end
    return first and second
  end,
}
