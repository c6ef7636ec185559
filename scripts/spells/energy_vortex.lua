-- Sets a deadly vortex loose.

local summons = require("common.summons")

energy_vortex = summons.spirit("summoned_energy_vortex")
