-- A dye tub gives its own hue to an item whose template is `dyeable`.

local dye = require("common.dye")
local tell = require("common.tell")

dye_tub = {}

local WHAT_TO_DYE, NOT_DYEABLE, IS_WORN = 31662, 31663, 31664
local SOUND = 0x23E

---@param serial integer
---@param user integer
---@return boolean handled
function dye_tub.on_use(serial, user)
    tell(user, WHAT_TO_DYE)
    target.pick(user, function(picked)
        if picked.kind == "canceled" then
            return
        elseif not item.dyeable(picked.serial) then
            tell(user, NOT_DYEABLE)
        elseif item.worn_by(picked.serial) then
            tell(user, IS_WORN)
        elseif dye.is_at_hand(user, serial, picked.serial) then
            item.set_hue(picked.serial, item.hue(serial))
            mobile.play_sound(user, SOUND)
        end
    end)
    return true
end
