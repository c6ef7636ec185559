-- Lets someone see in the dark for 15 to 40 minutes.

local magic = require("common.magic")

night_sight = {}

---@param caster integer
---@param aim SpellAim
---@return integer? refusal
function night_sight.check(caster, aim)
    return mobile.has_night_sight(aim.serial) and magic.AT_WORK or magic.living(caster, aim)
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function night_sight.cast(caster, aim, info)
    local level = math.min(15 + math.floor(magic.skill(caster) * 0.15), 30)
    mobile.set_night_sight(aim.serial, level, 60 * math.random(15, 40))
    magic.show(caster, aim, info)
end
