-- The reach that dyes and dye tubs share.

local tell = require("common.tell")

local TOO_FAR = 31100

local dye = {}

---Whether the player carries each item or stands next to it. If not, the player is told.
---@param player integer
---@param ... integer
---@return boolean
function dye.is_at_hand(player, ...)
    for _, serial in ipairs { ... } do
        if not item.in_reach(serial, player, 1) then
            tell(player, TOO_FAR)
            return false
        end
    end
    return true
end

return dye
