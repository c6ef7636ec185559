-- Five tiles that burn.

local fields = require("common.fields")

fire_field = fields.spell {
    template = "conjured_fire",
    north_south = EffectGraphicType.FireFieldNorthSouth,
    reach = 2,
    seconds = function(magery) return 4 + magery / 2 end,
    touch = "fire",
    lingers = true,
}
