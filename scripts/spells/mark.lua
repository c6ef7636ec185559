-- Ties a rune that the caster carries to where they stand.

local magic = require("common.magic")
local runes = require("common.runes")
local tell = require("common.tell")

mark = {}

local NOT_IN_PACK, MARKED = 32639, 32641

---@param caster integer
---@param aim SpellAim
---@return integer? refusal
function mark.check(caster, aim)
    return not runes.is_rune(aim.serial) and magic.WRONG_TARGET
        or item.owner(aim.serial) ~= caster and NOT_IN_PACK
        or not spell.can_travel(caster, "mark", aim.map, aim.x, aim.y, aim.z) and runes.THWARTED
        or nil
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function mark.cast(caster, aim, info)
    runes.mark(aim.serial, assert(mobile.location(caster)))
    tell(caster, MARKED)
    magic.show(caster, aim, info)
end
