-- Raises any ghost that touches it.

local resurrection = require("common.resurrection")
local tell = require("common.tell")

ankh = {}

local TOO_FAR, NOT_FOR_THE_LIVING = 31100, 31795
local REACH = 2

---@param serial integer
---@param ghost integer
function ankh.on_ghost_use(serial, ghost)
    local function is_near()
        return item.in_range(serial, ghost, REACH)
    end
    if is_near() then
        resurrection.offer(ghost, { is_near = is_near })
    else
        tell(ghost, TOO_FAR)
    end
end

---@param user integer
---@return boolean handled
function ankh.on_use(_, user)
    tell(user, NOT_FOR_THE_LIVING)
    return true
end
