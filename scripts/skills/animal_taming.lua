-- Wins a wild creature over in three or four rounds of coaxing. data/taming.toml says which.

local aim = require("common.aim")
local tell = require("common.tell")

animal_taming = {}

local UNSKILLED, BUSY, STARTS, COAXING, STRAYED = 33473, 33474, 33475, 33476, 33477
local ANGRY, FAILED, TAMED = 33478, 33479, 33480
local REFUSALS = {
    [TameResultType.NotTamable] = 33470,
    [TameResultType.AlreadyOwned] = 33471,
    [TameResultType.TooManyFollowers] = 33472,
    [TameResultType.NoPlayer] = FAILED,
}
local RANGE, KEEPS_WITHIN, ROUND_SECONDS = 3, 6, 3
-- Taming never fails this many points above a creature's `min_skill`.
local MASTERY = 50

---When the attempt is over that a tamer or a creature is in.
---@type table<integer, integer>
local busy_until = {}

---@param user integer
---@param beast integer
---@return integer? message
local function obstacle(user, beast)
    local refusal = REFUSALS[pet.can_tame(user, beast)]
    if refusal then
        return refusal
    end
    local is_able = mobile.skill(user, SkillType.AnimalTaming).value >= pet.info(beast).min_skill
    return not is_able and UNSKILLED or nil
end

---@param user integer
---@param beast integer
---@param rounds integer
---@return integer message
local function coax(user, beast, rounds)
    for _ = 1, rounds do
        local hits = mobile.stats(beast).hits
        mobile.set_hidden(user, false)
        mobile.say(user, localization.get(COAXING))
        wait(ROUND_SECONDS)
        local message = not combat.can_see(user, beast, KEEPS_WITHIN) and STRAYED
            or obstacle(user, beast)
            or mobile.stats(beast).hits < hits and ANGRY
        if message then
            return message
        end
    end
    local least = pet.info(beast).min_skill
    -- It remembers whoever set it free, who has nothing to learn from it.
    local is_won = npc.get_prop(beast, "pet.last_owner") == user
        or skill.check(user, SkillType.AnimalTaming, least - 0.1, least + MASTERY)
    return not is_won and FAILED or REFUSALS[pet.tame(user, beast)] or TAMED
end

---@param user integer
function animal_taming.on_use(user)
    aim.at_mobile(user, RANGE, function(beast)
        local now = world.now()
        local is_busy = math.max(busy_until[user] or 0, busy_until[beast] or 0) > now
        local message = obstacle(user, beast) or is_busy and BUSY
        if message then
            return tell(user, message)
        end
        local rounds = math.random(3, 4)
        local ends = now + rounds * ROUND_SECONDS + 1
        busy_until[user], busy_until[beast] = ends, ends
        tell(user, STARTS)
        local outcome = coax(user, beast, rounds)
        busy_until[user], busy_until[beast] = nil, nil
        tell(user, outcome)
    end)
end
