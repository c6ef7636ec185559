-- Calls a creature of air.

local summons = require("common.summons")

air_elemental = summons.servant { "summoned_air_elemental" }
