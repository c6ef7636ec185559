-- Takes most of the hits of the foes around the caster.

local magic = require("common.magic")

earthquake = { check = magic.out_of_town }

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function earthquake.cast(caster, aim, info)
    local range = math.min(1 + math.floor(magic.skill(caster) / 15), 12)
    magic.show(caster, aim, info)
    for _, foe in ipairs(magic.foes(caster, aim, range)) do
        local least = mobile.is_player(foe.serial) and 0 or 10
        local damage = math.max(math.min(mobile.stats(foe.serial).hits * 6 // 10, 75), least)
        local share = magic.resists(caster, foe.serial, info) and 2 or 1
        combat.harm(foe.serial, damage // share, caster, "physical")
    end
end
