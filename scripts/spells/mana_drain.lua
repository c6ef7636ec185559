-- Takes up to 100 mana from the victim.

local magic = require("common.magic")

mana_drain = {}

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function mana_drain.cast(caster, aim, info)
    magic.show(caster, aim, info)
    magic.jolt(aim.serial)
    if not magic.resists(caster, aim.serial, info) then
        mobile.set_stats(aim.serial, { mana = mobile.stats(aim.serial).mana - math.random(100) })
    end
end
