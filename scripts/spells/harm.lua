-- A chill that strikes at once.

local magic = require("common.magic")

harm = magic.attack { least = 1, most = 15, kind = "cold" }
