-- The offer of life that healers, ankhs and bandages make, and what it costs.

local tell = require("common.tell")

local resurrection = {}

local TOO_FAR, QUESTION, YES, NO, ALIVE, WEAKENED = 31100, 31790, 31791, 31792, 31793, 31794
local FAME_KEPT_PERCENT = 90
local MURDERS_THAT_WEAKEN = 5
local LOWEST_STAT, LOWEST_SKILL = 10, 35

---@class Offer
---@field is_near fun(): boolean Asked when the ghost accepts, which may be much later.
---@field spares_murderers? boolean Whether a murderer keeps all stats and skills.

---@param player integer
---@param share number What is left of each stat and skill, unless that would be too little.
local function weaken(player, share)
    local stats, lowered = assert(mobile.stats(player)), {}
    for _, name in ipairs { "strength", "dexterity", "intelligence" } do
        local left = math.floor(stats[name] * share)
        lowered[name] = left >= LOWEST_STAT and left or nil
    end
    mobile.set_stats(player, lowered)
    for _, id in pairs(SkillType) do
        local points = assert(mobile.skill(player, id))
        local left = math.min(points.value * share, points.cap)
        if left >= LOWEST_SKILL then
            mobile.set_skill(player, id, left)
        end
    end
    tell(player, WEAKENED)
end

---@param ghost integer
---@param offer Offer
local function accept(ghost, offer)
    if not offer.is_near() then
        return tell(ghost, TOO_FAR)
    elseif not mobile.resurrect(ghost) then
        return
    end
    effect.on(ghost, EffectGraphicType.SparkleHeal)
    tell(ghost, ALIVE)
    mobile.set_stats(ghost, { fame = mobile.stats(ghost).fame * FAME_KEPT_PERCENT // 100 })
    local murders = mobile.murders(ghost).short_term
    if murders >= MURDERS_THAT_WEAKEN and not offer.spares_murderers then
        weaken(ghost, math.max(85, 96 - murders / 5) / 100)
    end
end

---@param ghost integer
---@param offer Offer
function resurrection.offer(ghost, offer)
    local g = gump.create("resurrection", 160, 110)
    g:background { x = 0, y = 0, width = 340, height = 110, gump = 5054 }
    g:text { x = 20, y = 22, hue = 1152, plain = localization.get(QUESTION) }
    local on_click = function() accept(ghost, offer) end
    g:button { x = 20, y = 66, up = 4005, down = 4007, on_click = on_click }
    g:text { x = 56, y = 67, hue = 1152, plain = localization.get(YES) }
    g:button { x = 180, y = 66, up = 4005, down = 4007, id = 0 }
    g:text { x = 216, y = 67, hue = 1152, plain = localization.get(NO) }
    gump.send(ghost, g)
end

return resurrection
