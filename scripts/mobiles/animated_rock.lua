-- Follows the druid who woke it and fights their foe, until its time is up or they are gone.

local tell = require("common.tell")

animated_rock = {}

local CRUMBLES = 32068
local LOSES_MASTER_AT, FOLLOWS_AT = 18, 2

---@param serial integer
function animated_rock.on_think(serial)
    local master = npc.get_prop(serial, "rock.master")
    if not master then
        return
    end
    local is_led = npc.can_see(serial, master, LOSES_MASTER_AT, false)
    if not is_led or world.now() >= npc.get_prop(serial, "rock.until") then
        if mobile.name(master) then
            tell(master, CRUMBLES)
        end
        npc.delete(serial)
        return
    end
    local foe = combat.target(master)
    if foe and foe ~= serial and foe ~= combat.target(serial) then
        combat.attack(serial, foe)
    end
    foe = combat.target(serial)
    local at = assert(mobile.location(foe or master))
    npc.walk_to(serial, at.x, at.y, at.z, foe and 1 or FOLLOWS_AT, true)
end
