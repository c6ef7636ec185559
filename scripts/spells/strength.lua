-- Raises strength for a time.

local magic = require("common.magic")

strength = magic.boon { "strength" }
