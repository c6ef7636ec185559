-- Tells of a beast: its numbers, what taming it takes, what it eats, and how loyal it is.

local aim = require("common.aim")
local lore = require("common.lore")
local tell = require("common.tell")

animal_lore = {}

local NO_BEAST, NUMBERS, TAMABLE, EATS, LOYALTY = 33449, 33450, 33451, 33452, 33453
local UNTAMABLE = 33470
local FOODS = { meat = 33454, fruit = 33455, grain = 33456, fish = 33457, eggs = 33458 }
local RANGE = 8

---@param user integer
---@param beast integer
local function describe(user, beast)
    local stats, info = assert(mobile.stats(beast)), pet.info(beast)
    tell(user, NUMBERS, stats.hits, stats.hits_max, stats.strength, stats.dexterity,
        stats.intelligence)
    if not info then
        return tell(user, UNTAMABLE)
    elseif info.owner then
        tell(user, LOYALTY, pet.loyalty(beast))
    else
        tell(user, TAMABLE, ("%.1f"):format(math.max(info.min_skill, 0)), info.slots)
    end
    local foods = {}
    for index, kind in ipairs(info.food) do
        foods[index] = localization.get(FOODS[kind])
    end
    if #foods > 0 then
        tell(user, EATS, table.concat(foods, ", "))
    end
end

---@param user integer
function animal_lore.on_use(user)
    aim.at_mobile(user, RANGE, function(other)
        if mobile.is_player(other) or mobile.body_type(other) == BodyType.Human then
            tell(user, NO_BEAST)
        elseif pet.owner(other) == user then
            -- Anyone knows their own pet, and learns from it.
            skill.check(user, SkillType.AnimalLore, 0, 100)
            describe(user, other)
        elseif lore.knows(user, SkillType.AnimalLore) then
            describe(user, other)
        end
    end)
end
