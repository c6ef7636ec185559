-- Raises all three statistics for a time.

local magic = require("common.magic")

bless = magic.boon { "strength", "dexterity", "intelligence" }
