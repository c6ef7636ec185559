-- Keeps its post, and strikes down the criminals, murderers and monsters that it sees in a guarded
-- region.

local minds = require("common.minds")

guard = {}

local SIGHT, LEASH, POST_RADIUS = 12, 24, 3
local PATIENCE_SECONDS, SHUN_SECONDS = 10, 30
local FIRST_CRY, LAST_CRY = 31780, 31782
local TELEPORT_SOUND = 0x1FE

---@class GuardMind
---@field post Area
---@field next_look integer
---@field foe? integer
---@field deadline? integer When it gives up on its foe.
---@field shunned? { serial: integer, ends: integer } One that it could not reach.

---A guard that no spawn region made keeps to where it first stood.
---@param serial integer
---@return Area
local function post_of(serial)
    if not npc.home(serial) then
        local at = assert(npc.location(serial))
        for _, axis in ipairs { "x", "y" } do
            npc.set_prop(serial, "spawn." .. axis .. "1", math.max(at[axis] - POST_RADIUS, 0))
            npc.set_prop(serial, "spawn." .. axis .. "2", at[axis] + POST_RADIUS)
        end
    end
    return assert(npc.home(serial))
end

---@type fun(serial: integer): GuardMind
local mind_of = minds(function(serial)
    return { post = post_of(serial), next_look = 0 }
end)

---@param serial integer
---@param mind GuardMind
---@param other integer
---@return boolean
local function can_follow(serial, mind, other)
    if not npc.can_see(serial, other, LEASH, false) then
        return false
    end
    local post, at = mind.post, assert(mobile.location(other))
    return math.max(post.x1 - at.x, at.x - post.x2, post.y1 - at.y, at.y - post.y2) <= LEASH
end

---@param serial integer
---@param mind GuardMind
---@param now integer
local function look_around(serial, mind, now)
    mind.next_look = now + 1
    local shunned = mind.shunned and now < mind.shunned.ends and mind.shunned.serial
    for _, other in ipairs(law.wanted_in_sight(serial, SIGHT, 4)) do
        if other ~= shunned and can_follow(serial, mind, other) then
            mind.foe, mind.deadline = other, now + PATIENCE_SECONDS
            npc.say(serial, localization.get(math.random(FIRST_CRY, LAST_CRY)))
            return
        end
    end
end

---@param serial integer
---@param foe integer
---@return boolean has_arrived
local function jump_to(serial, foe)
    local from, at = assert(npc.location(serial)), assert(mobile.location(foe))
    local to = world.spot_beside(at.map, at.x, at.y, at.z)
    if not to or (to.x == from.x and to.y == from.y and to.z == from.z) then
        return false
    end
    effect.at(from.map, from.x, from.y, from.z, EffectGraphicType.Smoke)
    mobile.teleport(serial, to.x, to.y, to.z)
    effect.on(serial, EffectGraphicType.Smoke)
    npc.play_sound(serial, TELEPORT_SOUND)
    return true
end

---@param serial integer
---@param mind GuardMind
---@param now integer
local function pursue(serial, mind, now)
    local foe = assert(mind.foe)
    if law.is_wanted(foe) and can_follow(serial, mind, foe) then
        if law.punish(serial, foe) or jump_to(serial, foe) and law.punish(serial, foe) then
            mind.deadline = now + PATIENCE_SECONDS
        end
        if now < mind.deadline then
            return
        end
        mind.shunned = { serial = foe, ends = now + SHUN_SECONDS }
    end
    mind.foe = nil
    combat.stop(serial)
end

---Follows whoever has attacked it where the law does not reach.
---@param serial integer
---@param mind GuardMind
---@param attacker integer
local function defend_itself(serial, mind, attacker)
    if can_follow(serial, mind, attacker) then
        local at = assert(mobile.location(attacker))
        npc.walk_to(serial, at.x, at.y, at.z, 1, true)
    else
        combat.stop(serial)
    end
end

---@param serial integer
function guard.on_think(serial)
    local mind, now = mind_of(serial), world.now()
    if not mind.foe and now >= mind.next_look then
        look_around(serial, mind, now)
    end
    local attacker = combat.target(serial)
    if mind.foe then
        pursue(serial, mind, now)
    elseif attacker then
        defend_itself(serial, mind, attacker)
    elseif math.random(6) == 1 then
        npc.wander(serial)
    end
end
