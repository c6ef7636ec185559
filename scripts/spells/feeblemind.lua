-- Lowers intelligence for a time.

local magic = require("common.magic")

feeblemind = magic.bane { "intelligence" }
