-- Moves the victim's mana to the caster.

local magic = require("common.magic")

mana_vampire = {}

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function mana_vampire.cast(caster, aim, info)
    magic.show(caster, aim, info)
    magic.jolt(aim.serial)
    if not magic.resists(caster, aim.serial, info) then
        local drinker, taken = aim.reflected_by or caster, mobile.stats(aim.serial).mana
        mobile.set_stats(aim.serial, { mana = 0 })
        mobile.set_stats(drinker, { mana = mobile.stats(drinker).mana + taken })
    end
end
