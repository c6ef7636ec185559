-- Five tiles that poison.

local fields = require("common.fields")

poison_field = fields.spell {
    template = "conjured_poison",
    north_south = EffectGraphicType.PoisonFieldNorthSouth,
    reach = 2,
    seconds = function(magery) return 3 + magery * 0.4 end,
    touch = "poison",
    lingers = true,
}
