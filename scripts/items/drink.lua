-- A double click takes a sip, which stills thirst by `drink.fill`. `drink.uses` counts those left.

local props = require("common.props")
local tell = require("common.tell")

drink = {}

local ONE_AT_A_TIME, NOT_THIRSTY, IS_EMPTY, REFRESHED = 31631, 31654, 31655, 31656
local EMPTY_PITCHER, EMPTY_GLASS = 31657, 31658
local FULL, DEFAULT_FILL = 20, 3
local SOUND = 0x30

---@class Vessel
---@field sips integer
---@field empty? integer The graphic that is left. Without one, the last sip uses the item up.
---@field name? integer The message that names what is left.

local JUG, BOTTLE, OTHER, EMPTY = { sips = 10 }, { sips = 5 }, { sips = 1 }, { sips = 0 }
local PITCHER = { sips = 5, empty = 0x0FF6, name = EMPTY_PITCHER }
local GLASS = { sips = 1, empty = 0x1F81, name = EMPTY_GLASS }

-- A first and a last graphic, and what they show. The first match counts.
local VESSELS = {
    { 0x098D, 0x098E, JUG }, { 0x09C8, 0x09C8, JUG },
    { 0x099B, 0x09A2, BOTTLE }, { 0x09C4, 0x09C7, BOTTLE },
    { 0x09AD, 0x09AD, PITCHER }, { 0x09F0, 0x09F0, PITCHER },
    { 0x0FF8, 0x0FF9, PITCHER }, { 0x1F95, 0x1F9E, PITCHER },
    { 0x09A7, 0x09A7, EMPTY }, { 0x0FF6, 0x0FF7, EMPTY }, { 0x1F81, 0x1F84, EMPTY },
    { 0x09EE, 0x09EF, GLASS }, { 0x1F7D, 0x1F94, GLASS },
}

---@param serial integer
---@return Vessel
local function vessel_of(serial)
    local graphic = item.item_id(serial)
    for _, entry in ipairs(VESSELS) do
        if graphic >= entry[1] and graphic <= entry[2] then
            return entry[3]
        end
    end
    return OTHER
end

---@param serial integer
---@param vessel Vessel
---@param left integer
local function leave_sips(serial, vessel, left)
    if left == 0 and not vessel.empty then
        item.consume(serial)
        return
    end
    item.set_prop(serial, "drink.uses", left)
    if left == 0 then
        item.set_item_id(serial, vessel.empty)
        item.set_name(serial, localization.get(vessel.name))
    end
end

---@param serial integer
---@param user integer
---@return boolean handled
function drink.on_use(serial, user)
    local vessel = vessel_of(serial)
    local sips = props.integer(serial, "drink.uses") or vessel.sips
    if sips <= 0 then
        tell(user, IS_EMPTY)
    elseif mobile.thirst(user) >= FULL then
        tell(user, NOT_THIRSTY)
    elseif item.amount(serial) > 1 and (sips > 1 or vessel.empty) then
        -- Props and the graphic belong to the whole pile.
        tell(user, ONE_AT_A_TIME)
    else
        local fill = props.integer(serial, "drink.fill") or DEFAULT_FILL
        leave_sips(serial, vessel, sips - 1)
        mobile.set_thirst(user, math.min(mobile.thirst(user) + fill, FULL))
        mobile.play_sound(user, SOUND)
        tell(user, REFRESHED)
    end
    return true
end
