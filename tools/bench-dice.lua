-- Five dice rolled one at a time, so that exact odds must replay all 7,776 sequences.
emend.procedure {
  name = "total",
  rule = "1.1",
  results = { "total" },
  ---@return { total: integer }
  run = function()
    local total = 0
    for _ = 1, 5 do
      total = total + emend.roll("d6")
    end
    return { total = total }
  end,
}
