-- Gives the caster a shape of their choice. Its time runs from the casting.

local magic = require("common.magic")

polymorph = {}

local QUESTION, DISMOUNT = 32647, 32649
local COLUMNS, WIDTH, HEIGHT = 4, 110, 80
---Each body with the figurine that stands for it.
local SHAPES = {
    { 0xD0, 0x20D1 }, { 0xD9, 0x20D5 }, { 0xE1, 0x20EA }, { 0xD6, 0x2119 },
    { 0x1D, 0x20F5 }, { 0xD3, 0x2118 }, { 0xD5, 0x20E1 }, { 0x33, 0x20E8 },
    { 0x11, 0x20E0 }, { 0x21, 0x20DE }, { 0x04, 0x20D9 }, { 0x01, 0x20DF },
    { 0x36, 0x20E9 }, { 0x02, 0x20D8 }, { 0x09, 0x20D3 },
}

---@param caster integer
---@return integer? refusal
function polymorph.check(caster)
    return mobile.is_disguised(caster) and magic.AT_WORK or mobile.is_mounted(caster) and DISMOUNT
        or nil
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function polymorph.cast(caster, aim, info)
    local ends = world.now() + magic.seconds(caster)
    local function take(body)
        local seconds = ends - world.now()
        if seconds > 0 and not mobile.is_mounted(caster) then
            mobile.disguise(caster, { body = body, hue = 0 }, seconds)
        end
    end
    local g = gump.create("polymorph", 100, 80)
    local height = 60 + HEIGHT * math.ceil(#SHAPES / COLUMNS)
    g:background { x = 0, y = 0, width = 30 + COLUMNS * WIDTH, height = height, gump = 5054 }
    g:text { x = 20, y = 16, hue = 1152, plain = localization.get(QUESTION) }
    for index, shape in ipairs(SHAPES) do
        local x, y = 20 + (index - 1) % COLUMNS * WIDTH, 50 + (index - 1) // COLUMNS * HEIGHT
        local on_click = function() take(shape[1]) end
        g:button { x = x, y = y + 20, up = 4005, down = 4007, on_click = on_click }
        g:item { x = x + 36, y = y, item = shape[2] }
    end
    magic.show(caster, aim, info)
    gump.send(caster, g)
end
