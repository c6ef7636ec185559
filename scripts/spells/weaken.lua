-- Lowers strength for a time.

local magic = require("common.magic")

weaken = magic.bane { "strength" }
