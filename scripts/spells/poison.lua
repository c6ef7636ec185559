-- Poisons, the more strongly with Magery and Poisoning, and from nearby.

local magic = require("common.magic")

poison = {}

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function poison.cast(caster, aim, info)
    magic.show(caster, aim, info)
    magic.jolt(aim.serial)
    if magic.resists(caster, aim.serial, info) then
        return
    end
    local distance = magic.distance(assert(mobile.location(caster)), aim)
    local points = magic.skill(caster) + magic.skill(caster, SkillType.Poisoning)
        - 10 * math.max(distance - 3, 0)
    local level = points >= 200 and math.random(10) == 1 and 3
        or points > 170 and 2 or points > 130 and 1 or 0
    mobile.poison(aim.serial, level, aim.reflected_by or caster)
end
