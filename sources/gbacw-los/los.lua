-- Line of sight in version 4.4. Heights come from the table of 10.23.

---@class Place one hex on the line
---@field name string for the trace
---@field ground number its level
---@field level number the same, with what stands in it
---@field woods boolean
---@field from_high integer hexes from the higher unit (from the firer, if the two are level)

---@class Line seen from the higher unit
---@field range integer
---@field high number the higher unit's level
---@field low number
---@field places Place[][] by hexes from the higher unit, from 0; two where the line follows a hexside
---@field slopes table<integer, string> the kind of the side that leads into `places[i]`
---@field behind? number[] the levels beyond the higher unit
---@field firer_is_lower boolean

---@class SightInput
---@field hexes string[]
---@field slopes? string[]
---@field behind? number[]
---@field arm "small-arms"|"artillery"

local say, steps = emend.say, emend.steps

local CONTENTS = { w = "Woods", o = "Orchard", u = "Infantry", a = "Artillery" }
local SLOPES = { minor = true, steep = true, sheer = true }

emend.step {
  name = "troops_count",
  rule = "10.28",
  ---@param name string
  ---@param from_target integer
  ---@param range integer
  ---@param arm string
  ---@return boolean
  run = function(name, from_target, range, arm)
    if arm == "artillery" and range >= 4 and from_target > 2 then
      say("At a range of %d, guns fire over the troops in %s, which are %d hexes from the target.", range, name,
        from_target)
      return false
    end
    return true
  end,
}

emend.step {
  name = "height",
  rule = "10.23",
  ---@param place Place
  ---@param letter string
  run = function(place, letter)
    local added = emend.lookup { table = "10.23", row = CONTENTS[letter], quiet = true }
    place.level = math.max(place.level, place.ground + added.number)
    place.woods = place.woods or letter == "w"
    say("%s in %s: %s added to level %s.", added.row, place.name, added.number > 0 and added.text or "nothing",
      place.ground)
  end,
}

emend.step {
  name = "higher_ground",
  rule = "10.24",
  ---@param line Line
  ---@param place Place
  ---@return boolean blocks
  run = function(line, place)
    if place.level > line.high then
      say("At level %s, %s is higher than both units, and blocks.", place.level, place.name)
    end
    return place.level > line.high
  end,
}

---The plateau rule, which 4.4 gives once for each direction and the commentary restores.
---@param line Line
---@param place Place
---@return boolean blocks
function Plateau(line, place)
  local blocks = line.high > line.low and place.level == line.high and place.from_high * 2 > line.range
  if blocks then
    say("Level with the higher unit and nearer the lower, %s blocks.", place.name)
  end
  return blocks
end

emend.step { name = "looking_down", rule = "10.25", run = Plateau }
emend.step { name = "looking_up", rule = "10.26", run = Plateau }

emend.step {
  name = "blind_area",
  ---@param line Line
  ---@param place Place
  ---@return boolean blocks
  run = function(line, place)
    return steps[line.firer_is_lower and "looking_up" or "looking_down"](line, place)
  end,
}

emend.step {
  name = "slope",
  rule = "10.27",
  ---@param line Line
  ---@param side integer
  ---@return boolean blocks
  run = function(line, side)
    emend.warn("the sources do not give the slope rule of version 4.4, so slopes= is ignored")
    say("The %s slope is not judged.", line.slopes[side])
    return false
  end,
}

emend.step {
  name = "hexside",
  rule = "10.29",
  ---@param first boolean
  ---@param second boolean
  ---@return boolean
  run = function(first, second)
    if first ~= second then
      say("The line follows a hexside, and is blocked although one side is clear.")
    end
    return first or second
  end,
}

emend.step {
  name = "guns_can_aim",
  rule = "10.67",
  ---@param line Line
  ---@return boolean
  run = function(line)
    local drop = line.high - line.low
    local can = drop < 2 * line.range
    if not can then
      say("A difference of %s levels at a range of %d is 2 or more for each hex: guns cannot aim so steeply.", drop,
        line.range)
      if line.range > 1 then
        say("The rule speaks only of adjacent hexes; this is what the commentary takes it to mean at longer ranges.")
      end
    end
    return can
  end,
}

---@param text string
---@return number level, string letters
local function read_hex(text)
  local level, letters = text:lower():match("^(%-?%d+)([woua]*)$")
  if not level then
    emend.refuse("%q is no hex; give a level and any of w, o, u and a, such as 2w, or 1/1w along a hexside", text)
  end
  return tonumber(level), letters
end

---What stands in the firer's or the target's own hex does not count.
---@param input SightInput
---@param index integer
---@param from_high integer
---@return Place[]
local function read_places(input, index, from_high)
  local range = #input.hexes - 1
  local first, second = input.hexes[index]:match("^(.-)/(.*)$")
  local places = {}
  for i, text in ipairs { first or input.hexes[index], second } do
    local ground, letters = read_hex(text)
    local name = second and ("hex %d (%s side)"):format(index, i == 1 and "first" or "second") or "hex " .. index
    places[i] = { name = name, ground = ground, level = ground, woods = false, from_high = from_high }
    for letter in (index > 1 and index <= range and letters or ""):gmatch(".") do
      if letter ~= "u" or steps.troops_count(name, range + 1 - index, range, input.arm) then
        steps.height(places[i], letter)
      end
    end
  end
  return places
end

---@param input SightInput
---@return Line
local function read_line(input)
  local range = #input.hexes - 1
  if range < 1 then
    emend.refuse("give at least two hexes: the firer's and the target's")
  end
  local firer, target = read_hex(input.hexes[1]), (read_hex(input.hexes[range + 1]))
  say("The firer is on level %s and the target on level %s, at a range of %d.", firer, target, range)
  ---@type Line
  local line = {
    range = range,
    high = math.max(firer, target),
    low = math.min(firer, target),
    places = {},
    slopes = {},
    behind = input.behind,
    firer_is_lower = firer < target,
  }
  for index = 1, range + 1 do
    local from_high = line.firer_is_lower and range + 1 - index or index - 1
    line.places[from_high] = read_places(input, index, from_high)
  end
  for _, text in ipairs(input.slopes or {}) do
    local after, kind = text:lower():match("^(%d+):(%a+)$")
    after = tonumber(after or "")
    if not SLOPES[kind] or after < 1 or after > range then
      emend.refuse("%q is no slope; give a hex from 1 to %d, and minor, steep or sheer, such as 1:steep", text, range)
    end
    line.slopes[line.firer_is_lower and range + 1 - after or after] = kind
  end
  return line
end

---@param line Line
---@return boolean
local function is_blocked(line)
  for step = 1, line.range do
    local side = line.firer_is_lower and line.range + 1 - step or step
    if line.slopes[side] and steps.slope(line, side) then
      return true
    end
    local blocks = {}
    for i, place in ipairs(step < line.range and line.places[line.firer_is_lower and side - 1 or side] or {}) do
      blocks[i] = steps.higher_ground(line, place) or steps.blind_area(line, place)
    end
    if #blocks == 1 and blocks[1] or #blocks == 2 and steps.hexside(blocks[1], blocks[2]) then
      return true
    end
  end
  return false
end

emend.procedure {
  name = "los",
  rule = "10.21",
  help = "whether a unit can see its target, and may fire",
  inputs = {
    {
      name = "hexes",
      type = "text",
      list = true,
      help = "from firer to target: a level, then w woods, o orchard, u troops, a guns; 1/1w along a hexside",
    },
    {
      name = "slopes",
      type = "text",
      list = true,
      optional = true,
      help = "4:steep is the side after the fourth hex; also minor and sheer",
    },
    {
      name = "behind",
      type = "integer",
      list = true,
      optional = true,
      help = "the levels beyond the higher unit; if left out, the ground rises",
    },
    { name = "arm", choices = { "small-arms", "artillery" }, default = "small-arms", help = "the firer's" },
  },
  results = { "clear", "may_fire" },
  ---@param input SightInput
  run = function(input)
    local line = read_line(input)
    local clear = not is_blocked(line)
    say(clear and "Nothing blocks the line." or "The line is blocked, so the unit may not fire.")
    return { clear = clear, may_fire = clear and (input.arm ~= "artillery" or steps.guns_can_aim(line)) }
  end,
}
