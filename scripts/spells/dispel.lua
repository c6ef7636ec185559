-- Sends a summoned creature away.

local magic = require("common.magic")
local summons = require("common.summons")

dispel = { cast = summons.dispel }

---@param aim SpellAim
---@return integer? refusal
function dispel.check(_, aim)
    return not pet.is_summoned(aim.serial) and magic.WRONG_TARGET or nil
end
