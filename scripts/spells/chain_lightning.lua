-- Lightning that the foes within two tiles share.

local magic = require("common.magic")

chain_lightning = magic.storm("energy", effect.lightning)
