-- Five tiles that nobody passes.

local fields = require("common.fields")

energy_field = fields.spell {
    template = "conjured_energy",
    north_south = EffectGraphicType.EnergyFieldNorthSouth,
    reach = 2,
    seconds = function(magery) return 2 + magery * 0.28 end,
}
