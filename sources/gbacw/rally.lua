-- Whether a Brigade Leader reaches a routed unit. Hexes are numbered by column and row, and odd columns sit lower.

---@alias Hex integer column × 100 + row

---@class RallyInput
---@field unit string
---@field leader string
---@field range integer
---@field enemy? string[]
---@field facing? string[]

local say, steps = emend.say, emend.steps

---The hex grid, which modules use too.
Grid = {}

---@param text string
---@return Hex
function Grid.parse(text)
  if not text:match("^%d%d%d%d$") then
    emend.refuse("%q is no hex; give its four digits, such as 3624", text)
  end
  return math.tointeger(tonumber(text, 10))
end

---@param hexes Hex[]
---@return string
function Grid.names(hexes)
  local names = {}
  for i, hex in ipairs(hexes) do
    names[i] = ("%04d"):format(hex)
  end
  return table.concat(names, ", ")
end

---Clockwise from the top; false where the numbers run out.
---@param hex Hex
---@return (Hex|false)[]
function Grid.around(hex)
  local column, row = hex // 100, hex % 100
  local drop = column % 2
  local around = {}
  for i, step in ipairs { { 0, -1 }, { 1, drop - 1 }, { 1, drop }, { 0, 1 }, { -1, drop }, { -1, drop - 1 } } do
    local c, r = column + step[1], row + step[2]
    around[i] = c >= 0 and c <= 99 and r >= 0 and r <= 99 and c * 100 + r
  end
  return around
end

---The place of a neighbour in `Grid.around`.
---@param hex Hex
---@param neighbour Hex
---@return integer
function Grid.direction(hex, neighbour)
  for i, other in ipairs(Grid.around(hex)) do
    if other == neighbour then
      return i
    end
  end
  return emend.refuse("the unit in %04d cannot face %04d, which is not next to it", hex, neighbour)
end

emend.step {
  name = "zone_of_control",
  rule = "2.0",
  ---@param enemy Hex
  ---@param facing string
  ---@return Hex[]
  run = function(enemy, facing)
    local around, front = Grid.around(enemy), Grid.direction(enemy, Grid.parse(facing))
    local zone = {}
    for turn = -1, 1 do
      zone[#zone + 1] = around[(front - 1 + turn) % 6 + 1] or nil
    end
    say("The enemy in %04d faces %s, so its Zone of Control is %s.", enemy, facing, Grid.names(zone))
    return zone
  end,
}

---@param from Hex
---@param to Hex
---@param closed table<Hex, boolean>
---@return Hex[]? path without its first hex
local function shortest_path(from, to, closed)
  local came_from, queue = { [from] = from }, { from }
  for _, hex in ipairs(queue) do
    if hex == to then
      local path = {}
      while hex ~= from do
        table.insert(path, 1, hex)
        hex = came_from[hex]
      end
      return path
    end
    for _, next_hex in ipairs(Grid.around(hex)) do
      if next_hex and not came_from[next_hex] and (next_hex == to or not closed[next_hex]) then
        came_from[next_hex] = hex
        queue[#queue + 1] = next_hex
      end
    end
  end
  return nil
end

---@param input RallyInput
---@param unit Hex
---@param leader Hex
---@return table<Hex, boolean>
local function closed_hexes(input, unit, leader)
  local enemies, facings = input.enemy or {}, input.facing or {}
  if #enemies ~= #facings then
    emend.refuse("give one facing= for each enemy=")
  end
  local closed = {}
  for i, text in ipairs(enemies) do
    local enemy = Grid.parse(text)
    if enemy == unit or enemy == leader then
      emend.refuse("hex %04d cannot hold both sides", enemy)
    end
    closed[enemy] = true
    for _, hex in ipairs(steps.zone_of_control(enemy, facings[i])) do
      closed[hex] = true
    end
  end
  if unit ~= leader and (closed[unit] or closed[leader]) then
    say("A Zone of Control at either end does not close the path (our reading).")
  end
  return closed
end

emend.step {
  name = "rally_effect",
  rule = "13.52",
  run = function()
    say("The unit rallies, at a cost in Rally Points.")
  end,
}

emend.procedure {
  name = "rally",
  rule = "13.52",
  help = "whether a Brigade Leader can rally a routed unit",
  inputs = {
    { name = "unit", type = "text", help = "the routed unit's hex, such as 3624" },
    { name = "leader", type = "text", help = "its Brigade Leader's hex" },
    { name = "range", type = "integer", min = 0, help = "his Effectiveness Radius or Command Range" },
    { name = "enemy", type = "text", list = true, optional = true, help = "the hexes of enemy units" },
    { name = "facing", type = "text", list = true, optional = true, help = "the hex that each of them faces" },
  },
  results = { "rallies", "distance" },
  ---@param input RallyInput
  run = function(input)
    local unit, leader = Grid.parse(input.unit), Grid.parse(input.leader)
    local path = shortest_path(leader, unit, closed_hexes(input, unit, leader))
    if not path then
      say("No path from %04d to %04d is clear of enemy units and their zones.", leader, unit)
      return { rallies = false }
    elseif #path == 0 then
      say("The leader is in the unit's hex.")
    else
      say("The shortest clear path from %04d is %s: a distance of %d.", leader, Grid.names(path), #path)
    end
    if #path <= input.range then
      say("That is within his range of %d.", input.range)
      steps.rally_effect()
    else
      say("That is beyond his range of %d, so the unit stays routed.", input.range)
    end
    return { rallies = #path <= input.range, distance = #path }
  end,
}
