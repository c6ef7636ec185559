-- Calling creatures up, and sending them away.

local magic = require("common.magic")
local tell = require("common.tell")

local summons = {}

local TOO_MANY = 32646

---@param caster integer
---@param template string
---@return boolean
local function has_room(caster, template)
    local slots = pet.slots(template)
    return slots ~= nil and pet.followers(caster) + slots <= pet.max_followers()
end

---A spell that calls one of these to guard the caster and take orders, for four seconds a point.
---@param templates string[]
---@return table
function summons.servant(templates)
    local function fitting(caster)
        local found = {}
        for _, template in ipairs(templates) do
            found[#found + 1] = has_room(caster, template) and template or nil
        end
        return found
    end
    local function check(caster)
        return #fitting(caster) == 0 and TOO_MANY or nil
    end
    local function cast(caster, aim, info)
        local choice = fitting(caster)
        local at = world.spot_beside(aim.map, aim.x, aim.y, aim.z) or mobile.location(caster)
        pet.summon(choice[math.random(#choice)], at, math.max(4 * magic.skill(caster), 20), caster)
        magic.show(caster, at, info)
    end
    return { check = check, cast = cast }
end

---A spell that sets a creature loose at a place, for about a minute and a half.
---@param template string
---@return table
function summons.spirit(template)
    local function check(caster, aim)
        return magic.out_of_town(caster, aim) or not has_room(caster, template) and TOO_MANY
            or not magic.has_footing(aim) and magic.BLOCKED or nil
    end
    local function cast(caster, aim, info)
        local at = { map = aim.map, x = aim.x, y = aim.y, z = aim.z }
        pet.summon(template, at, math.random(80, 120), caster, false)
        magic.show(caster, aim, info)
    end
    return { check = check, cast = cast }
end

---The chance is even when the caster's Magery is the creature's tag `dispel_difficulty`.
---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function summons.dispel(caster, aim, info)
    local difficulty = tonumber(npc.tag(aim.serial, "dispel_difficulty")) or 0
    if info.resistable and math.random() >= 0.5 + (magic.skill(caster) - difficulty) / 90 then
        return tell(caster, magic.TOO_WEAK)
    end
    magic.show(caster, assert(mobile.location(aim.serial)), info)
    pet.dismiss(aim.serial)
end

return summons
