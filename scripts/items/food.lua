-- A double click eats one piece, which stills hunger by `food.fill` and restores some stamina.

local props = require("common.props")
local tell = require("common.tell")

food = {}

local TOO_FULL, STILL_HUNGRY, SATISFIED, STUFFED = 31650, 31651, 31652, 31653
local FULL, DEFAULT_FILL = 20, 3
local FIRST_SOUND, LAST_SOUND = 0x3A, 0x3C

---@param serial integer
---@param user integer
---@return boolean handled
function food.on_use(serial, user)
    -- Read before the last piece is gone.
    local fill = props.integer(serial, "food.fill") or DEFAULT_FILL
    if mobile.hunger(user) >= FULL then
        tell(user, TOO_FULL)
    elseif item.consume(serial) then
        local fullness = math.min(mobile.hunger(user) + fill, FULL)
        mobile.set_hunger(user, fullness)
        mobile.set_stats(user, { stamina = mobile.stats(user).stamina + math.random(6, 8) })
        mobile.play_sound(user, math.random(FIRST_SOUND, LAST_SOUND))
        if mobile.body_type(user) == BodyType.Human then
            mobile.animate(user, HumanAnimationType.Eat)
        end
        tell(user, fullness == FULL and STUFFED or fullness >= 10 and SATISFIED or STILL_HUNGRY)
    end
    return true
end
