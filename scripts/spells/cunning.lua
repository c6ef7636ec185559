-- Raises intelligence for a time.

local magic = require("common.magic")

cunning = magic.boon { "intelligence" }
