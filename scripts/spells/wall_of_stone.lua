-- Three tiles of wall, for ten seconds.

local fields = require("common.fields")

wall_of_stone = fields.spell {
    template = "conjured_stone",
    reach = 1,
    seconds = function() return 10 end,
}
