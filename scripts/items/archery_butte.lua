-- Teaches a beginner Archery, up to its `max_skill`, and gives back the arrows that hit it.

local props = require("common.props")
local tell = require("common.tell")

archery_butte = {}

local TOO_FAST, NO_BOW, WRONG_PLACE, NO_AMMUNITION = 31103, 31820, 31821, 31822
local MISSED, SCORED, GATHERED, NO_ROOM = 31823, 31824, 31825, 31105
local MIN_SKILL, MAX_SKILL = -25, 25
local NEAREST, FARTHEST = 5, 6
local SECONDS_BETWEEN_SHOTS = 2
local FACING_EAST = 0x100A
local HIT_SOUND, MISS_SOUND = 0x2B1, 0x238
local RINGS = { 50, 10, 5, 5, 2, 2, 2, 2, 2, 2 }
---The templates that it gives back, by the graphic that was spent.
local AMMUNITION = { [0x0F3F] = "arrow", [0x1BFB] = "crossbow_bolt" }
local MOST_STUCK = 100

---@param serial integer
---@param user integer
---@return boolean had_any
local function gather(serial, user)
    local had_any = false
    for _, template in pairs(AMMUNITION) do
        local stuck = props.integer(serial, "stuck." .. template)
        if stuck then
            had_any = true
            if not item.give(user, template, stuck) then
                tell(user, NO_ROOM)
                return true
            end
            item.set_prop(serial, "stuck." .. template, nil)
        end
    end
    if had_any then
        tell(user, GATHERED)
    end
    return had_any
end

---@param serial integer
---@param user integer
---@return boolean
local function is_in_line(serial, user)
    local butte, archer = item.location(serial), assert(mobile.location(user))
    if not butte then
        return false
    end
    local ahead, aside = archer.y - butte.y, archer.x - butte.x
    if item.item_id(serial) == FACING_EAST then
        ahead, aside = aside, ahead
    end
    return aside == 0 and ahead >= NEAREST and ahead <= FARTHEST
end

---@param serial integer
---@param user integer
---@param weapon WeaponFacts
local function shoot(serial, user, weapon)
    local at = assert(item.location(serial))
    item.set_prop(serial, "ready_at", world.now() + SECONDS_BETWEEN_SHOTS)
    combat.swing(user, at.x, at.y)
    effect.moving(user, serial, weapon.projectile, { speed = 18, duration = 1 })
    local limit = props.integer(serial, "max_skill") or MAX_SKILL
    if not skill.check(user, weapon.skill, MIN_SKILL, limit) then
        item.play_sound(serial, MISS_SOUND)
        item.message(serial, user, localization.get(MISSED))
        return
    end
    item.play_sound(serial, HIT_SOUND)
    item.message(serial, user, localization.get(SCORED, RINGS[math.random(#RINGS)]))
    local key = "stuck." .. AMMUNITION[weapon.ammo]
    item.set_prop(serial, key, math.min((props.integer(serial, key) or 0) + 1, MOST_STUCK))
end

---@param serial integer
---@param user integer
---@return boolean handled
function archery_butte.on_use(serial, user)
    local weapon = assert(combat.weapon(user))
    if item.in_range(serial, user, 1) and gather(serial, user) then
        return true
    elseif not weapon.ammo then
        tell(user, NO_BOW)
    elseif not is_in_line(serial, user) then
        tell(user, WRONG_PLACE)
    elseif world.now() < (props.integer(serial, "ready_at") or 0) then
        tell(user, TOO_FAST)
    elseif not combat.spend_ammo(user) then
        tell(user, NO_AMMUNITION)
    else
        shoot(serial, user, weapon)
    end
    return true
end
