-- Tells what a potion does, and how strong it is, without using it up.

local aim = require("common.aim")
local lore = require("common.lore")
local potions = require("common.potions")
local tell = require("common.tell")

taste_identification = {}

local NO_POTION, TASTES_OF = 33465, 33466
local RANGE = 2

---@param user integer
function taste_identification.on_use(user)
    aim.at_item(user, RANGE, function(serial)
        local kind, strength = potions.identify(serial)
        if not kind then
            tell(user, NO_POTION)
        elseif lore.knows(user, SkillType.TasteIdentification) then
            tell(user, TASTES_OF, localization.get(potions.NAMES[kind]), strength)
        end
    end)
end
