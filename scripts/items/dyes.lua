-- Dyes give a dye tub the hue that the player chooses.

local dye = require("common.dye")
local tell = require("common.tell")

dyes = {}

local WHICH_TUB, NOT_A_TUB = 31660, 31661

---@param serial integer
---@param user integer
---@param tub integer
local function choose_hue(serial, user, tub)
    hue_picker.open(user, item.item_id(tub), function(hue)
        -- Anything may have moved while the window was open.
        if hue and dye.is_at_hand(user, serial, tub) then
            item.set_hue(tub, hue)
        end
    end)
end

---@param serial integer
---@param user integer
---@return boolean handled
function dyes.on_use(serial, user)
    tell(user, WHICH_TUB)
    target.pick(user, function(picked)
        if picked.kind == "canceled" then
            return
        elseif item.script(picked.serial) ~= "dye_tub" then
            tell(user, NOT_A_TUB)
        elseif dye.is_at_hand(user, serial, picked.serial) then
            choose_hue(serial, user, picked.serial)
        end
    end)
    return true
end
