-- Sends a mobile to where an item's `teleport.*` props point.

local props = require("common.props")
local tell = require("common.tell")

local LEADS_NOWHERE = 31640

local teleport = {}

---@param place Location
local function smoke(place)
    effect.at(place.map, place.x, place.y, place.z, EffectGraphicType.Smoke)
end

---@param serial integer The teleporter.
---@param traveller integer
---@return boolean has_arrived
function teleport.send(serial, traveller)
    local from = mobile.location(traveller)
    local x, y = props.integer(serial, "teleport.x"), props.integer(serial, "teleport.y")
    local z, map = props.integer(serial, "teleport.z") or 0, props.get(serial, "teleport.map")
    if not (from and x and y and mobile.teleport(traveller, x, y, z, map)) then
        tell(traveller, LEADS_NOWHERE)
        return false
    end
    if props.flag(serial, "source_effect") then
        smoke(from)
    end
    if props.flag(serial, "dest_effect") then
        smoke(mobile.location(traveller))
    end
    local sound = props.integer(serial, "sound_id") or 0
    if sound > 0 then
        mobile.play_sound(traveller, sound)
    end
    return true
end

---Sends the traveller after the item's `delay`, if they are within `range` of it then as now.
---@param serial integer
---@param traveller integer
---@param range integer
---@param least_delay? number
function teleport.trigger(serial, traveller, range, least_delay)
    if not props.flag(serial, "active", true) or not item.in_range(serial, traveller, range) then
        return
    end
    local delay = math.max(props.seconds(serial, "delay"), least_delay or 0)
    if delay > 0 then
        wait(delay)
    end
    if item.in_range(serial, traveller, range) then
        teleport.send(serial, traveller)
    end
end

return teleport
