-- Takes a magic trap off a container.

local magic = require("common.magic")

magic_untrap = {}

---@param aim SpellAim
---@return integer? refusal
function magic_untrap.check(_, aim)
    return not item.get_prop(aim.serial, "trap.magic") and magic.WRONG_TARGET or nil
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function magic_untrap.cast(caster, aim, info)
    item.set_prop(aim.serial, "trap.magic", nil)
    magic.show(caster, aim, info)
end
