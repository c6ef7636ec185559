-- Falls on whatever is nearest that its summoner's spells would not spare.

local magic = require("common.magic")

loose_spirit = {}

local SIGHT, LOOKS = 8, 8

---@param serial integer
---@return integer?
local function find_prey(serial)
    local summoner = pet.owner(serial) or serial
    for _, other in ipairs(npc.mobiles_in_sight(serial, SIGHT, LOOKS)) do
        local is_prey = other ~= summoner and magic.is_fair_game(summoner, other)
        if is_prey and combat.attack(serial, other) then
            return other
        end
    end
    return nil
end

---@param serial integer
function loose_spirit.on_think(serial)
    local foe = combat.target(serial)
    if not (foe and magic.is_fair_game(pet.owner(serial) or serial, foe)) then
        foe = find_prey(serial)
    end
    local at = foe and npc.can_see(serial, foe, 2 * SIGHT, false) and mobile.location(foe)
    if at then
        npc.walk_to(serial, at.x, at.y, at.z, 1)
    else
        combat.stop(serial)
    end
end
