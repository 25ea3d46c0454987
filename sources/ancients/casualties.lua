-- Casualties from the Casualty table.

local TABLE = "Casualty table"

emend.procedure {
  name = "casualties",
  rule = "9",
  help = "the casualties that some figures inflict",
  inputs = {
    { name = "figures", type = "integer", min = 1, max = 1000, help = "how many fight or shoot" },
    { name = "factor", type = "integer", help = "their total factor, after dice and modifiers" },
  },
  results = { "casualties" },
  ---@param input { figures: integer, factor: integer }
  run = function(input)
    local columns = emend.table(TABLE).columns
    local widest = columns[#columns].max or input.figures
    local parts, total = {}, 0
    for left = input.figures, 1, -widest do
      parts[#parts + 1] = emend.lookup { table = TABLE, row = input.factor, column = math.min(left, widest) }.number
      total = total + parts[#parts]
    end
    if #parts > 1 then
      emend.say("The table stops at %d figures, so the readings are added: %s = %d.", widest,
        table.concat(parts, " + "), total)
    end
    return { casualties = total }
  end,
}
