-- Makes a container go off when it is next opened. The server springs the prop `trap.magic`.

local magic = require("common.magic")

magic_trap = {}

---@param aim SpellAim
---@return integer? refusal
function magic_trap.check(_, aim)
    if item.is_locked(aim.serial) == nil then
        return magic.WRONG_TARGET
    end
    return item.get_prop(aim.serial, "trap.magic") and magic.AT_WORK
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function magic_trap.cast(caster, aim, info)
    item.set_prop(aim.serial, "trap.magic", magic.offset(caster))
    magic.show(caster, aim, info)
end
