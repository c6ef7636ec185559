-- Calls a creature of earth.

local summons = require("common.summons")

earth_elemental = summons.servant { "summoned_earth_elemental" }
