-- Adds to the armour of the friends within three tiles.

local magic = require("common.magic")

arch_protection = {}

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function arch_protection.cast(caster, aim, info)
    local amount, seconds = magic.offset(caster), magic.seconds(caster)
    magic.show(caster, aim, info)
    for _, friend in ipairs(magic.friends(caster, aim, 3)) do
        mobile.add_stat_bonus(friend.serial, "armor", amount, seconds, true)
    end
end
