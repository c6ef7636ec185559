-- Lowers dexterity for a time.

local magic = require("common.magic")

clumsy = magic.bane { "dexterity" }
