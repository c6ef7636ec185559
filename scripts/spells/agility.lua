-- Raises dexterity for a time.

local magic = require("common.magic")

agility = magic.boon { "dexterity" }
