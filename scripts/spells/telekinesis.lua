-- Opens a door or a container from afar.

local magic = require("common.magic")

telekinesis = {}

---@param caster integer
---@param aim SpellAim
---@return integer? refusal
function telekinesis.check(caster, aim)
    return not spell.can_use_from_afar(caster, aim.serial) and magic.WRONG_TARGET or nil
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function telekinesis.cast(caster, aim, info)
    magic.show(caster, aim, info)
    spell.use_from_afar(caster, aim.serial)
end
