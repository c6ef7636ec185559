-- Calls a creature of fire.

local summons = require("common.summons")

fire_elemental = summons.servant { "summoned_fire_elemental" }
