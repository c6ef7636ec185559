-- Is thrown at a spot, where it bursts a moment later and burns all within two tiles, the thrower
-- too. They answer for it as for any attack.

local aim = require("common.aim")
local potions = require("common.potions")
local tell = require("common.tell")

explosion_potion = {}

local TOO_FAR, NO_HAND, TOO_SOON = 31100, 33520, 33522
local RANGE, RADIUS, FUSE_SECONDS, MAX_VICTIMS = 10, 2, 2, 50
local DAMAGE = { { 5, 10 }, { 10, 20 }, { 15, 30 } }
local SOUND = 0x207

---When each player's last potion has burst.
---@type table<integer, integer>
local busy_until = {}

---@param user integer
---@param at Location
---@param strength integer
local function burst(user, at, strength)
    effect.at(at.map, at.x, at.y, at.z, EffectGraphicType.Explosion)
    world.play_sound(at.map, at.x, at.y, at.z, SOUND)
    for count, other in ipairs(world.mobiles_in_range(at.map, at.x, at.y, RADIUS)) do
        local there = count <= MAX_VICTIMS and mobile.location(other)
        local is_exposed = there and math.abs(there.z - at.z) < 16 and aim.is_clear(at, there)
        -- It harms nobody whom the law could not hold the thrower to account for.
        if is_exposed and (other == user or combat.aggress(user, other)) then
            local damage = math.random(table.unpack(potions.grade(DAMAGE, strength)))
            combat.harm(other, damage, user, "fire")
        end
    end
end

---@param serial integer
---@param user integer
---@return boolean handled
function explosion_potion.on_use(serial, user)
    aim.at_place(user, RANGE, function(at)
        local message = not item.in_reach(serial, user) and TOO_FAR
            or not mobile.has_free_hand(user) and NO_HAND
            or (busy_until[user] or 0) > world.now() and TOO_SOON
        if message then
            return tell(user, message)
        end
        local graphic, _, strength = item.item_id(serial), potions.identify(serial)
        if item.consume(serial) then
            busy_until[user] = world.now() + FUSE_SECONDS + 1
            mobile.set_hidden(user, false)
            effect.at(at.map, at.x, at.y, at.z, graphic, { duration = 20 * FUSE_SECONDS })
            wait(FUSE_SECONDS)
            busy_until[user] = nil
            burst(user, at, strength)
        end
    end)
    return true
end
