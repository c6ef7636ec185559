-- Rows of conjured tiles, and what they do to those who step or stand in them. Each tile ends by a
-- timer of its own, which counts the time that the server is down.

local magic = require("common.magic")

local fields = {}

local CASTER, SPELL, TOUCH = "field.caster", "field.spell", "field.touch"
local STEP = 8

---@type table<string, fun(caster: integer, victim: integer, info: SpellInfo)>
local touches = {}

function touches.fire(caster, victim, info)
    combat.harm(victim, magic.resists(caster, victim, info) and 1 or 2, caster, "fire")
end

function touches.poison(caster, victim, info)
    if not mobile.poison_level(victim) and not magic.resists(caster, victim, info) then
        mobile.poison(victim, 1, caster)
    end
end

function touches.paralysis(caster, victim, info)
    local share = magic.resists(caster, victim, info) and 0.75 or 1
    combat.aggress(caster, victim)
    mobile.paralyze(victim, (7 + magic.skill(caster) / 5) * share)
end

---@param tile integer
---@param victim integer
function fields.touch(tile, victim)
    local caster, touch = item.get_prop(tile, CASTER), touches[item.get_prop(tile, TOUCH)]
    local info = touch and spell.info(item.get_prop(tile, SPELL))
    if info and (victim == caster and spell.can_harm(caster, victim)
        or magic.is_fair_game(caster, victim)) then
        touch(caster, victim, info)
    end
end

---@param tiles integer[]
---@return boolean stands Whether any of them is left.
local function touch_those_inside(tiles)
    local stands = false
    for _, tile in ipairs(tiles) do
        local at = item.location(tile)
        stands = stands or at ~= nil
        for _, victim in ipairs(at and world.mobiles_in_range(at.map, at.x, at.y, 0) or {}) do
            local feet = mobile.location(victim)
            if feet and math.abs(feet.z - at.z) <= STEP then
                fields.touch(tile, victim)
            end
        end
    end
    return stands
end

---@class Field
---@field template string Its graphic is that of a row from east to west.
---@field north_south? integer The graphic of a row the other way.
---@field reach integer How many tiles it has on each side of the middle.
---@field seconds fun(magery: number): number
---@field touch? "fire"|"poison"|"paralysis" Without one it is solid, and leaves out occupied tiles.
---@field lingers? boolean Whether it touches those who stand in it, each second.

---The places of a row across the caster's line of sight.
---@param field Field
---@param caster integer
---@param aim SpellAim
---@return Location[] places
---@return boolean runs_north_south
local function row(field, caster, aim)
    local here, places = assert(mobile.location(caster)), {}
    local is_turned = math.abs(here.x - aim.x) >= math.abs(here.y - aim.y)
    for offset = -field.reach, field.reach do
        local x, y = aim.x + (is_turned and 0 or offset), aim.y + (is_turned and offset or 0)
        local z = x >= 0 and y >= 0 and world.standing_z(aim.map, x, y, math.min(aim.z + STEP, 127))
        local place = { map = aim.map, x = x, y = y, z = z }
        if z and z >= aim.z - STEP and magic.in_sight(here, place)
            and (field.touch or not world.is_occupied(aim.map, x, y)) then
            places[#places + 1] = place
        end
    end
    return places, is_turned
end

---@param field Field
---@return table
function fields.spell(field)
    local function check(caster, aim)
        return magic.out_of_town(caster, aim) or #row(field, caster, aim) == 0 and magic.BLOCKED
            or nil
    end
    local function cast(caster, aim, info)
        local places, is_turned = row(field, caster, aim)
        local tiles = {}
        for _, at in ipairs(places) do
            local tile = item.create(field.template, at.map, at.x, at.y, at.z)
            if tile then
                tiles[#tiles + 1] = tile
                item.start_timer(tile, "end", field.seconds(magic.skill(caster)))
                item.set_prop(tile, CASTER, caster)
                item.set_prop(tile, SPELL, info.key)
                item.set_prop(tile, TOUCH, field.touch)
                if is_turned and field.north_south then
                    item.set_item_id(tile, field.north_south)
                end
            end
        end
        magic.show(caster, aim, info)
        while field.lingers and touch_those_inside(tiles) do
            wait(1)
        end
    end
    return { check = check, cast = cast }
end

return fields
