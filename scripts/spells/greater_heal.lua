-- Closes a deep wound.

local magic = require("common.magic")

greater_heal = magic.healing(0.4, 10)
