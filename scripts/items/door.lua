-- A door swings open on a double click, and closes by itself once the doorway is clear.

local doors = require("common.doors")
local props = require("common.props")
local tell = require("common.tell")

door = {}

local IS_LOCKED, OPENED_BY_STAFF, OPENED_BY_KEY, IN_THE_WAY = 31620, 31621, 31622, 31623
local OPEN_SECONDS, RETRY_SECONDS = 20, 10
local DOOR_HEIGHT, BODY_HEIGHT = 20, 16

-- Where a door moves as it opens, in the order of each kind's graphics. Sliding doors stay put.
local SWINGS = {
    { "west_cw", -1, 1 }, { "east_ccw", 1, 1 }, { "west_ccw", -1, 0 }, { "east_cw", 1, -1 },
    { "south_cw", 1, 1 }, { "north_ccw", 1, -1 }, { "south_ccw", 0, 0 }, { "north_cw", 0, -1 },
}

-- The first of each kind's 16 graphics, and its opening sound. The closing sound is 7 higher.
local WOOD, WICKER, METAL, STONE = 0xEA, 0xEB, 0xEC, 0xED
local KINDS = {
    [0x00E8] = STONE, [0x0314] = STONE, [0x0324] = STONE, [0x0334] = STONE, [0x0344] = STONE,
    [0x0354] = STONE, [0x0675] = METAL, [0x0685] = METAL, [0x0695] = WICKER, [0x06A5] = WOOD,
    [0x06B5] = WOOD, [0x06C5] = METAL, [0x06D5] = WOOD, [0x06E5] = WOOD, [0x0824] = METAL,
    [0x0839] = WICKER, [0x084C] = METAL, [0x0866] = WICKER, [0x1FED] = METAL,
}

---@param serial integer
---@return integer opening_sound
---@return integer? offset Which of its kind's graphics it has: closed, then open, for each swing.
local function kind_of(serial)
    local graphic = item.item_id(serial)
    for offset = 0, 15 do
        if KINDS[graphic - offset] then
            return KINDS[graphic - offset], offset
        end
    end
    return WOOD, nil
end

---@param serial integer
---@return integer east
---@return integer south
local function swing_of(serial)
    local _, offset = kind_of(serial)
    local facing = props.get(serial, "facing") or offset and SWINGS[offset // 2 + 1][1]
    for _, swing in ipairs(SWINGS) do
        if swing[1] == facing then
            return swing[2], swing[3]
        end
    end
    return 0, 0
end

---@param serial integer
---@return boolean
local function is_open(serial)
    local _, offset = kind_of(serial)
    if offset then
        return offset % 2 == 1
    end
    return item.get_prop(serial, "door.open") == true
end

---Whether somebody stands where this open door would close.
---@param serial integer
---@return boolean
local function is_blocked(serial)
    local at, east, south = item.location(serial), swing_of(serial)
    for _, other in ipairs(world.mobiles_in_range(at.map, at.x - east, at.y - south, 0)) do
        local feet = mobile.location(other).z
        if feet < at.z + DOOR_HEIGHT and feet + BODY_HEIGHT > at.z then
            return true
        end
    end
    return false
end

---@param serial integer
---@param open boolean
local function swing(serial, open)
    local at, east, south = item.location(serial), swing_of(serial)
    local way = open and 1 or -1
    if item.move_to(serial, at.x + east * way, at.y + south * way, at.z) then
        item.set_item_id(serial, item.item_id(serial) + way)
        item.set_prop(serial, "door.open", open or nil)
        item.play_sound(serial, kind_of(serial) + (open and 0 or 7))
    end
end

---@param serial integer
local function open(serial)
    for _, leaf in ipairs(doors.leaves(serial)) do
        if not is_open(leaf) then
            swing(leaf, true)
        end
        -- Unlike `wait`, an item timer survives a restart.
        item.start_timer(leaf, "close", OPEN_SECONDS)
    end
end

---Closes both halves, or neither.
---@param serial integer
---@return boolean has_closed
local function close(serial)
    local leaves = doors.leaves(serial)
    for _, leaf in ipairs(leaves) do
        if is_open(leaf) and is_blocked(leaf) then
            return false
        end
    end
    for _, leaf in ipairs(leaves) do
        if is_open(leaf) then
            swing(leaf, false)
        end
        item.stop_timer(leaf, "close")
    end
    return true
end

---@param serial integer
---@param user integer
---@return boolean
local function may_open(serial, user)
    local locked = doors.locked_leaf(serial)
    if not locked then
        return true
    end
    local key_value = props.get(locked, "key.value")
    local has_key = key_value ~= nil and world.carries(user, "key.value", key_value)
    local is_staff = world.is_staff(user)
    tell(user, has_key and OPENED_BY_KEY or is_staff and OPENED_BY_STAFF or IS_LOCKED)
    return has_key or is_staff
end

---@param serial integer
---@param user integer
---@return boolean handled
function door.on_use(serial, user)
    if not doors.is_door(serial) then
        return true
    end
    if is_open(serial) then
        if not close(serial) then
            tell(user, IN_THE_WAY)
        end
    elseif may_open(serial, user) then
        open(serial)
    end
    return true
end

---A creature that can open doors has found this one in its way.
---@param serial integer
function door.on_npc_use(serial)
    if doors.is_door(serial) and not doors.locked_leaf(serial) then
        open(serial)
    end
end

---@param serial integer
function door.on_timer(serial)
    if not doors.is_door(serial) or not close(serial) then
        item.start_timer(serial, "close", RETRY_SECONDS)
    end
end
