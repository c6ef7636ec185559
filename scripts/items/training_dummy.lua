-- Teaches a beginner the skill of the weapon in hand, up to its `max_skill`.

local props = require("common.props")
local tell = require("common.tell")

training_dummy = {}

local TOO_FAR, NOT_FOR_SHOOTING, STILL_SWINGING, OUTGROWN = 31100, 31815, 31816, 31817
local MIN_SKILL, MAX_SKILL = -25, 25
local SWING_SECONDS = 3
local SOUNDS = { 0x3A4, 0x3A6, 0x3A9, 0x3AE, 0x3B4, 0x3B6 }
local FIRST_GRAPHIC, LAST_GRAPHIC = 0x1070, 0x1077

---The client's dummies swing at the odd graphic after their own.
---@param serial integer
---@param is_swinging boolean
local function show(serial, is_swinging)
    local graphic = item.item_id(serial)
    if graphic >= FIRST_GRAPHIC and graphic <= LAST_GRAPHIC and item.location(serial) then
        item.set_item_id(serial, graphic - graphic % 2 + (is_swinging and 1 or 0))
    end
end

---@param serial integer
---@param user integer
---@return boolean handled
function training_dummy.on_use(serial, user)
    local weapon = assert(combat.weapon(user))
    local limit = props.integer(serial, "max_skill") or MAX_SKILL
    if weapon.ranged then
        tell(user, NOT_FOR_SHOOTING)
    elseif not item.in_range(serial, user, weapon.range) then
        tell(user, TOO_FAR)
    elseif item.timer(serial, "swing") then
        tell(user, STILL_SWINGING)
    elseif (mobile.skills(user)[weapon.skill] or 0) >= limit then
        tell(user, OUTGROWN)
    else
        local at = assert(item.location(serial))
        combat.swing(user, at.x, at.y)
        item.play_sound(serial, SOUNDS[math.random(#SOUNDS)])
        show(serial, true)
        item.start_timer(serial, "swing", SWING_SECONDS)
        skill.check(user, weapon.skill, MIN_SKILL, limit)
    end
    return true
end

---@param serial integer
function training_dummy.on_timer(serial)
    show(serial, false)
end
