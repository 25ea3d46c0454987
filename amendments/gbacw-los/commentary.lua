-- The commentary restores the plateau rules, and adds crests, separate rises, woods and unbroken descents.

local say, steps = emend.say, emend.steps

---@param line Line
---@param place Place
---@return boolean
local function is_past_crest(line, place)
  local level_behind = 0
  for _, level in ipairs(line.behind or {}) do
    if level > line.high then
      return false
    elseif level < line.high then
      break
    end
    level_behind = level_behind + 1
  end
  if line.behind and place.from_high > level_behind then
    say("The higher unit is behind the crest: %s is %d from it, with %d of that level behind it, and blocks.",
      place.name, place.from_high, level_behind)
    return true
  end
  return false
end

---@param line Line
---@param place Place
---@return boolean
local function is_separate_rise(line, place)
  for between = 1, place.from_high - 1 do
    local first, second = table.unpack(line.places[between])
    local dips = first.ground < line.high
    if second then
      dips = steps.hexside(dips, second.ground < line.high)
    end
    if dips then
      say("Level with the higher unit but parted from it by lower ground, %s blocks.", place.name)
      return true
    end
  end
  return false
end

---@param line Line
---@param from_high integer
---@return Place
local function tallest(line, from_high)
  local first, second = table.unpack(line.places[from_high])
  return second and second.level > first.level and second or first
end

---@param kind string
---@return number
local function steepness(kind)
  return emend.lookup { table = "10.25", row = kind, quiet = true }.number
end

---How abruptly the line falls across a side; 0 if it does not.
---@param line Line
---@param side integer
---@return number
local function fall_at(line, side)
  if side < 1 then
    return 0
  end
  local near, far = tallest(line, side - 1), tallest(line, side)
  if near.woods and near.level > far.level then
    return steepness("Woods")
  end
  return line.slopes[side] and near.ground > far.ground and steepness(line.slopes[side]) or 0
end

---Whether a side continues a run of abrupt falls, none steeper than the one above it.
---@param line Line
---@param side integer
---@return boolean
local function is_unbroken(line, side)
  local first = side
  while fall_at(line, first) > 0 and fall_at(line, first - 1) > 0 do
    if fall_at(line, first) > fall_at(line, first - 1) then
      return false
    end
    first = first - 1
  end
  return first < side
end

---@param line Line
---@param side integer
---@return boolean
local function is_nearer_lower(line, side)
  return line.high > line.low and 2 * side - 1 > line.range
end

emend.step {
  name = "edge_of_woods",
  rule = "10.25",
  ---@param line Line
  ---@param place Place
  ---@return boolean blocks
  run = function(line, place)
    local side = place.from_high + 1
    if not place.woods or place.level <= line.low or not is_nearer_lower(line, side) then
      return false
    elseif is_unbroken(line, side) then
      say("The woods in %s continue an unbroken descent, and do not block.", place.name)
      return false
    end
    say("The edge of the woods in %s is nearer the lower unit, and hides it.", place.name)
    return true
  end,
}

emend.replace {
  name = "blind_area",
  rule = "10.24",
  ---@param line Line
  ---@param place Place
  ---@return boolean blocks
  run = function(_, line, place)
    if line.high == line.low or place.level < line.high then
      return steps.edge_of_woods(line, place)
    elseif place.woods then
      say("The treetops in %s are level with the higher unit, and block.", place.name)
      return true
    end
    return Plateau(line, place) or is_separate_rise(line, place) or is_past_crest(line, place)
  end,
}

emend.replace {
  name = "slope",
  ---@param previous fun(line: Line, side: integer): boolean
  ---@param line Line
  ---@param side integer
  ---@return boolean blocks
  run = function(previous, line, side)
    if not is_nearer_lower(line, side) then
      return previous(line, side)
    elseif math.max(tallest(line, side - 1).ground, tallest(line, side).ground) <= line.low then
      say("The lower unit is not below the %s slope, which does not block.", line.slopes[side])
      return false
    elseif is_unbroken(line, side) then
      say("The %s slope continues an unbroken descent, no steeper than above, and does not block.", line.slopes[side])
      return false
    end
    return previous(line, side)
  end,
}
