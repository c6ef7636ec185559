-- A dart of fire.

local magic = require("common.magic")

magic_arrow = magic.attack { least = 4, most = 7, kind = "fire", delay = 1 }
