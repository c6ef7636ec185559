-- Offers life to a ghost beside the caster.

local magic = require("common.magic")
local offer = require("common.resurrection").offer

resurrection = {}

local TOO_FAR = 31100
local GHOST_REACH = 8

---@param caster integer
---@param aim SpellAim
---@return integer? refusal
function resurrection.check(caster, aim)
    if not (mobile.is_player(aim.serial) and mobile.is_dead(aim.serial)) then
        return magic.WRONG_TARGET
    end
    return magic.distance(assert(mobile.location(caster)), aim) > 1 and TOO_FAR
        or not magic.has_footing(aim) and magic.BLOCKED or nil
end

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function resurrection.cast(caster, aim, info)
    local function is_near()
        local at = mobile.location(aim.serial)
        return at ~= nil and at.map == aim.map and magic.distance(at, aim) <= GHOST_REACH
            and magic.in_sight(at, aim)
    end
    magic.show(caster, aim, info)
    offer(aim.serial, { is_near = is_near, spares_murderers = true })
end
