-- Lowers all three statistics for a time.

local magic = require("common.magic")

curse = magic.bane { "strength", "dexterity", "intelligence" }
