-- Gives the caster another name and complexion for a time.

local magic = require("common.magic")

incognito = {}

---@param caster integer
---@return integer? refusal
function incognito.check(caster)
    return mobile.is_disguised(caster) and magic.AT_WORK or nil
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function incognito.cast(caster, aim, info)
    local names = mobile.is_female(caster) and "female" or "male"
    local skin = 0x8000 + math.random(0x3EA, 0x422)
    mobile.disguise(caster, { name_list = names, hue = skin }, magic.seconds(caster))
    magic.show(caster, aim, info)
end
