-- Module 1 of the retrofit: a unit faces a vertex, and controls only the two hexes that meet there.

emend.input("rally", {
  name = "facing",
  type = "text",
  list = true,
  optional = true,
  help = "the two hexes at the vertex that each of them faces, such as 3625/3724",
})

emend.replace {
  name = "zone_of_control",
  ---@param enemy Hex
  ---@param facing string
  ---@return Hex[]
  run = function(_, enemy, facing)
    local first, second = facing:match("^(%d+)/(%d+)$")
    if not first then
      emend.refuse("a unit faces a vertex, so give the two hexes that meet there, such as facing=3625/3724")
    end
    local zone = { Grid.parse(first), Grid.parse(second) }
    local apart = (Grid.direction(enemy, zone[1]) - Grid.direction(enemy, zone[2])) % 6
    if apart ~= 1 and apart ~= 5 then
      emend.refuse("%s and %s do not meet at a vertex of %04d", first, second, enemy)
    end
    emend.say("The enemy in %04d faces a vertex, so its Zone of Control is %s.", enemy, Grid.names(zone))
    return zone
  end,
}
