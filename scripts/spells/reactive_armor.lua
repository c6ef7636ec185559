-- Turns a part of each blow back on the attacker.

local magic = require("common.magic")

reactive_armor = {}

---@param caster integer
---@param aim SpellAim
---@return integer? refusal
function reactive_armor.check(caster, aim)
    return mobile.has_reactive_armor(aim.serial) and magic.AT_WORK or magic.living(caster, aim)
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function reactive_armor.cast(caster, aim, info)
    local magery = math.min(magic.skill(caster), 120)
    mobile.set_reactive_armor(aim.serial, 10 + math.floor(magery / 4), 25 + magery / 2)
    magic.show(caster, aim, info)
end
