-- Five tiles that hold whoever steps in.

local fields = require("common.fields")

paralyze_field = fields.spell {
    template = "conjured_paralysis",
    north_south = EffectGraphicType.ParalysisFieldNorthSouth,
    reach = 2,
    seconds = function(magery) return 3 + magery / 3 end,
    touch = "paralysis",
}
