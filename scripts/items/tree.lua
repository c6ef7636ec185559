-- A druid who touches a tree remembers it, and can step from it to any other that they remember.
-- The tag `class` names another class; with a `watch_range`, coming near is enough to remember.

local tell = require("common.tell")

tree = {}

local TOO_FAR, NO_ANSWER, REMEMBERED = 31100, 32060, 32061
local NO_OTHER, WHICH, NO_WAY = 32062, 32063, 32064
local KNOWN, MOST_KNOWN = "tree.known", 12
local TRAVEL_SOUND = 0x1FE
local TOP, ROW, WHITE_HUE = 50, 26, 1152

---@param serial integer
---@param player integer
---@return boolean
local function answers(serial, player)
    local class = item.tag(serial, "class") or "druid"
    return mobile.is_player(player) and career.class(player) == class
end

---@param serial integer
---@return boolean
local function stands(serial)
    return item.kind(serial) == "tree" and item.location(serial) ~= nil
end

---Puts the tree first in the player's memory, from which the oldest may then drop.
---@param serial integer
---@param player integer
---@return integer[] others
local function remember(serial, player)
    local others, is_new = {}, true
    for digits in tostring(mobile.get_prop(player, KNOWN) or ""):gmatch("%d+") do
        local known = assert(math.tointeger(tonumber(digits)))
        if known == serial then
            is_new = false
        elseif stands(known) and #others < MOST_KNOWN - 1 then
            others[#others + 1] = known
        end
    end
    mobile.set_prop(player, KNOWN, serial .. " " .. table.concat(others, " "))
    if is_new then
        tell(player, REMEMBERED)
    end
    return others
end

---@param serial integer
---@return string
local function place_name(serial)
    local at, room = assert(item.location(serial)), area.room_of(serial)
    return room and area.room(room).name
        or ("%s (%d, %d)"):format(item.name(serial), at.x, at.y)
end

---@param from integer
---@param to integer
---@param player integer
---@param touched_at Location
local function travel(from, to, player, touched_at)
    -- The player may answer long after walking away.
    local here = mobile.location(player)
    local strayed = math.max(math.abs(here.x - touched_at.x), math.abs(here.y - touched_at.y))
    if here.map ~= touched_at.map or strayed > 1 then
        return tell(player, TOO_FAR)
    end
    local at = stands(from) and stands(to) and answers(from, player) and item.location(to)
    local beside = at and (world.spot_beside(at.map, at.x, at.y, at.z) or at)
    if beside and mobile.teleport(player, beside.x, beside.y, beside.z, beside.map) then
        mobile.play_sound(player, TRAVEL_SOUND)
    else
        tell(player, NO_WAY)
    end
end

---@param serial integer
---@param visitor integer
function tree.on_mobile_near(serial, visitor)
    if answers(serial, visitor) then
        remember(serial, visitor)
    end
end

---@param serial integer
---@param user integer
---@return boolean handled
function tree.on_use(serial, user)
    if not (stands(serial) and answers(serial, user)) then
        tell(user, NO_ANSWER)
        return true
    end
    local others, touched_at = remember(serial, user), assert(mobile.location(user))
    if #others == 0 then
        tell(user, NO_OTHER)
        return true
    end
    local g = gump.create("tree", 100, 100)
    g:background { x = 0, y = 0, width = 340, height = TOP + #others * ROW + 16, gump = 5054 }
    g:text { x = 20, y = 16, hue = WHITE_HUE, plain = localization.get(WHICH) }
    for row, other in ipairs(others) do
        local y = TOP + (row - 1) * ROW
        local on_click = function() travel(serial, other, user, touched_at) end
        g:button { x = 20, y = y, up = 4005, down = 4007, on_click = on_click }
        g:label_cropped {
            x = 56, y = y + 2, width = 264, height = 20, plain = place_name(other), hue = WHITE_HUE,
        }
    end
    gump.send(user, g)
    return true
end
