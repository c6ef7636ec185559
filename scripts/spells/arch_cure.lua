-- Cures the friends within two tiles.

local magic = require("common.magic")

arch_cure = {}

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function arch_cure.cast(caster, aim, info)
    magic.show(caster, aim, info)
    for _, friend in ipairs(magic.friends(caster, aim, 2)) do
        magic.cure(caster, friend.serial)
    end
end
