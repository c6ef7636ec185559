-- Has a player pick the subject of a skill or a tool, and checks that it is still at hand.

local tell = require("common.tell")

local aim = {}

local TOO_FAR, WHOM, WHAT, NOT_A_BEING, NOT_A_THING = 31100, 33411, 33440, 33441, 33442
local WHERE = 33443
local EYES = 14

---@param user integer
---@param range integer
---@param action fun(other: integer)
function aim.at_mobile(user, range, action)
    tell(user, WHOM)
    target.pick(user, function(picked)
        if picked.kind == "canceled" then
            return
        elseif not (picked.serial and mobile.name(picked.serial)) then
            tell(user, NOT_A_BEING)
        elseif not combat.can_see(user, picked.serial, range) then
            tell(user, TOO_FAR)
        else
            action(picked.serial)
        end
    end)
end

---@param user integer
---@param range integer
---@param action fun(serial: integer)
function aim.at_item(user, range, action)
    tell(user, WHAT)
    target.pick(user, function(picked)
        if picked.kind == "canceled" then
            return
        elseif not (picked.serial and item.template(picked.serial)) then
            tell(user, NOT_A_THING)
        elseif not item.in_reach(picked.serial, user, range) then
            tell(user, TOO_FAR)
        else
            action(picked.serial)
        end
    end)
end

---Whether nothing stands between two places of one map, at the height of the eyes.
---@param a Location
---@param b Location
---@return boolean
function aim.is_clear(a, b)
    local height, other_height = math.min(a.z + EYES, 127), math.min(b.z + EYES, 127)
    return world.line_of_sight(a.map, a.x, a.y, height, b.x, b.y, other_height)
end

---A mobile or an item that is picked stands for its place.
---@param user integer
---@param range integer
---@param action fun(at: Location)
function aim.at_place(user, range, action)
    tell(user, WHERE)
    target.pick_location(user, function(picked)
        local here = mobile.location(user)
        if picked.kind == "canceled" or not here then
            return
        end
        local at = { map = picked.map, x = picked.x, y = picked.y, z = picked.z }
        if picked.serial then
            at = mobile.location(picked.serial) or item.location(picked.serial) or here
        end
        local distance = math.max(math.abs(at.x - here.x), math.abs(at.y - here.y))
        if distance > range or not aim.is_clear(here, at) then
            tell(user, TOO_FAR)
        else
            action(at)
        end
    end)
end

return aim
