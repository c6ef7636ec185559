-- A clock tells the game's time where its reader stands.

clock = {}

local THE_TIME = 31632

---@param serial integer
---@param user integer
---@return boolean handled
function clock.on_use(serial, user)
    local here = mobile.location(user)
    local time = world.time(here.map, here.x)
    local reading = ("%02d:%02d"):format(time.hours, time.minutes)
    item.message(serial, user, localization.get(THE_TIME, reading))
    return true
end
