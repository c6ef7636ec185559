-- Sends away the summoned creatures within eight tiles, but for those of the innocent.

local magic = require("common.magic")
local summons = require("common.summons")

mass_dispel = {}

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function mass_dispel.cast(caster, aim, info)
    local function is_wanted(other)
        return pet.is_summoned(other)
            and (pet.owner(other) == caster or magic.is_fair_game(caster, other))
    end
    magic.show(caster, aim, info)
    for _, found in ipairs(magic.around(aim, 8, is_wanted)) do
        combat.aggress(caster, found.serial)
        summons.dispel(caster, found, info)
    end
end
