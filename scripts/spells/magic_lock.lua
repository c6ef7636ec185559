-- Locks a container that has no key, so that any Unlock and any lockpick open it again.

local magic = require("common.magic")
local props = require("common.props")

magic_lock = {}

---@param aim SpellAim
---@return integer? refusal
function magic_lock.check(_, aim)
    local fits = item.is_locked(aim.serial) == false and props.get(aim.serial, "key.value") == nil
    return not fits and magic.WRONG_TARGET or nil
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function magic_lock.cast(caster, aim, info)
    item.set_locked(aim.serial, true)
    item.set_prop(aim.serial, "lock_skill", 0)
    magic.show(caster, aim, info)
end
