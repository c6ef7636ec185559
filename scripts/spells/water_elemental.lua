-- Calls a creature of water.

local summons = require("common.summons")

water_elemental = summons.servant { "summoned_water_elemental" }
