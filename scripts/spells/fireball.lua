-- A ball of fire.

local magic = require("common.magic")

fireball = magic.attack { least = 10, most = 16, kind = "fire", delay = 1 }
