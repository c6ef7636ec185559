-- Closes a small wound.

local magic = require("common.magic")

heal = magic.healing(0.1, 5)
