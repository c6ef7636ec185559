-- Hurts the more, the more the victim's statistics differ.

local magic = require("common.magic")

mind_blast = {}

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function mind_blast.cast(caster, aim, info)
    local stats = assert(mobile.stats(aim.serial))
    local highest = math.min(math.max(stats.strength, stats.dexterity, stats.intelligence), 150)
    local lowest = math.min(stats.strength, stats.dexterity, stats.intelligence, 150)
    magic.show(caster, aim, info)
    wait(1)
    magic.hurt(caster, aim, info, {
        damage = (highest - lowest) / 2, kind = "cold", resisted = 0.5, most = 45,
    })
end
