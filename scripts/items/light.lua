-- Candles, lanterns, torches and lamp posts. The graphic says whether a light is burning.

local props = require("common.props")
local tell = require("common.tell")

light = {}

local PROTECTED, ONE_AT_A_TIME = 31630, 31631
local LIGHT_SOUND, DOUSE_SOUND = 0x47, 0x3BE

-- The unlit graphic, the lit one, and the shape of the light unless the item has one of its own.
local KINDS = {
    { 0x0A28, 0x0A0F, "Circle150" }, { 0x0A26, 0x0B1A, "Circle150" }, -- candles
    { 0x142F, 0x142C, "Circle150" }, { 0x1433, 0x1430, "Circle150" },
    { 0x1437, 0x1434, "Circle150" },
    { 0x1853, 0x1854, "Circle150" }, { 0x1857, 0x1858, "Circle150" }, -- skulls with a candle
    { 0x1849, 0x184A, "Circle150" }, { 0x184D, 0x184E, "Circle150" }, -- heating stands
    { 0x0A27, 0x0B1D, "Circle225" }, { 0x0A29, 0x0B26, "Circle225" }, -- candelabras
    { 0x0A25, 0x0A22, "Circle300" }, { 0x0A18, 0x0A15, "Circle300" }, -- lanterns
    { 0x0A1D, 0x0A1A, "Circle300" },
    { 0x24BC, 0x24BB, "Circle150" }, { 0x24BE, 0x24BD, "Circle150" }, -- paper lanterns
    { 0x24C2, 0x24C1, "Circle300" }, { 0x24C4, 0x24C3, "Circle300" },
    { 0x24C6, 0x24C5, "Circle300" }, { 0x24C8, 0x24C7, "Circle300" },
    { 0x24CA, 0x24C9, "Circle150" },
    { 0x0F6B, 0x0A12, "Circle300" }, { 0x0F64, 0x0A12, "Circle300" }, -- torches
    { 0x0A05, 0x0A07, "WestBig" }, { 0x0A0A, 0x0A0C, "NorthBig" },    -- wall torches
    { 0x09FB, 0x09FD, "WestBig" }, { 0x0A00, 0x0A02, "NorthBig" },    -- sconces
    { 0x0B21, 0x0B20, "Circle300" }, { 0x0B23, 0x0B22, "Circle300" }, -- lamp posts
    { 0x0B25, 0x0B24, "Circle300" },
}

---@param serial integer
---@return table? kind None for a light that cannot be put out, such as a brazier.
---@return boolean? is_lit
local function kind_of(serial)
    local graphic = item.item_id(serial)
    for _, kind in ipairs(KINDS) do
        if graphic == kind[1] or graphic == kind[2] then
            return kind, graphic == kind[2]
        end
    end
    -- Most flames flicker through the two graphics after the lit one.
    for _, kind in ipairs(KINDS) do
        if graphic > kind[2] and graphic <= kind[2] + 2 then
            return kind, true
        end
    end
end

---@param serial integer
---@param kind table
---@param lit boolean
local function set_lit(serial, kind, lit)
    item.set_item_id(serial, lit and kind[2] or kind[1])
    if lit and not item.get_prop(serial, "light") then
        item.set_light(serial, kind[3])
    end
end

---@param serial integer
---@param user integer
---@return boolean handled
function light.on_use(serial, user)
    local kind, is_lit = kind_of(serial)
    if not kind then
        return true
    end
    if props.flag(serial, "protected") and not world.is_staff(user) then
        tell(user, PROTECTED)
    elseif item.amount(serial) > 1 then
        tell(user, ONE_AT_A_TIME)
    else
        set_lit(serial, kind, not is_lit)
        item.play_sound(serial, is_lit and DOUSE_SOUND or LIGHT_SOUND)
    end
    return true
end

---Only lamp posts are told.
---@param serial integer
---@param dark boolean
function light.on_darkness(serial, dark)
    local kind = kind_of(serial)
    if kind then
        set_lit(serial, kind, dark)
    end
end
