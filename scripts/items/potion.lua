-- A potion that is drunk, with a free hand. One that would do nothing is not used up.

local potions = require("common.potions")
local tell = require("common.tell")

potion = {}

local NO_USE, NO_HAND, NO_NEED, TOO_SOON, POISONED = 33430, 33520, 33521, 33522, 33523
local HEALED, NOT_CURED, WORKS = 33524, 33525, 33526
local SOUND, BOTTLE = 0x2D6, "empty_bottle"
local HEALING = { { 3, 10 }, { 6, 20 }, { 9, 30 } }
local HEALING_REST_SECONDS, BONUS_SECONDS, NIGHT_SIGHT_SECONDS = 10, 120, 20 * 60
-- The percentage that each strength cures of lesser, regular, greater, deadly and lethal poison.
local CURING = { { 75, 50, 15, 0, 0 }, { 100, 75, 50, 15, 0 }, { 100, 100, 100, 75, 25 } }

---@class Draught
---@field refusal? fun(user: integer): integer|false|nil
---@field work fun(user: integer, strength: integer)

---@param stat string
---@return Draught
local function bonus_to(stat)
    return {
        refusal = function(user) return mobile.stat_bonus(user, stat) > 0 and NO_NEED end,
        work = function(user, strength)
            local amount = potions.grade({ 10, 20 }, strength)
            mobile.add_stat_bonus(user, stat, amount, BONUS_SECONDS, true)
            effect.on(user, EffectGraphicType.Sparkle)
            tell(user, WORKS)
        end,
    }
end

---@type table<string, Draught>
local DRAUGHTS = { strength = bonus_to("strength"), agility = bonus_to("dexterity") }

DRAUGHTS.heal = {
    refusal = function(user)
        local stats = assert(mobile.stats(user))
        return stats.hits >= stats.hits_max and NO_NEED
            or mobile.poison_level(user) and POISONED
            or (mobile.get_prop(user, "potion.heals_at") or 0) > world.now() and TOO_SOON
    end,
    work = function(user, strength)
        local hits = mobile.stats(user).hits
        local amount = math.random(table.unpack(potions.grade(HEALING, strength)))
        mobile.set_stats(user, { hits = hits + amount })
        mobile.set_prop(user, "potion.heals_at", world.now() + HEALING_REST_SECONDS)
        tell(user, HEALED, mobile.stats(user).hits - hits)
    end,
}

DRAUGHTS.cure = {
    refusal = function(user) return not mobile.poison_level(user) and NO_NEED end,
    work = function(user, strength)
        if math.random(100) <= potions.grade(CURING, strength)[mobile.poison_level(user) + 1] then
            mobile.cure(user)
            effect.on(user, EffectGraphicType.SparkleBless)
        else
            tell(user, NOT_CURED)
        end
    end,
}

DRAUGHTS.refresh = {
    refusal = function(user)
        local stats = assert(mobile.stats(user))
        return stats.stamina >= stats.stamina_max and NO_NEED
    end,
    work = function(user, strength)
        local stats = assert(mobile.stats(user))
        local amount = math.ceil(stats.stamina_max * potions.grade({ 0.25, 1 }, strength))
        mobile.set_stats(user, { stamina = math.min(stats.stamina + amount, stats.stamina_max) })
        tell(user, WORKS)
    end,
}

DRAUGHTS.night_sight = {
    refusal = function(user) return mobile.has_night_sight(user) and NO_NEED end,
    work = function(user)
        mobile.set_night_sight(user, 25, NIGHT_SIGHT_SECONDS)
        effect.on(user, EffectGraphicType.SparkleHeal)
        tell(user, WORKS)
    end,
}

DRAUGHTS.poison = {
    work = function(user, strength) mobile.poison(user, math.min(strength - 1, 4)) end,
}

---@param serial integer
---@param user integer
---@return boolean handled
function potion.on_use(serial, user)
    local kind, strength = potions.identify(serial)
    local draught = DRAUGHTS[kind]
    local message = not draught and NO_USE
        or not mobile.has_free_hand(user) and NO_HAND
        or draught.refusal and draught.refusal(user)
    if message then
        tell(user, message)
    elseif item.consume(serial) then
        mobile.set_hidden(user, false)
        mobile.play_sound(user, SOUND)
        if mobile.body_type(user) == BodyType.Human then
            mobile.animate(user, HumanAnimationType.Eat)
        end
        if not item.give(user, BOTTLE) then
            local at = assert(mobile.location(user))
            item.create(BOTTLE, at.map, at.x, at.y, at.z)
        end
        draught.work(user, strength)
    end
    return true
end
