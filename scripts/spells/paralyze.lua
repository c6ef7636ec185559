-- Holds the victim still for a time, or until it is hurt.

local magic = require("common.magic")

paralyze = {}

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function paralyze.cast(caster, aim, info)
    local share = magic.resists(caster, aim.serial, info) and 0.75 or 1
    spell.disturb(aim.serial)
    mobile.paralyze(aim.serial, (7 + magic.skill(caster) / 5) * share)
    magic.show(caster, aim, info)
end
