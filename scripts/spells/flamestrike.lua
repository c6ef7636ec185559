-- A column of fire.

local magic = require("common.magic")

flamestrike = magic.attack { least = 27, most = 48, kind = "fire", resisted = 0.6, delay = 1 }
