-- Recall runes, and what keeps a caster from travelling.

local magic = require("common.magic")
local props = require("common.props")

local runes = {}

runes.THWARTED, runes.UNMARKED = 32634, 32636
local NO_WAY_IN, CRIMINAL, LADEN, NAME = 32635, 32637, 32638, 32640
local FIRST_RUNE, LAST_RUNE = 0x1F14, 0x1F17

---@param serial integer
---@return boolean
function runes.is_rune(serial)
    local graphic = item.item_id(serial)
    return item.amount(serial) == 1
        and (item.script(serial) == "recall_rune" or graphic >= FIRST_RUNE and graphic <= LAST_RUNE)
end

---@param rune integer
---@return Location?
function runes.destination(rune)
    local place = {}
    for _, axis in ipairs { "map", "x", "y", "z" } do
        place[axis] = props.integer(rune, "rune." .. axis)
        if not place[axis] then
            return nil
        end
    end
    return place
end

---@param rune integer
---@param text string
function runes.name(rune, text)
    item.set_name(rune, localization.get(NAME, text))
end

---@param rune integer
---@param at Location
function runes.mark(rune, at)
    for axis, value in pairs(at) do
        item.set_prop(rune, "rune." .. axis, value)
    end
    runes.name(rune, spell.rune_name(at.map, at.x, at.y, at.z) or ("%d, %d"):format(at.x, at.y))
end

---What the regions at both ends say.
---@param traveller integer
---@param way "recall"|"gate"|"teleport"
---@param to Location|SpellAim
---@return integer? refusal
function runes.barrier(traveller, way, to)
    local from = assert(mobile.location(traveller))
    if not spell.can_travel(traveller, way .. "_out", from.map, from.x, from.y, from.z) then
        return runes.THWARTED
    elseif not spell.can_travel(traveller, way .. "_in", to.map, to.x, to.y, to.z) then
        return NO_WAY_IN
    end
    return not magic.has_footing(to) and magic.BLOCKED or nil
end

---@param traveller integer
---@return integer? refusal
function runes.overload(traveller)
    local is_laden = mobile.weight(traveller) > mobile.max_weight(traveller)
    return is_laden and not world.is_staff(traveller) and LADEN or nil
end

---Why the caster cannot go where an item leads.
---@param caster integer
---@param way "recall"|"gate"
---@param rune integer
---@return integer? refusal
function runes.obstacle(caster, way, rune)
    if not runes.is_rune(rune) then
        return magic.WRONG_TARGET
    end
    local to = runes.destination(rune)
    return not to and runes.UNMARKED or mobile.criminal(caster) and CRIMINAL
        or runes.barrier(caster, way, to)
end

return runes
