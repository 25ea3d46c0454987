-- Five dice rolled one at a time, and all kept, so that exact odds must replay all 7,776 sequences.
emend.procedure {
  name = "total",
  rule = "1.1",
  results = { "total" },
  ---@return { total: integer }
  run = function()
    local faces, total = {}, 0
    for i = 1, 5 do
      faces[i] = emend.roll("d6")
      total = total + faces[i]
    end
    return { total = total }
  end,
}
