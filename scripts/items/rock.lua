-- A druid wakes a rock, and a creature of stone follows them for a while.
-- Tags: `class`, `creature` (a mobile template), `seconds`, and `rest_seconds` between two wakings.

local tell = require("common.tell")

rock = {}

local NO_ANSWER, WAKES, ASLEEP, HAS_ONE = 32060, 32065, 32066, 32067
local SECONDS, REST_SECONDS = 120, 600

---@param player integer
---@return boolean
local function has_follower(player)
    local follower = mobile.get_prop(player, "rock.follower")
    return math.type(follower) == "integer"
        and npc.get_prop(follower, "rock.master") == player
        and npc.get_prop(follower, "rock.until") > world.now()
end

---@param serial integer
---@param user integer
---@return boolean handled
function rock.on_use(serial, user)
    local at, now = item.location(serial), world.now()
    if not at or career.class(user) ~= (item.tag(serial, "class") or "druid") then
        tell(user, NO_ANSWER)
    elseif has_follower(user) then
        tell(user, HAS_ONE)
    elseif (item.get_prop(serial, "rock.rests_until") or 0) > now then
        tell(user, ASLEEP)
    else
        local beside = world.spot_beside(at.map, at.x, at.y, at.z) or at
        local creature = item.tag(serial, "creature") or "animated_rock"
        local rest = item.tag(serial, "rest_seconds") or REST_SECONDS
        local ends = now + (item.tag(serial, "seconds") or SECONDS)
        npc.spawn(creature, beside.map, beside.x, beside.y, beside.z, function(follower)
            npc.set_prop(follower, "rock.master", user)
            npc.set_prop(follower, "rock.until", ends)
            mobile.set_prop(user, "rock.follower", follower)
            item.set_prop(serial, "rock.rests_until", now + rest)
            tell(user, WAKES)
        end)
    end
    return true
end
