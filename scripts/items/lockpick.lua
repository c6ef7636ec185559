-- Opens a locked container. Props or tags of the container: `lock_skill` is the least Lockpicking
-- that tries it, `lock_sure_skill` never fails, and with `lock_resets` it is only for practice.

local aim = require("common.aim")
local props = require("common.props")
local tell = require("common.tell")

lockpick = {}

local TOO_FAR, NOT_LOCKED, UNPICKABLE, UNSKILLED = 31100, 33500, 33501, 33502
local BUSY, FAILED, BROKEN, PICKED, RESETS = 33474, 33503, 33504, 33505, 33506
local REACH, SECONDS, SPREAD, BREAKS_ONE_IN = 2, 3, 10, 4
local WORKING_SOUND, BREAKING_SOUND, OPENING_SOUND = 0x241, 0x3A4, 0x4A

---When each player's attempt is over.
---@type table<integer, integer>
local busy_until = {}

---@param pick integer
---@param user integer
---@param chest integer
---@return integer? message
local function obstacle(pick, user, chest)
    local least = tonumber(props.get(chest, "lock_skill"))
    if mobile.is_dead(user) or not item.in_reach(pick, user) or not item.in_reach(chest, user) then
        return TOO_FAR
    elseif not item.is_locked(chest) then
        return props.flag(chest, "locked") and UNPICKABLE or NOT_LOCKED
    elseif not least then
        return UNPICKABLE
    end
    return mobile.skill(user, SkillType.Lockpicking).value < least and UNSKILLED or nil
end

---@param pick integer
---@param user integer
---@param chest integer
---@return integer message
local function attempt(pick, user, chest)
    local least = assert(tonumber(props.get(chest, "lock_skill")))
    local sure = tonumber(props.get(chest, "lock_sure_skill")) or least + SPREAD
    if skill.check(user, SkillType.Lockpicking, least - SPREAD, sure) then
        mobile.play_sound(user, OPENING_SOUND)
        if props.flag(chest, "lock_resets") then
            return RESETS
        end
        item.set_locked(chest, false)
        return PICKED
    elseif math.random(BREAKS_ONE_IN) == 1 and item.consume(pick) then
        mobile.play_sound(user, BREAKING_SOUND)
        return BROKEN
    end
    return FAILED
end

---@param serial integer
---@param user integer
---@return boolean handled
function lockpick.on_use(serial, user)
    aim.at_item(user, REACH, function(chest)
        local now = world.now()
        local message = obstacle(serial, user, chest) or (busy_until[user] or 0) > now and BUSY
        if message then
            return tell(user, message)
        end
        busy_until[user] = now + SECONDS + 1
        mobile.play_sound(user, WORKING_SOUND)
        wait(SECONDS)
        busy_until[user] = nil
        if mobile.location(user) then
            tell(user, obstacle(serial, user, chest) or attempt(serial, user, chest))
        end
    end)
    return true
end
