-- Fire that the foes within two tiles share.

local magic = require("common.magic")

meteor_swarm = magic.storm("fire")
