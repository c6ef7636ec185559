-- A bolt of energy.

local magic = require("common.magic")

energy_bolt = magic.attack { least = 24, most = 41, kind = "energy", delay = 1 }
