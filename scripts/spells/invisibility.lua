-- Hides someone for a time, or until they act.

local magic = require("common.magic")

invisibility = {}

---@param caster integer
---@param aim SpellAim
---@return integer? refusal
function invisibility.check(caster, aim)
    -- Nobody is to make a shopkeeper vanish.
    local may_vanish = mobile.is_player(aim.serial) or aim.serial == caster
        or pet.owner(aim.serial) == caster
    return not may_vanish and magic.WRONG_TARGET or magic.living(caster, aim)
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function invisibility.cast(caster, aim, info)
    magic.show(caster, aim, info)
    mobile.set_war_mode(aim.serial, false)
    mobile.make_invisible(aim.serial, magic.seconds(caster))
end
