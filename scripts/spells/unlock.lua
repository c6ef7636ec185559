-- Opens a lock whose `lock_skill` is up to four fifths of the Magery, less four.

local magic = require("common.magic")
local props = require("common.props")

unlock = {}

---@param caster integer
---@param aim SpellAim
---@return integer? refusal
function unlock.check(caster, aim)
    if not item.is_locked(aim.serial) then
        return magic.WRONG_TARGET
    end
    local least = tonumber(props.get(aim.serial, "lock_skill"))
    local is_able = least and least <= math.max(magic.skill(caster) * 0.8 - 4, 0)
    return not is_able and magic.TOO_WEAK or nil
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function unlock.cast(caster, aim, info)
    if not props.flag(aim.serial, "lock_resets") then
        item.set_locked(aim.serial, false)
    end
    magic.show(caster, aim, info)
end
