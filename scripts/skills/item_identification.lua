-- Names an item, and says what it is worth.

local aim = require("common.aim")
local lore = require("common.lore")
local tell = require("common.tell")

item_identification = {}

local WORTH, NO_WORTH = 33463, 33464
local RANGE = 8

---@param user integer
function item_identification.on_use(user)
    aim.at_item(user, RANGE, function(serial)
        if lore.knows(user, SkillType.ItemIdentification) then
            local price = (item.appraise(serial) or {}).price or 0
            tell(user, price > 0 and WORTH or NO_WORTH, item.name(serial), price)
        end
    end)
end
