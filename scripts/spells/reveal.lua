-- Shows the hidden around a place; the more Magery, the farther.

local magic = require("common.magic")

reveal = {}

---revealparam other integer
---revealreturn boolean
local function is_hiding(other)
    return mobile.flags(other).hidden and not world.is_staff(other)
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function reveal.cast(caster, aim, info)
    local range = math.min(1 + math.floor(magic.skill(caster) / 20), 12)
    magic.show(caster, aim, info)
    for _, found in ipairs(magic.around(aim, range, is_hiding)) do
        mobile.set_hidden(found.serial, false)
    end
end
