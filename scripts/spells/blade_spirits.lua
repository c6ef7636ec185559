-- Sets whirling blades loose.

local summons = require("common.summons")

blade_spirits = summons.spirit("summoned_blade_spirit")
