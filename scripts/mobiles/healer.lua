-- Offers life to each ghost that comes near. One whose template's id starts with `evil` also
-- raises criminals and murderers. It also keeps a shop, teaches and admits to a guild, as far as
-- its template has them.

local guild = require("common.guild")
local minds = require("common.minds")
local resurrection = require("common.resurrection")
local services = require("common.services")
local shop = require("common.shop")
local training = require("common.training")

healer = services(shop, training, guild)

local OFFERS_WITHIN, RAISES_WITHIN = 4, 8
local SECONDS_BETWEEN_OFFERS = 2
local GREETING, NO_CRIMINALS, NO_MURDERERS = 31785, 31786, 31787

---@type fun(serial: integer): { next_offer: integer, met: table<integer, boolean> }
local mind_of = minds(function()
    return { next_offer = 0, met = {} }
end)

---@param serial integer
---@param ghost integer
---@return integer? message
local function objection(serial, ghost)
    if mobile.template(serial):lower():find("^evil") then
        return nil
    elseif mobile.is_murderer(ghost) then
        return NO_MURDERERS
    end
    return mobile.criminal(ghost) and NO_CRIMINALS or nil
end

---@param serial integer
---@param ghost integer
local function attend(serial, ghost)
    local refusal = objection(serial, ghost)
    npc.look_at(serial, ghost)
    npc.say(serial, localization.get(refusal or GREETING))
    if refusal then
        return
    end
    resurrection.offer(ghost, {
        is_near = function()
            local here, there = npc.location(serial), assert(mobile.location(ghost))
            return here ~= nil and here.map == there.map
                and npc.distance_to(serial, there.x, there.y) <= RAISES_WITHIN
        end,
    })
end

---@param serial integer
function healer.on_think(serial)
    local mind, now = mind_of(serial), world.now()
    local ghosts, met = npc.ghosts_in_sight(serial, OFFERS_WITHIN), {}
    for _, ghost in ipairs(ghosts) do
        met[ghost] = mind.met[ghost]
        if not met[ghost] and now >= mind.next_offer then
            met[ghost], mind.next_offer = true, now + SECONDS_BETWEEN_OFFERS
            attend(serial, ghost)
        end
    end
    mind.met = met
    if #ghosts == 0 and math.random(6) == 1 and not combat.target(serial) then
        npc.wander(serial)
    end
end
