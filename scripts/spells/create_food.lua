-- Puts something to eat into the backpack, or else at the feet.

local magic = require("common.magic")

create_food = {}

local FOODS = { "apple", "bread_loaf", "wheel_of_cheese" }

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function create_food.cast(caster, aim, info)
    local food = FOODS[math.random(#FOODS)]
    if not item.give(caster, food) then
        item.create(food, aim.map, aim.x, aim.y, aim.z)
    end
    magic.show(caster, aim, info)
end
