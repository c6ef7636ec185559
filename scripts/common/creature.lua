-- What creatures decide. The server does the rest: it finds paths, swings when the target is in
-- reach, and has a creature that is struck turn on its attacker.
--
-- A creature is always in one of the states below. None of this is saved.

local minds = require("common.minds")
local sorcery = require("common.sorcery")

local creature = {}

local SIGHT = 16
local LOOKS = 6
local LOSES_PREY_AT = 32
local PATIENCE_SECONDS = 20

---@class Nature
---@field hunts? boolean Whether it attacks players and innocent NPCs on sight.
---@field timid? boolean Whether it runs when struck, rather than fight.
---@field flee_at integer The percentage of its hits below which it flees, unless its template says.

---@class Mind
---@field nature Nature
---@field state fun(serial: integer, mind: Mind, now: integer)
---@field deadline integer When the state, or a rest, is over.
---@field next_look integer
---@field foe? integer
---@field circles? integer The highest circle that it casts from, looked up as a chase starts.
---@field next_spell? integer
---@field shunned? { serial: integer, x: integer, y: integer } Prey out of reach, until it moves.

local wander, chase, guard, flee

---@param mind Mind
---@param other integer
---@return boolean
local function is_prey(mind, other)
    local shunned = mind.shunned
    if shunned and shunned.serial == other then
        local at = mobile.location(other)
        return at ~= nil and (at.x ~= shunned.x or at.y ~= shunned.y)
    end
    return mobile.is_player(other) or mobile.notoriety(other) == "innocent"
end

---@param serial integer
---@param mind Mind
---@param candidates integer[]
---@return boolean
local function attack_one_of(serial, mind, candidates)
    for _, other in ipairs(candidates) do
        if is_prey(mind, other) and combat.attack(serial, other) then
            return true
        end
    end
    return false
end

---@param serial integer
---@param mind Mind
---@param now integer
---@param foe integer
---@param seconds integer
local function start_fleeing(serial, mind, now, foe, seconds)
    combat.stop(serial)
    -- One that the owner made passive stays so when the flight ends.
    if not npc.get_prop(serial, "combat.passive") then
        npc.set_prop(serial, "combat.passive", true)
        npc.set_prop(serial, "fleeing", true)
    end
    mind.state, mind.foe, mind.deadline = flee, foe, now + seconds
end

---@param serial integer
local function stop_fleeing(serial)
    if npc.get_prop(serial, "fleeing") then
        npc.set_prop(serial, "combat.passive", nil)
        npc.set_prop(serial, "fleeing", nil)
    end
end

---Looks for prey now and then, and answers a fight that has started.
---@param serial integer
---@param mind Mind
---@param now integer
---@param seconds_between_looks integer
---@return boolean is_roused
local function keep_watch(serial, mind, now, seconds_between_looks)
    if mind.nature.hunts and now >= mind.next_look and not combat.target(serial) then
        mind.next_look = now + seconds_between_looks
        local nearest = npc.mobiles_in_sight(serial, SIGHT, LOOKS)
        -- Its own pack may be all that it has looked at.
        if not attack_one_of(serial, mind, nearest) and #nearest == LOOKS then
            attack_one_of(serial, mind, npc.players_in_sight(serial, SIGHT, LOOKS))
        end
    end
    local foe = combat.target(serial)
    if not foe then
        return false
    elseif mind.nature.timid then
        start_fleeing(serial, mind, now, foe, 10)
    else
        npc.play_sound(serial, "start_attack")
        mind.circles = npc.spell_circles(serial)
        mind.state, mind.deadline = chase, now + PATIENCE_SECONDS
    end
    mind.state(serial, mind, now)
    return true
end

---@param serial integer
---@param mind Mind
---@return boolean
local function loses_heart(serial, mind)
    if math.random(10) > 1 then
        return false
    end
    local stats = assert(mobile.stats(serial))
    return stats.hits * 100 < stats.hits_max * (npc.flee_at(serial) or mind.nature.flee_at)
end

---@param serial integer
---@param mind Mind
---@param now integer
function wander(serial, mind, now)
    if keep_watch(serial, mind, now, 2) or now < mind.deadline then
        return
    end
    local roll = math.random(20)
    if roll == 1 then
        npc.play_sound(serial, "idle")
        mind.deadline = now + math.random(15, 25)
    elseif roll <= 6 then
        npc.wander(serial)
    end
end

---@param serial integer
---@param mind Mind
---@param now integer
function chase(serial, mind, now)
    local foe = combat.target(serial)
    local at = foe and npc.can_see(serial, foe, LOSES_PREY_AT, false) and mobile.location(foe)
    if foe and loses_heart(serial, mind) then
        return start_fleeing(serial, mind, now, foe, math.random(10, 30))
    end
    if foe and at and mind.circles and sorcery.try(serial, foe, mind, now) then
        mind.deadline = now + PATIENCE_SECONDS
        return
    elseif foe and at then
        -- An archer stops as soon as it has a clear shot.
        local progress = npc.can_see(serial, foe, combat.range(serial)) and "arrived"
            or npc.walk_to(serial, at.x, at.y, at.z, 1)
        if progress == "arrived" or progress == "moving" then
            mind.deadline = now + PATIENCE_SECONDS
        end
        if now < mind.deadline then
            return
        end
        mind.shunned = { serial = foe, x = at.x, y = at.y }
    end
    combat.stop(serial)
    mobile.set_war_mode(serial, true)
    mind.state, mind.deadline = guard, now + 10
end

---@param serial integer
---@param mind Mind
---@param now integer
function guard(serial, mind, now)
    if not keep_watch(serial, mind, now, 1) and now >= mind.deadline then
        mobile.set_war_mode(serial, false)
        mind.state = wander
    end
end

---@param serial integer
---@param mind Mind
---@param now integer
function flee(serial, mind, now)
    local foe = assert(mind.foe)
    local is_safe = mind.nature.timid and not npc.can_see(serial, foe, 12, false)
    if now < mind.deadline and not is_safe then
        npc.step_away(serial, foe, true)
    else
        stop_fleeing(serial)
        mind.state, mind.deadline = wander, now
    end
end

---The hooks for a kind of creature.
---@param nature Nature
---@return table
function creature.new(nature)
    local hooks = {}
    local mind_of = minds(function(serial)
        stop_fleeing(serial)
        return { nature = nature, state = wander, deadline = 0, next_look = 0 }
    end)

    ---@param serial integer
    function hooks.on_think(serial)
        local mind = mind_of(serial)
        mind.state(serial, mind, world.now())
    end

    return hooks
end

return creature
