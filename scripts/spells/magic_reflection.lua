-- Turns the next hostile spell back on its caster, within an hour.

local magic = require("common.magic")

magic_reflection = {}

---@param caster integer
---@return integer? refusal
function magic_reflection.check(caster)
    return mobile.has_reflection(caster) and magic.AT_WORK or nil
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function magic_reflection.cast(caster, aim, info)
    mobile.set_reflection(caster, 3600)
    magic.show(caster, aim, info)
end
