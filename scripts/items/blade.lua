-- Anything with an edge: used on a corpse, it carves it.

local tell = require("common.tell")

blade = {}

local WHAT_TO_CARVE = 31719

---@param serial integer
---@param user integer
function blade.on_use(serial, user)
    tell(user, WHAT_TO_CARVE)
    target.pick(user, function(picked)
        if item.in_reach(serial, user) and picked.serial and item.template(picked.serial) then
            item.carve(picked.serial, user)
        end
    end)
    return true
end
